from tests.support.companies import muster
from tests.support.round_robin import owed_pairs, play_fixture, play_season, player_of, points


def test_a_company_that_joins_plays_whoever_has_the_bye(league):
    muster(league, "Rangers", "Red Eye", "Dale").do("season start")
    (resting,) = {"Rangers", "Red Eye", "Dale"} - set(owed_pairs(league)[0])
    muster(league, "Moria")
    assert "another player's" in league.refused("season join", by="ann", company="Moria").message
    assert f"This round: {resting} v Moria" in league.do("season join", by="dan")
    play_season(league)
    assert set(points(league).values()) == {3}


def test_a_leaver_forfeits_what_it_owes_keeps_its_results_and_cannot_win(four):
    home, away = owed_pairs(four)[0]
    play_fixture(four, home, away)
    four.do("season next", unplayed="postpone")
    (rival,) = {name for pair in owed_pairs(four) if home in pair for name in pair} - {home}
    assert "another player's" in four.refused("season leave", by=player_of(away), company=home).message
    four.do("season leave", by=player_of(home))
    assert list(points(four).items())[::3] == [(rival, 3), (home, 3)]
    four.do("season next", unplayed="postpone")
    assert all(home not in pair for pair in owed_pairs(four))


def test_a_removed_company_leaves_its_opponents_their_points(duel):
    play_fixture(duel, "Rangers", "Red Eye")
    duel.do("season next")
    duel.do("company remove", by="bob", company="Red Eye", with_models=True)
    assert points(duel) == {"Rangers": 6, "Red Eye": 0}
    assert "won by Rangers" in duel.do("season finish", by="ann")


def test_a_champion_that_is_renamed_and_then_removed_stays_champion(duel):
    play_season(duel, ("Red Eye", "Rangers"))
    duel.do("season finish")
    duel.do("company edit", by="bob", name="White Hand")
    duel.do("company remove", by="bob", company="White Hand", with_models=True)
    assert "Season 1: won by White Hand, on 9 points" in duel.do("campaign show")
    assert "won by White Hand" in duel.do("season show")
