"""Whose models they are when Bob, Ann's rival, is a plain member, a Campaign Master, or has open rolls."""

import pytest

from rules.refusal import FormNeeded, Refusal
from rules.report import Rolled
from tests.support.companies import begin, company, edit, own_table
from tests.support.rivals import RIGHTS, grant
from tests.support.tabletop import ACTORS, button

ANN, BOB = (ACTORS["ann"].id,), (ACTORS["bob"].id,)


@pytest.fixture(params=RIGHTS)
def anyone(rivals, request):
    return grant(rivals, request.param)


@pytest.fixture(params=RIGHTS[1:])
def entitled(rivals, request):
    return grant(rivals, request.param)


def open_form(league, label, by, source=None):
    with pytest.raises(FormNeeded) as needed:
        league.press(label, source, by=by)
    return needed.value.form


def finish_form(league, by):
    with pytest.raises(FormNeeded) as needed:
        league.do("scenario finish", by=by)
    return needed.value.form


def rolls_for(league, name):
    steps = league.report.steps
    return [step.roll.total for step in steps if isinstance(step, Rolled) and step.purpose.startswith(name)]


def test_a_bare_die_in_the_form_is_for_your_own_casualty(anyone):
    begin(anyone)
    anyone.do("company mark", by="ann", name="Beren", status="down")
    anyone.do("company mark", by="bob", name="Lug", status="down")
    text = anyone.perform(finish_form(anyone, "bob").call.given(result="win", dice="2"), "bob")
    assert (anyone["Lug"].status, anyone["Beren"].status) == ("dead", "ready")
    assert "skip" not in text
    assert anyone.report.summons == ANN
    anyone.dice.rolls.append(5)
    anyone.press("Roll for Beren", by="ann")
    assert rolls_for(anyone, "")[0] == 5


def test_the_forms_wounds_box_holds_only_your_own_tallies(anyone):
    begin(anyone)
    anyone.do("company wounds", by="ann", name="Beren", count=3)
    anyone.do("company wounds", by="bob", name="Gorbag")
    form = finish_form(anyone, "bob")
    assert next(blank.default for blank in form.blanks if blank.option == "wounds") == "Gorbag 1"
    anyone.perform(form.call.given(result="draw", wounds="Gorbag 2"), "bob")
    assert (anyone["Beren"].xp, anyone["Gorbag"].xp) == (4, 3)


def test_rights_let_you_enter_dice_for_a_model_that_you_name(entitled):
    begin(entitled)
    entitled.do("scenario finish", by="bob", result="draw", down="Hal, Tom", dice="Hal 2")
    assert (entitled["Hal"].status, bool(entitled["Tom"].unsettled)) == ("dead", True)


def test_a_master_who_isnt_playing_reports_for_both_sides(rivals):
    begin(rivals)
    rivals.do("scenario finish", company="Rangers", result="draw", down="Hal, Lug", dice="2 4")
    assert (rivals["Hal"].status, rivals["Lug"].status) == ("dead", "resting")
    assert sorted(rivals.report.summons) == [*ANN, *BOB]


def test_a_bare_die_at_the_start_is_for_your_own_old_battle_wound(anyone):
    for name in ("Beren", "Gorbag"):
        edit(anyone, name, conditions="Old Battle Wound")
    anyone.do("scenario generate", by="bob")
    anyone.dice.rolls.append(4)
    anyone.do("scenario start", by="bob", dice="1")
    assert (rolls_for(anyone, "Beren"), rolls_for(anyone, "Gorbag")) == ([4], [1])


def test_a_capture_waits_for_the_heros_player(anyone):
    edit(anyone, "Beren", status="lost")
    anyone.do("scenario generate", by="bob")
    assert anyone.report.summons == ANN
    assert "only if their player agrees" in anyone.do("scenario finish", by="bob", result="win")
    assert (anyone["Beren"].status, anyone.report.summons) == ("lost", ANN)
    anyone.press("Yes: Beren is captured", by="ann")
    assert anyone["Beren"].status == "dead"


def test_only_a_master_can_confirm_a_capture_for_you(rivals):
    edit(rivals, "Beren", status="lost")
    begin(rivals)
    rivals.do("scenario finish", by="bob", result="win")
    with pytest.raises(Refusal, match="another player's"):
        rivals.press("Yes: Beren is captured", by="bob")
    rivals.press("Yes: Beren is captured", by="gm")
    assert (rivals["Beren"].status, rivals.report.summons) == ("dead", ANN)


def test_a_capture_can_be_disputed_from_the_finish_and_your_own_loss_needs_no_more_word(rivals):
    edit(rivals, "Beren", status="lost")
    begin(rivals)
    rivals.do("scenario finish", by="bob", result="win")
    with pytest.raises(Refusal) as asked:
        rivals.press("Dispute the result", by="ann")
    rivals.press("it was a draw", asked.value, by="ann")
    rivals.press("Change it to a draw", by="bob")
    assert rivals["Beren"].status == "resting"
    rivals.do("scenario correct", by="ann", scenario=rivals["Beren"].last_game, result="loss")
    assert rivals["Beren"].status == "dead"


def test_your_progression_roll_outlives_a_rivals_undo(anyone):
    edit(anyone, "Hal", xp=4)
    begin(anyone)
    anyone.dice.rolls.extend([6, 1])
    for _ in range(3):
        assert "→ A Hero in the Making" in anyone.do("scenario finish", by="bob", result="win")
        assert anyone["Hal"].is_hero
        anyone.do("undo", by="bob")
        assert (anyone["Hal"].is_hero, anyone.report.summons) == (False, ANN)


def test_your_roll_on_a_plain_table_outlives_a_rivals_undo(rivals):
    rows = [{"roll": "1-3", "name": "Nothing"}, {"roll": "4-6", "name": "Keen eyes"}]
    own_table(rivals, "scout", title="Scout", die="D6", kind="path", rows=rows)
    edit(rivals, "Beren", xp=4, path="Scout")
    begin(rivals)
    rivals.dice.rolls.extend([6, 1])
    for _ in range(3):
        rivals.do("scenario finish", by="bob", result="win")
        assert rolls_for(rivals, "Beren") == [6]
        rivals.do("undo", by="bob")


@pytest.mark.parametrize("step_back", ["undo", "scenario cancel"])
def test_your_old_battle_wound_roll_stays_until_the_game_is_played(anyone, step_back):
    edit(anyone, "Beren", conditions="Old Battle Wound")
    for _ in range(3):
        anyone.do("scenario generate", by="bob", mission="Recovery")
        anyone.dice.rolls.clear()
        anyone.dice.rolls.append(1 if anyone.campaign.tally.get(6, {}).get(5) else 5)
        anyone.do("scenario start", by="bob")
        assert rolls_for(anyone, "Beren") == [5]
        anyone.dice.rolls.clear()
        anyone.do(step_back, by="bob")
        assert anyone.report.summons == ANN
    anyone.do("scenario generate", by="bob", mission="Recovery")
    anyone.do("scenario start", by="bob")
    assert (
        "only if they agree" in anyone.refused("scenario close", by="bob", scenario=card_of(anyone)).message
    )
    anyone.do("scenario finish", by="bob", result="draw")
    anyone.do("scenario generate", by="bob", mission="Recovery")
    anyone.dice.rolls.append(1)
    anyone.do("scenario start", by="bob")
    assert rolls_for(anyone, "Beren") == [1]


def card_of(league):
    return max(league.campaign.open_scenarios)


def test_your_old_battle_wound_roll_outlives_an_undo_of_the_game_before_it_too(anyone):
    edit(anyone, "Beren", conditions="Old Battle Wound")
    for die in (5, 1):
        anyone.do("scenario generate", by="bob", mission="Recovery")
        anyone.do("scenario finish", by="bob", result="draw")
        anyone.do("scenario generate", by="bob", mission="Recovery")
        anyone.dice.rolls.append(die)
        anyone.do("scenario start", by="bob")
        assert rolls_for(anyone, "Beren") == [5]
        for _ in range(4):
            anyone.do("undo", by="bob")


def test_a_redone_start_uses_up_the_dice_that_its_undo_kept(rivals):
    edit(rivals, "Beren", conditions="Old Battle Wound")
    rivals.do("scenario generate", by="bob")
    rivals.do("scenario start", by="bob")
    started = rivals.campaign.ledger
    rivals.do("undo", by="bob")
    rivals.press("Redo", by="bob")
    assert rivals.campaign.ledger == started


def test_an_injury_that_a_rival_had_the_bot_roll_outlives_their_undo(entitled):
    begin(entitled)
    entitled.dice.rolls.extend([8, 2])
    for _ in range(3):
        entitled.do("injury", by="bob", name="Hal")
        assert (rolls_for(entitled, ""), entitled.report.summons) == ([8], ANN)
        entitled.do("undo", by="bob")
    entitled.do("injury", by="ann", name="Hal", dice="4")
    assert entitled["Hal"].status == "resting"


def dispute_a_win(league):
    begin(league)
    league.do("scenario finish", by="bob", result="win")
    league.press("Details", by="ann")
    league.press("Dispute it: it was a draw", by="ann")
    return league.report


def test_a_correction_that_you_agreed_takes_both_players_to_change_back(rivals):
    rivals.press("Change it to a draw", dispute_a_win(rivals), by="bob")
    corrected = rivals.report
    assert corrected.summons == ANN
    refusal = rivals.refused("undo", by="bob")
    assert button(refusal, "Dispute it: it was a win for Red Eye")
    assert company(rivals, "Rangers").influence == 3
    rivals.press("Undo", corrected, by="gm")
    assert company(rivals, "Rangers").influence == 2


def test_a_dispute_can_be_turned_down(rivals):
    disputed = dispute_a_win(rivals)
    with pytest.raises(Refusal, match="Only a player of Red Eye"):
        rivals.press("No, it stands", disputed, by="ann")
    assert "stands" in rivals.press("No, it stands", disputed, by="bob")
    assert (rivals.report.summons, company(rivals, "Red Eye").won) == (ANN, 1)


def test_a_master_who_plays_is_offered_a_dispute_and_not_the_change(rivals):
    begin(grant(rivals, "master"))
    rivals.do("scenario finish", by="ann", result="win")
    rivals.press("Details", by="bob")
    assert [offer.call.verb for offer in rivals.report.controls] == ["scenario dispute"] * 2


def test_dice_for_your_own_casualties_draw_no_warning_about_the_rivals(rivals):
    begin(rivals)
    down = "Grishnak, Gorbag, Shagrat, Snaga, Lug, Hal, Tom"
    assert "skip" not in rivals.do("scenario finish", by="ann", result="win", down=down, dice="4 2")
    assert (rivals["Hal"].status, rivals["Tom"].status) == ("resting", "dead")


@pytest.mark.parametrize("dice", ["2 4", "Lug 4, Snaga 2"])
def test_the_rolls_that_a_finish_leaves_take_the_dice_that_you_threw(rivals, dice):
    begin(rivals)
    rivals.do("scenario finish", by="ann", result="win", down="Lug, Snaga")
    form = open_form(rivals, "Enter dice for Red Eye", "bob")
    assert form.blanks[0].hint.endswith("Snaga, Lug")
    rivals.perform(form.call.given(dice=dice), "bob")
    assert (rivals["Snaga"].status, rivals["Lug"].status) == ("dead", "resting")


def test_a_bare_cancel_asks_the_other_player_though_rights_can_overrule_them(entitled):
    begin(entitled)
    entitled.do("company wounds", by="ann", name="Beren")
    entitled.press("End it without asking", entitled.refused("scenario cancel", by="bob"), by="bob")
    assert (entitled.campaign.running, entitled.report.summons) == ([], ANN)


def test_a_captor_who_is_a_master_demands_the_ransom_and_doesnt_take_it(rivals):
    grant(rivals, "master").do("campaign settings", ransom="3")
    begin(rivals)
    rivals.do("scenario finish", by="ann", result="draw", down="Beren", dice="3")
    rivals.do("company ransom", by="bob", name="Beren")
    assert (rivals["Beren"].status, company(rivals, "Rangers").influence) == ("lost", 3)


def test_a_bare_undo_by_a_master_who_plays_takes_back_their_own_action(rivals):
    begin(grant(rivals, "master"))
    rivals.do("injury", by="bob", name="Lug", dice="2")
    rivals.do("injury", by="ann", name="Hal", dice="4")
    rivals.do("undo", by="bob")
    assert (rivals["Lug"].status, rivals["Hal"].status) == ("ready", "resting")
