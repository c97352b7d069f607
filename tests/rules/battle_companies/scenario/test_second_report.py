"""Both players report one game, and the second does so late or with another result."""

import pytest

from rules.refusal import Refusal
from tests.support.companies import begin, company, edit, finish
from tests.support.tabletop import button


def test_a_second_report_that_finished_the_next_game_moves_back_with_the_same_dice(rivals):
    rivals.do("scenario generate", by="ann", mission="Seize Ground")
    finish(rivals, "win", by="ann")
    begin(rivals)
    rivals.dice.rolls.extend([4, 2])
    rivals.do("scenario finish", by="bob", result="loss", down="Snaga", wounds="Gorbag 2")
    assert "counts for Seize Ground" in rivals.press("That was my report on Seize Ground", by="bob")
    orcs = company(rivals, "Red Eye")
    assert (orcs.lost, orcs.influence, orcs.scenario is None) == (1, 3, False)
    assert (rivals["Snaga"].status, rivals["Gorbag"].xp, rivals["Beren"].xp) == ("resting", 3, 2)


def test_a_second_report_with_nothing_to_add_still_gives_the_next_game_back(rivals):
    begin(rivals)
    finish(rivals, by="ann")
    begin(rivals)
    rivals.do("scenario finish", by="bob", result="draw")
    rivals.press("That was my report", by="bob")
    assert company(rivals, "Rangers").played == 1
    assert "Turn 1" in rivals.do("scenario show", by="ann")


def test_a_game_that_only_a_late_injury_started_is_not_finished_without_asking(rivals):
    begin(rivals)
    finish(rivals, "win", by="ann")
    rivals.do("scenario generate", by="ann")
    rivals.do("injury", by="bob", name="Snaga", dice="7")
    assert "already finished" in rivals.refused("scenario finish", by="bob", result="loss").message


def test_a_different_result_can_be_disputed_and_the_first_reporter_can_then_undo(rivals):
    begin(rivals)
    second = button(rivals.report, "Finish").call.given(result="win", wounds="Gorbag 1")
    finish(rivals, "win", by="ann")
    first = rivals.report
    with pytest.raises(Refusal, match="another result") as refused:
        rivals.perform(second, "bob")
    rivals.press("Dispute", refused.value, by="bob")
    assert rivals.report.summons == (company(rivals, "Rangers").player,)
    rivals.press("Undo", first, by="ann")
    assert "Red Eye beat Rangers" in rivals.perform(second, "bob")


def test_dice_for_a_progression_that_the_first_report_rolled_are_refused_with_that_reason(rivals):
    edit(rivals, "Snaga", xp=4)
    begin(rivals)
    finish(rivals, "win", by="ann")
    asked = rivals.refused("scenario finish", by="bob", result="loss", wounds="Snaga 1", dice="Snaga 4")
    with pytest.raises(Refusal, match="other player's finish made the progression rolls"):
        rivals.press("Add this", asked, by="bob")


def test_a_rivals_word_that_a_model_went_down_does_not_bench_it(rivals):
    begin(rivals)
    finish(rivals, by="bob", company="Red Eye", down="Beren")
    rivals.do("scenario generate", by="bob")
    assert "Missing" not in rivals.press(
        "Start without", rivals.refused("scenario start", by="bob"), by="bob"
    )


def test_many_casualties_of_a_rivals_wait_behind_one_button_that_only_their_player_can_press(rivals):
    begin(rivals)
    finish(rivals, by="ann", down="Snaga, Lug, Gorbag")
    debrief = rivals.report
    with pytest.raises(Refusal, match="another player's"):
        rivals.press("Roll for Red Eye", debrief, by="ann")
    rivals.dice.rolls.extend([5, 2, 4])
    rivals.press("Roll for Red Eye", debrief, by="bob")
    assert (rivals["Gorbag"].conditions, rivals["Snaga"].status) == (("Leg Wound",), "dead")
    assert 'Move is 1" shorter' in rivals.press("Details", debrief, by="ann")
