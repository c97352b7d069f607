"""What a late report does to the choices, edits and purchases that were made, or left open, since."""

import pytest

from rules.battle_companies.scenario.state import Scenario
from rules.controls import call
from tests.support.armies import models_of, muster_army
from tests.support.companies import begin, company, edit, finish
from tests.support.tabletop import button


@pytest.fixture
def band(league):
    """Beren leads six Warriors of Minas Tirith, who have Courage 3, and Hal is one of its Warriors."""
    muster_army(
        league, "Minas Tirith", name="Rangers", names=["Beren", "Mablung", "Damrod", "Hal", "Tom", "Ned"]
    )
    return muster_army(league, "Mordor", name="Red Eye", by="bob")


def play(league, mission="Seize Ground", **report):
    league.do("scenario generate", by="ann", mission=mission)
    finish(league, **report)
    return league.campaign.all(Scenario)[-1].id


def test_an_advance_that_is_earned_late_adds_to_a_stat_that_was_typed_since(band):
    edit(band, "Beren", xp=3, path="Path of the Adventurer")
    first = play(band)
    edit(band, "Beren", courage=4)
    band.do("company wounds", name="Beren", scenario=first, dice="8")  # Courage, on that path
    assert band["Beren"].stats()["Courage"] == "5"


def test_wargear_is_at_a_heros_price_if_its_buyer_proves_to_have_been_one(band):
    edit(band, "Hal", xp=3)
    first = play(band)
    band.do("company buy", name="Hal", item="Horse")
    assert [purchase.price for purchase in band["Hal"].purchases] == ["warrior"]
    band.do("company wounds", name="Hal", scenario=first, dice="6")
    assert [purchase.price for purchase in band["Hal"].purchases] == ["armoury"]


def test_a_late_recovery_can_heal_the_wound_that_retired_a_hero(rivals):
    edit(rivals, "Beren", conditions="Arm Wound; Leg Wound")
    first = play(rivals)
    play(rivals, down="Beren", dice="5")
    assert rivals["Beren"].status == "dead"
    rivals.do("injury", name="Beren", scenario=first, dice="7")
    rivals.press("Leg Wound")
    assert (rivals["Beren"].status, sorted(rivals["Beren"].conditions)) == (
        "ready",
        ["Arm Wound", "Leg Wound"],
    )


def test_an_advance_of_a_hero_who_has_died_since_counts_in_the_rating_of_its_last_game(rivals):
    edit(rivals, "Damrod", xp=4)
    play(rivals, dice="7")
    second = play(rivals, down="Damrod", dice="2")
    rivals.do("roster show", name="Damrod")
    rivals.perform(button(rivals.report, "Damrod's advance").call.given(value="Fight"))
    assert rivals.campaign.get(Scenario, second).ratings == (95, 75)


def test_a_late_scratch_is_not_answered_by_a_game_that_the_hero_missed_for_another_reason(rivals):
    first = play(rivals)
    edit(rivals, "Beren", status="resting")
    begin(rivals)
    finish(rivals)
    rivals.do("injury", name="Beren", scenario=first, dice="9")
    assert "Does Beren miss the next game" in rivals.do("company show", by="ann")


def test_a_campaign_masters_undo_of_a_path_leaves_its_roll_to_be_made_with_the_same_dice(band):
    edit(band, "Beren", xp=4)
    play(band)
    band.dice.rolls.append(8)
    band.do("roster advance", by="ann", name="Beren", path="Path of the Adventurer")
    band.do("undo")
    assert [owed.label for owed in band["Beren"].owed] == ["Progression roll"]
    band.dice.rolls.append(2)
    assert "+1 Courage" in band.do("roster advance", by="ann", name="Beren", path="Path of the Adventurer")


def test_waybread_that_was_eaten_does_not_come_back_by_moving_the_injury_to_before_it_was_bought(band):
    play(band)
    band.do("company buy", name="Hal", item="Elvish Waybread")
    begin(band)
    band.do("injury", name="Hal", waybread=True)
    move = button(band.report, "Count it for").call
    assert "had no Waybread yet" in band.refused(move.verb, **move.options).message


def test_a_creature_that_was_bought_for_a_dead_master_is_not_among_the_fallen(band):
    play(band)
    band.do("company buy", name="Beren", item="Falcon")
    falcon = models_of(band, "Rangers")[-1].name
    assert f"{falcon} is off the roster" in band.do("injury", name="Beren", dice="2")
    assert falcon not in band.do("campaign fallen")
    edit(band, "Hal", name=falcon)
    edit(band, "Beren", status="ready")
    assert (band[falcon].is_creature, band[f"{falcon} (2)"].master) == (False, band["Beren"].id)


def test_a_hero_who_proves_to_have_led_is_not_demoted_by_being_raised_to_sergeant(rivals):
    edit(rivals, "Hal", kind="hero")
    play(rivals, down="Mablung, Damrod", dice="2 2")
    rivals.do("roster promote", name="Hal")
    assert "Hal takes command" in rivals.do("injury", name="Beren", dice="2")
    assert rivals["Hal"].rank == "leader"


def test_a_death_that_is_overruled_changes_no_stat_on_its_card(band):
    play(band, down="Beren", dice="2")
    assert "Defence 6 → " not in band.do("roster edit", name="Beren", field="status", value="ready")


def test_a_mercenary_who_went_down_rolls_before_it_is_let_go(band):
    band.do("company buy", item="Mercenary Fighter", name="Hired", company="Rangers")
    band.do("scenario generate", by="ann", mission="Seize Ground")
    band.do("scenario finish", by="bob", result="draw", down="Hired")
    let_go = button(band.report, "Let Hired go").call
    band.dice.rolls.append(7)
    band.press("Roll for Hired", band.refused(let_go.verb, by="ann", **let_go.options), by="ann")
    assert "Hired leaves" in band.perform(let_go, "ann")


def test_a_mercenary_can_still_be_let_go_once_an_earlier_game_is_finished_late(band):
    band.do("company buy", item="Mercenary Fighter", name="Hired", company="Rangers")
    band.do("scenario generate", by="ann", mission="Recovery")
    earlier = button(band.report, "Finish").call
    play(band)
    debrief = band.report
    band.perform(earlier.given(result="draw"), "ann")
    band.press("Let Hired go", debrief, by="ann")
    assert company(band, "Rangers").influence == 60 - 8 + 3 - 2 + 3  # the hire, two draws and one game's pay


@pytest.mark.parametrize(("item", "held", "refund"), [("Horse", 1, 3), ("Shield", 2, 0)])
def test_wargear_that_a_late_promotion_brings_is_refunded_unless_it_was_a_spare(band, item, held, refund):
    edit(band, "Hal", xp=3, items="-Spear")  # It keeps its Shield, and so will be promoted to a Knight.
    play(band)
    band.do("company buy", name="Hal", item=item)
    influence = company(band, "Rangers").influence
    card = band.do("company wounds", name="Hal", dice="4")
    assert ("comes back, since Hal had one by then" in card) == bool(refund)
    assert [each.name for each in band["Hal"].items].count(item) == held
    assert company(band, "Rangers").influence == influence + refund


@pytest.mark.parametrize("mistake", ["Start", "injury"])
def test_a_recruit_plays_a_game_that_had_only_begun_by_mistake(band, mistake):
    play(band)
    band.do("scenario generate", by="ann", mission="Recovery")
    if mistake == "Start":
        band.do("scenario start", by="ann")
        mend = call("undo", entry=band.campaign.entries)
    else:
        band.do("injury", by="ann", name="Hal", dice="7")
        mend = button(band.report, "Count it for").call
    band.do("company reinforce", by="ann", dice="2")
    assert "joined after it began" in band.do("scenario show", by="ann")
    band.perform(mend, "ann")
    finish(band)
    assert [model.xp for model in models_of(band, "Rangers")[-2:]] == [2, 1]


def test_a_leader_who_lives_after_all_is_told_of_the_sergeant_too_many(rivals):
    edit(rivals, "Hal", kind="hero")
    play(rivals, down="Beren", dice="2")
    rivals.press("Damrod leads")
    rivals.do("roster promote", name="Hal")
    assert "has 3 Sergeants" in rivals.do("roster edit", name="Beren", field="status", value="ready")


def test_a_count_that_is_moved_between_finished_games_names_only_the_one_that_it_counts_for(rivals):
    play(rivals)
    play(rivals, "Recovery")
    rivals.do("company wounds", name="Hal")
    card = rivals.press("Count it for")
    assert ("Counted for Seize Ground" in card, "Counted for Recovery" in card) == (True, False)
