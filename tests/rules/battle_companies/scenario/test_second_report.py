"""Both players report one game, and the second does so late or with another result."""

import pytest

from rules.refusal import Refusal
from tests.support.companies import begin, company, edit, finish, open_game
from tests.support.tabletop import button


def test_a_second_report_that_finished_the_next_game_moves_back_with_the_same_dice(rivals):
    rivals.do("scenario generate", by="ann", mission="Seize Ground")
    finish(rivals, "win", by="ann")
    begin(rivals)
    rivals.dice.rolls.extend([4, 2])
    rivals.do("scenario finish", by="bob", result="loss", down="Snaga", wounds="Gorbag 2")
    assert "counts for Seize Ground" in rivals.press("That was my report on Seize Ground", by="bob")
    orcs = company(rivals, "Red Eye")
    assert (orcs.lost, orcs.influence, open_game(rivals, "Red Eye") is None) == (1, 3, False)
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


def report_another_result(league, finish_button, result):
    with pytest.raises(Refusal, match="another result") as refused:
        league.perform(finish_button.call.given(result=result), "bob")
    return refused.value


def test_a_disputed_result_changes_once_its_winner_agrees_and_every_roll_stands(rivals):
    edit(rivals, "Beren", xp=3)
    rivals.do("scenario generate", by="ann", mission="Recovery")
    finish_button = button(rivals.report, "Finish")
    finish(rivals, "win", by="ann", down="Hal, Snaga", dice="Hal 4, Beren 7")
    debrief = rivals.report
    reward = button(debrief, "Who carried").call
    rivals.perform(reward.given(models="Tom", answered=True), "ann")
    rivals.do("injury", by="bob", name="Snaga", dice="2")
    rivals.press("Dispute", report_another_result(rivals, finish_button, "win"), by="bob")
    disputed = rivals.report
    assert disputed.summons == (company(rivals, "Rangers").player,)
    with pytest.raises(Refusal, match="Only a player of Rangers"):
        rivals.press("Change it to a win for Red Eye", disputed, by="bob")

    assert "Red Eye beat Rangers" in rivals.press("Change it", disputed, by="ann")
    records = [(c.won, c.lost, c.influence) for c in (company(rivals, "Rangers"), company(rivals, "Red Eye"))]
    assert records == [(0, 1, 2), (1, 0, 5)]  # The Red Eye has 1 more, against the odds.
    assert (rivals["Beren"].xp, rivals["Beren"].owed, rivals["Gorbag"].xp) == (4, (), 2)
    assert (rivals["Hal"].status, rivals["Snaga"].status, rivals["Tom"].kind) == (
        "resting",
        "dead",
        "warrior",
    )
    assert button(rivals.report, "Who carried").call.options["company"] == company(rivals, "Red Eye").id


def test_a_player_who_claimed_too_much_corrects_it_alone_from_the_details(rivals):
    begin(rivals)
    finish(rivals, "win", by="ann")
    rivals.press("Details", by="ann")
    rivals.press("Change it to a draw", by="ann")
    rangers = company(rivals, "Rangers")
    assert (rangers.won, rangers.drawn, rangers.influence, rivals["Beren"].xp) == (0, 1, 3, 1)


def test_a_rescues_result_changes_like_any_other(rivals):
    edit(rivals, "Gorbag", status="lost")
    begin(rivals)
    finish_button = button(rivals.report, "Finish")
    finish(rivals, "win", by="ann")
    rivals.press("Yes: Gorbag is captured", by="bob")
    assert (rivals["Gorbag"].status, rivals["Gorbag"].rank) == ("dead", "")
    rivals.press("Dispute", report_another_result(rivals, finish_button, "win"), by="bob")
    assert "Gorbag is rescued" in rivals.press("Change it to a win for Red Eye", by="ann")
    assert (rivals["Gorbag"].status, rivals["Gorbag"].rank) == ("ready", "sergeant")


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


@pytest.mark.parametrize(("answer", "played"), [("I mean that game", 1), ("Both were played", 2)])
def test_an_old_briefing_asks_before_it_pays_a_scenario_that_was_briefed_again(rivals, answer, played):
    rivals.do("scenario generate", by="ann", mission="Seize Ground")
    old = button(rivals.report, "Finish").call.given(result="loss", wounds="Gorbag 1")
    for mission in ("Recovery", "Seize Ground"):
        rivals.do("scenario generate", by="ann", mission=mission)
    finish(rivals, "win", by="ann")
    rivals.press(answer, rivals.refused(old.verb, by="bob", **old.options), by="bob")
    assert (company(rivals, "Red Eye").lost, rivals["Gorbag"].xp) == (played, played + 1)
