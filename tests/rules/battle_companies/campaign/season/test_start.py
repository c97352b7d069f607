from tests.support.companies import muster
from tests.support.round_robin import play_season, points
from tests.support.tabletop import ACTORS


def test_any_companys_player_starts_a_season_and_its_first_rounds_players_are_pinged(rivals):
    assert "Only a company's player" in rivals.refused("season start", by="cat").message
    text = rivals.do("season start", by="ann", name="Winter")
    assert text.startswith("Winter: round 1 of 1")
    assert rivals.report.summons == (ACTORS["bob"].id,)
    assert "still being played" in rivals.refused("season start").message


def test_a_season_needs_two_companies_and_a_length_within_its_limit(league):
    assert "two companies" in muster(league, "Rangers").refused("season start").message
    assert "1 to 100 rounds" in muster(league, "Dale").refused("season start", rounds=101).message


def test_the_next_season_keeps_the_companies_and_the_last_stays_on_show(four):
    play_season(four, ("Dale", "Moria"))
    four.do("season finish", by="dan")
    finished = four.report
    assert "already been a season" in four.refused("season start", name="season 1").message
    assert four.press("Start the next season", finished, by="dan").startswith("Season 2: round 1 of 3")
    assert points(four) == {"Rangers": 0, "Red Eye": 0, "Dale": 0, "Moria": 0}
    assert "Season 1: won by Dale, on 5 points" in four.do("campaign show")
    assert four.do("season show", name="season 1").startswith("Season 1 is won by Dale")
