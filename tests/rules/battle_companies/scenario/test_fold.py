"""A report that comes late gives what it would have given in order."""

import pytest

from rules.battle_companies.scenario.state import Scenario
from tests.support.armies import labels, muster_army
from tests.support.companies import begin, company, edit, finish, muster, open_game
from tests.support.progression import add_model, owed
from tests.support.round_robin import owed_pairs, points
from tests.support.tabletop import button


def play(league, result="draw", mission="Seize Ground", **report):
    """Play a game, and return the button that adds a late report to it."""
    league.do("scenario generate", by="ann", mission=mission)
    league.do("scenario start", by="ann")
    finish(league, result, **report)
    return button(league.report, "Add a casualty").call.given(form=None)


def test_a_late_wound_that_makes_a_hero_earns_it_a_heros_xp_in_the_next_game(rivals):
    edit(rivals, "Hal", xp=3)
    first = play(rivals, "win")
    play(rivals, "win", wounds="Hal 3", dice="6")
    rivals.dice.rolls.append(7)
    rivals.perform(first.given(wounds="Hal 1"), "ann")
    # 2 as a Warrior, and then 1 for the game, 1 for the win and 3 for the Wounds.
    assert (rivals["Hal"].kind, rivals["Hal"].xp, owed(rivals["Hal"])) == ("hero", 10, ["Advance: 7"])


def test_a_warrior_who_was_a_hero_by_then_reads_its_fatal_roll_on_the_heros_chart(rivals):
    edit(rivals, "Hal", xp=3, items="Spear")
    first = play(rivals)
    play(rivals, down="Hal", dice="3")
    assert "now means Lost in Battle" in rivals.perform(first.given(wounds="Hal 1", dice="6"), "ann")
    assert (rivals["Hal"].status, rivals["Hal"].items[0].name) == ("lost", "Spear")


def test_a_leader_who_died_a_game_earlier_is_succeeded_from_then(rivals):
    first = play(rivals)
    play(rivals, down="Mablung", dice="2")
    assert "Damrod takes command" in rivals.perform(first.given(down="Beren", dice="2"), "ann")
    assert [rivals[name].rank for name in ("Beren", "Mablung", "Damrod")] == ["", "", "leader"]


def test_a_death_that_is_edited_away_gives_back_rank_wargear_and_xp_and_names_the_games_since(rivals):
    edit(rivals, "Beren", items="Sword")
    play(rivals, down="Beren", dice="2")
    rivals.press("Damrod leads", by="ann")
    play(rivals, mission="Recovery")
    card = rivals.do("roster edit", by="ann", name="Beren", field="status", value="ready")
    beren, offered = rivals["Beren"], rivals.report
    assert (beren.rank, len(beren.items), beren.xp, rivals["Damrod"].rank) == ("leader", 1, 1, "sergeant")
    assert "Beren was left out of Recovery" in card
    count_in = button(offered, "Count Beren in").call
    assert "another player's" in rivals.refused(count_in.verb, by="bob", **count_in.options).message
    rivals.perform(count_in, "ann")
    assert (rivals["Beren"].xp, rivals.campaign.all(Scenario)[-1].ratings) == (2, (90, 75))


@pytest.mark.parametrize("reported", [("Mablung", "Damrod"), ("Damrod", "Mablung")])
def test_heroes_lost_in_one_game_are_rescued_in_roster_order(rivals, reported):
    first = play(rivals, down=reported[0], dice="3")
    begin(rivals)
    finish(rivals, "win")
    rivals.perform(first.given(down=reported[1], dice="3"), "ann")
    assert (rivals["Mablung"].status, rivals["Damrod"].status) == ("ready", "lost")


@pytest.mark.parametrize(("answer", "status"), [("Yes", "dead"), ("No", "lost")])
def test_a_late_lost_in_battle_asks_before_a_loss_since_captures_the_hero(rivals, answer, status):
    first = play(rivals)
    play(rivals, "loss")
    assert "Was it their rescue?" in rivals.perform(first.given(down="Damrod", dice="3"), "ann")
    assert rivals["Damrod"].status == "lost"
    rivals.press(answer, by="ann")
    assert rivals["Damrod"].status == status


@pytest.mark.parametrize(("answer", "fates"), [("Yes", ("dead", "lost")), ("No", ("lost", "ready"))])
def test_a_late_lost_in_battle_asks_before_it_takes_over_the_winners_rescue(rivals, answer, fates):
    first = play(rivals)
    rivals.do("injury", by="bob", name="Gorbag", dice="3")
    begin(rivals)
    rivals.do("scenario finish", by="ann", result="loss")
    assert "Was it their rescue?" in rivals.perform(first.given(down="Damrod", dice="3"), "ann")
    assert (rivals["Damrod"].status, rivals["Gorbag"].status) == ("lost", "ready")
    rivals.press(answer, by="ann")
    assert (rivals["Damrod"].status, rivals["Gorbag"].status) == fates


def test_a_lost_in_battle_is_moved_after_its_rescue_has_failed(rivals):
    play(rivals)
    rivals.do("injury", by="ann", name="Damrod", dice="3")
    rolled = rivals.report
    begin(rivals)
    finish(rivals, "loss")
    assert rivals["Damrod"].status == "dead"
    rivals.press("It was in a new game", rolled, by="ann")
    assert (rivals["Damrod"].status, rivals["Damrod"].xp) == ("lost", 2)


@pytest.mark.parametrize(("result", "status"), [("win", "ready"), ("draw", "resting"), ("loss", "dead")])
def test_a_game_that_is_finished_without_its_start_is_still_the_rescue(rivals, result, status):
    first = play(rivals)
    rivals.do("scenario generate", by="ann", mission="Seize Ground")
    rivals.perform(first.given(down="Damrod", dice="3"), "ann")
    assert "becomes a rescue" in rivals.do("scenario show", by="ann")
    finish(rivals, result)
    assert rivals["Damrod"].status == status


def test_an_old_battle_wound_that_is_reported_late_is_rolled_for_the_game_since(rivals):
    first = play(rivals)
    play(rivals)
    rivals.dice.rolls.append(1)
    assert "misses the game" in rivals.perform(first.given(down="Beren", dice="10"), "ann")
    assert rivals["Beren"].xp == 1


def test_what_is_used_up_in_a_game_stays_in_its_rating(league):
    muster_army(league, "Minas Tirith", name="Tower", names="ABCDEF")
    league.do("company buy", item="Dwarven Brew", name="A")
    league.do("company buy", item="Elvish Waybread", name="B")
    league.do("scenario generate", by="ann")
    rated = league.do("scenario start", by="ann").partition("Tower · rating ")[2].split()[0]
    league.do("item use", by="ann", name="A", item="Dwarven Brew")
    league.do("injury", by="ann", name="B", waybread=True)
    league.do("injury", by="ann", name="C", dice="12")
    league.do("injury", by="ann", name="D", dice="2")
    finish(league, company="Tower")
    assert league.campaign.all(Scenario)[0].ratings[0] == int(rated)


def test_a_late_report_reads_old_dice_on_the_path_as_it_was(league):
    add_model(league, "Cirion", "minas-tirith", "warrior-of-minas-tirith", xp=4)
    edit(league, "Cirion", path="warrior")
    finish(league, company="The Few", dice="7")
    league.do("table export", table="Path of the Warrior")
    text = league.report.download.text.replace('stat = "Fight", cap = 6', 'stat = "Move", cap = 7')
    league.do("table import", content=text)
    league.do("company wounds", by="ann", name="Cirion")
    assert (league["Cirion"].xp, league["Cirion"].increases) == (6, ("Fight",))


def test_a_late_report_heals_by_the_house_rule_as_it_was(rivals):
    edit(rivals, "Beren", conditions="Leg Wound")
    first = play(rivals)
    play(rivals, down="Beren", dice="12")
    rivals.do("campaign settings", healing="six-to-eight")
    rivals.perform(first.given(wounds="Beren 1"), "ann")
    assert rivals["Beren"].conditions == ()


def test_a_postponed_game_stays_planned_while_the_next_fixtures_are_played(league):
    muster(league, "Rangers", "Red Eye", "Dale", "Moria").do("season start")
    postponed = next(pair for pair in owed_pairs(league) if "Rangers" in pair)
    league.do("scenario generate", company=postponed[0], opponent=postponed[1], mission="Recovery")
    planned, waiting = league.report, open_game(league, "Rangers")
    league.do("season next", unplayed="postpone")
    home, away = [pair for pair in owed_pairs(league) if "Rangers" in pair][-1]
    assert "replaces" not in league.do("scenario generate", company=home, opponent=away)
    briefing = league.report
    assert len(labels(league.refused("scenario start", company="Rangers"))) == 2
    league.press("Start", briefing)
    assert "another game" in league.refused("scenario start", scenario=waiting).message
    finish(league, "win")
    assert "which is over" in league.do("injury", name="Hal", dice="7")
    league.press("Start", planned)
    finish(league, "win")
    assert (points(league)["Rangers"], company(league, "Rangers").played) == (6, 2)


def test_a_cancelled_game_is_in_no_story(rivals):
    rivals.do("scenario generate", by="ann", mission="Recovery")
    rivals.do("company wounds", by="ann", name="Beren")
    rivals.do("scenario cancel", by="ann")
    play(rivals)
    story = rivals.do("roster show", name="Beren")
    assert ("Recovery" in story, "1. Seize Ground" in story, "Wound" in story) == (False, True, False)
    assert "1 game played" in rivals.do("campaign show")


def test_an_advance_that_is_taken_by_its_button_is_in_the_heros_story(league):
    muster_army(league, "Minas Tirith", name="Tower", names="ABCDEF")
    edit(league, "A", xp=4, path="warrior")
    league.do("scenario generate", by="ann", mission="Seize Ground")
    finish(league, company="Tower", dice="8")
    league.press("+1 Strength", by="ann")
    edit(league, "A", owed="Advance: 7")
    league.do("roster advance", by="ann", name="A")
    lines = league.do("roster show", name="A").splitlines()
    assert any(line.startswith("1. Seize Ground") and "gained +1 Strength" in line for line in lines)
    assert any(line.startswith("Between games") and "gained +1 Fight" in line for line in lines)


def test_a_roll_that_waited_for_a_path_given_by_an_edit_keeps_its_gain_through_a_late_report(league):
    muster_army(league, "Minas Tirith", name="Tower", names="ABCDEF")
    edit(league, "A", xp=4)
    first = play(league, company="Tower")
    edit(league, "A", path="warrior")
    play(league, company="Tower", dice="7")
    league.perform(first.given(wounds="D 1"), "ann")
    assert (league["A"].increases, league["A"].owed) == (("Fight",), ())


def test_a_status_set_by_hand_does_not_settle_an_injury_that_is_reported_after_it(rivals):
    first = play(rivals)
    for name in ("Beren", "Hal"):
        edit(rivals, name, status="resting")
    rivals.perform(first.given(down="Hal"), "bob")
    assert rivals.press("Roll for Hal", by="ann").startswith("Hal: ")
    assert "miss the next game, or roll again?" in rivals.perform(first.given(down="Beren", dice="9"), "ann")


def test_a_status_set_by_hand_takes_the_place_of_a_roll_that_was_waiting(rivals):
    first = play(rivals, by="bob", company="Red Eye", down="Hal")
    edit(rivals, "Hal", status="resting")
    assert "Hal" not in rivals.perform(first.given(wounds="Beren 1"), "ann")
