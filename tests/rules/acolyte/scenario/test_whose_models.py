"""Whose operatives they are when Bob is a plain member, a Campaign Master, or has open rolls."""

import pytest

from rules.acolyte.scenario.current import current, latest
from rules.controls import Menu
from rules.refusal import FormNeeded, Refusal
from tests.support.battles import casualties_of
from tests.support.rivals import RIGHTS, grant
from tests.support.tabletop import ACTORS, button

ANN = (ACTORS["ann"].id,)


@pytest.fixture(params=RIGHTS)
def anyone(squad, request):
    return grant(squad, request.param)


def scar(table, name):
    table.do("roster edit", name=name, field="conditions", value="Lingering Ailment")


def test_another_player_cannot_take_your_operative_out_of_a_running_game(anyone):
    anyone.do("scenario deploy", by="bob")
    menu = next(control for control in anyone.report.controls if isinstance(control, Menu))
    without_hob = menu.call.given(names=[anyone["Vex"].id, anyone["Ishka"].id])
    anyone.do("scenario start", by="ann")
    with pytest.raises(Refusal, match="Hob is another player's"):
        anyone.perform(without_hob, "bob")
    assert "another player's" in anyone.refused("scenario deploy", by="bob", names="Ishka").message
    anyone.perform(without_hob, "ann")
    assert anyone["Hob"].id not in current(anyone.campaign).deployed


@pytest.mark.parametrize("rights", [each for each in RIGHTS if each != "master"])
def test_nor_can_a_member_by_an_undo_or_a_redo_of_their_own_muster(squad, rights):
    anyone = grant(squad, rights)
    anyone.do("scenario deploy", by="bob", names="Vex, Ishka")
    anyone.do("undo", by="bob")
    redo = button(anyone.report, "Redo").call
    anyone.do("scenario start", by="ann")
    with pytest.raises(Refusal, match="Hob is another player's"):
        anyone.perform(redo, "bob")
    anyone.do("scenario deploy", by="ann", names="Vex, Ishka")
    anyone.do("scenario deploy", by="bob")
    assert "Hob is another player's" in anyone.refused("undo", by="bob").message


def test_a_master_can_undo_any_muster_and_the_player_is_pinged(squad):
    table = grant(squad, "master")
    table.do("scenario start", by="ann")
    table.do("scenario deploy", by="ann", names="Vex, Ishka")
    table.do("scenario deploy", by="bob")
    table.do("undo", by="bob")
    assert (table["Hob"].id in current(table.campaign).deployed, table.report.summons) == (False, ANN)


def test_a_master_who_plays_takes_an_operative_out_by_name(battle):
    refusal = grant(battle, "master").refused("scenario deploy", by="bob", names="Vex, Ishka")
    battle.press("Take Hob out", refusal, by="bob")
    assert battle["Hob"].id not in current(battle.campaign).deployed
    assert battle.report.summons == ANN


def test_you_are_pinged_when_your_operative_is_left_out_of_the_muster(squad):
    squad.do("scenario deploy", by="bob", militia=1)
    assert squad.report.summons == ()
    squad.do("scenario deploy", by="bob", names="Vex, Ishka")
    assert squad.report.summons == ANN


def test_a_bare_die_is_for_your_own_recovery_test(anyone):
    scar(anyone, "Vex")
    scar(anyone, "Ishka")
    anyone.dice.rolls.append(6)
    anyone.do("scenario finish", by="bob", vp=1, dice="1")
    assert (anyone["Vex"].conditions, anyone["Ishka"].conditions) == ((), ("Lingering Ailment",))


def test_a_test_that_another_player_reports_is_the_bots_and_can_be_withdrawn(anyone):
    assert "another player's" in anyone.refused("scenario finish", by="bob", down="Vex", dice="1 1 1").message
    anyone.do("scenario finish", by="bob", vp=1, down="Vex")
    assert anyone.report.summons == ANN
    anyone.press("Vex didn't go down", by="ann")
    assert not casualties_of(anyone, "Vex")


def test_the_form_leaves_out_one_that_its_own_player_counted_down(anyone):
    anyone.do("damage", by="ann", name="Hob", amount=7)
    with pytest.raises(FormNeeded) as needed:
        anyone.do("scenario finish", by="bob")
    down = next(blank for blank in needed.value.form.blanks if blank.option == "down")
    assert [pick.label for pick in down.picks] == ["Vex", "Ishka"]


def test_an_old_form_cannot_clear_a_mark_that_you_have_made_since(anyone):
    anyone.do("damage", by="bob", name="Hob", amount=7)
    with pytest.raises(FormNeeded) as needed:
        anyone.do("scenario finish", by="bob")
    for amount in (-1, 1):
        anyone.do("damage", by="ann", name="Hob", amount=amount)
    anyone.perform(needed.value.form.call.given(vp=1, slain_dv=0), "bob")
    assert len(casualties_of(anyone, "Hob")) == 1


def test_a_misadventure_takes_no_bare_die_for_another_players_follower_and_keeps_its_own(anyone):
    assert "left over" in anyone.refused("scenario investigate", by="bob", dice="10 1").message
    anyone.dice.rolls.extend([5, 1])
    for _ in range(3):
        anyone.do("scenario investigate", by="bob", dice="10")
        assert [test.dice for test in casualties_of(anyone, "Hob")] == [(5,)]
        anyone.do("undo", by="bob")


@pytest.mark.parametrize("then", [(), ("scenario cancel",), ("scenario cancel", "scenario generate")])
def test_your_dice_outlive_another_players_undo_of_the_debrief(anyone, then):
    scar(anyone, "Vex")
    anyone.dice.rolls.extend([5, 6])
    anyone.do("scenario finish", by="bob", vp=1, down="Hob")
    for number in range(3):
        anyone.do("undo", by="bob")
        assert (anyone["Vex"].conditions, anyone.report.summons) == (("Lingering Ailment",), ANN)
        for verb in then if number == 0 else ():
            anyone.do(verb, by="bob")
        anyone.dice.rolls.extend([1, 1])
        anyone.do("scenario finish", by="bob", vp=1, down="Hob")
        assert (anyone["Vex"].conditions, casualties_of(anyone, "Hob")[0].dice) == ((), (5,))
        anyone.dice.rolls.clear()


@pytest.mark.parametrize("ending", ["scenario cancel", "scenario close"])
def test_your_recovery_die_goes_to_an_older_game_that_is_finished_instead(anyone, ending):
    scar(anyone, "Hob")
    older = current(anyone.campaign).id
    anyone.do("scenario start", by="bob")
    anyone.do(ending, by="bob", scenario=older)
    anyone.do("scenario generate", by="bob")
    anyone.dice.rolls.extend([4, 6])
    anyone.do("scenario finish", by="bob", vp=1)
    anyone.do("undo", by="bob")
    assert "the 4 that was rolled" in anyone.do("scenario finish", by="bob", scenario=older, vp=1)
    assert "D6: 6" in anyone.do("scenario finish", by="bob", vp=1)


@pytest.mark.parametrize("is_older_first", [True, False])
def test_they_cannot_pick_between_the_dice_of_two_games_that_they_undo(anyone, is_older_first):
    scar(anyone, "Hob")
    games = [current(anyone.campaign).id]
    anyone.do("scenario cancel", by="bob")
    anyone.do("scenario generate", by="bob")
    games.insert(is_older_first, current(anyone.campaign).id)
    anyone.dice.rolls.extend([4, 1])
    for game in games:
        anyone.do("scenario finish", by="bob", scenario=game, vp=1)
    for _ in games:
        anyone.do("undo", by="bob")
    assert "the 4 that was rolled" in anyone.do("scenario finish", by="bob", scenario=games[1], vp=1)


def test_a_test_that_passed_to_another_game_stays_with_it_when_the_first_is_finished(anyone):
    first = current(anyone.campaign).id
    anyone.dice.rolls.append(5)
    anyone.do("scenario finish", by="bob", vp=1, down="Hob")
    anyone.do("undo", by="bob")
    anyone.do("scenario cancel", by="bob")
    anyone.do("scenario generate", by="bob")
    assert "the 5 that was rolled" in anyone.do("scenario finish", by="bob", vp=1, down="Hob")
    anyone.do("undo", by="bob")
    anyone.do("scenario finish", by="bob", scenario=first, vp=1)
    assert "the 5 that was rolled" in anyone.do("scenario finish", by="bob", vp=1, down="Hob")


def test_your_recovery_die_goes_with_a_report_that_is_moved(anyone):
    scar(anyone, "Hob")
    anyone.do("scenario start", by="bob")
    anyone.do("scenario close", by="bob", scenario=current(anyone.campaign).id)
    anyone.do("scenario generate", by="bob")
    anyone.dice.rolls.extend([4, 6])
    anyone.do("scenario finish", by="bob", vp=1)
    assert "the 4 that was rolled" in anyone.press("This report was for", by="bob")


def test_your_dice_outlive_the_undo_of_two_games_that_nobody_planned(anyone):
    anyone.do("scenario cancel", by="bob")
    anyone.dice.rolls.extend([2, 5, 1, 1])
    for _ in range(2):
        for _ in range(2):
            anyone.do("scenario finish", by="bob", vp=1, down="Hob", after=latest(anyone.campaign).id)
        assert [test.dice for test in casualties_of(anyone, "Hob")] == [(2,), (5,)]
        for _ in range(2):
            anyone.do("undo", by="bob")


def test_your_test_stays_with_its_game_when_an_older_one_is_finished_first(anyone):
    older = current(anyone.campaign).id
    anyone.do("scenario cancel", by="bob")
    anyone.do("scenario generate", by="bob")
    anyone.dice.rolls.append(5)
    anyone.do("scenario finish", by="bob", vp=1, down="Hob")
    anyone.do("undo", by="bob")
    anyone.do("scenario finish", by="bob", scenario=older, vp=1)
    for _ in range(2):  # The second time, it is in a game that is planned afresh.
        assert "the 5 that was rolled" in anyone.do("scenario finish", by="bob", vp=1, down="Hob")
        for verb in ("undo", "scenario cancel", "scenario generate"):
            anyone.do(verb, by="bob")


def test_dice_that_were_undone_dont_follow_an_operative_past_the_game_that_they_were_for(squad):
    squad.dice.rolls.extend([1, 5])
    squad.do("scenario finish", by="bob", vp=1, down="Hob")
    squad.do("undo", by="bob")
    squad.do("scenario finish", by="bob", vp=1)
    squad.do("scenario start", by="bob")
    squad.dice.rolls.clear()
    squad.dice.rolls.append(4)
    squad.do("scenario finish", by="bob", vp=1, down="Hob")
    assert casualties_of(squad, "Hob")[0].dice == (4,)


def test_undoing_a_test_that_replaced_another_brings_the_first_back(squad):
    squad.dice.rolls.extend([5, 1, 1])
    squad.do("scenario finish", by="bob", vp=1, down="Hob")
    squad.press("Use this test instead", squad.refused("casualty", name="Hob"))
    assert squad["Hob"].status == "dead"
    squad.do("undo")
    assert [test.dice for test in casualties_of(squad, "Hob")] == [(5,)]


def test_a_search_that_another_player_had_the_bot_roll_outlives_their_undo(battle):
    grant(battle, "open rolls")
    found = set()
    for _ in range(5):
        found.add(battle.do("loot", by="bob", name="Vex"))
        battle.do("undo", by="bob")
    assert len(found) == 1


def test_a_forgotten_casualty_takes_the_dice_that_you_threw(squad):
    squad.do("scenario finish", by="bob", vp=1)
    squad.press("Forgotten casualty", by="ann")
    with pytest.raises(FormNeeded) as needed:
        squad.perform(button(squad.report, "Enter my own dice").call, "ann")
    form = needed.value.form
    assert [pick.label for pick in form.blanks[0].picks] == ["Vex", "Hob"]
    squad.perform(form.call.given(name=squad["Hob"].id, dice="5"), "ann")
    (test,) = casualties_of(squad, "Hob")
    assert (test.dice, test.scenario) == ((5,), latest(squad.campaign).id)
