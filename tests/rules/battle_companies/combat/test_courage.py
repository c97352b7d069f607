import pytest

from rules.refusal import Refusal
from tests.support.battles import labels
from tests.support.duels import MAN, ORC, Battle, hero


def break_the_tower():
    """Four of its nine models are left."""
    ours = {"Beren": hero(MAN, might=1, will=1), **dict.fromkeys(["Hal", "Tom", "Will", "Ned", "Sam"], MAN)}
    battle = Battle(ours, {"Lug": ORC})
    for name in ("Tower 1", "Tower 2", "Tower 3", "Ned"):
        battle.do("company mark", by="ann", name=name, status="down")
    assert "Tower is Broken" in battle.fight("Sam", "Lug", "1 6 5")
    return battle


def tracker_buttons(battle):
    battle.do("scenario show", by="ann")
    return labels(battle.report)


def test_a_broken_side_tests_from_the_next_turn_heroes_first_with_stand_fast_as_a_pick():
    battle = break_the_tower()
    assert "Courage" not in tracker_buttons(battle)
    battle.do("scenario turn", by="ann")
    assert "Courage" in tracker_buttons(battle)
    battle.roll("company courage", "2 3")
    battle.answer("Spend 1 Will and 1 Might", "ann")
    menu = next(each for each in battle.report.controls if each.label.startswith("Stand Fast!"))
    assert [pick.label for pick in menu.picks] == ["Hal", "Tom", "Will"]
    battle.dice.rolls.extend([3, 4, 3, 3])
    battle.perform(menu.call.given(spared=[battle["Hal"].id]), "ann")
    assert battle.card.startswith("Courage: Will flees")
    assert [battle.tally(name).mark for name in ("Beren", "Hal", "Tom", "Will")] == ["", "", "", "fled"]
    assert "Courage" not in tracker_buttons(battle)
    with pytest.raises(Refusal, match="has taken this turn's tests"):
        battle.do("company courage", by="ann")


@pytest.mark.parametrize(("answer", "mark"), [("It flees", "fled"), ("It is in combat", "")])
def test_a_hero_that_fails_flees_unless_it_is_in_combat(answer, mark):
    battle = break_the_tower()
    battle.roll("company courage", "1 1")
    battle.answer(answer, "ann")
    assert battle.tally("Beren").mark == mark


def test_only_its_own_player_tests_a_side():
    with pytest.raises(Refusal, match="Your side didn't begin this turn Broken"):
        break_the_tower().do("company courage", by="bob")


def test_a_failure_against_terror_doesnt_flee():
    battle = break_the_tower()
    battle.roll("company courage", "", name="Hal")
    assert "can't move this turn" in battle.answer("Terror, or something else", "ann", "3 3")
    assert battle.tally("Hal").mark == ""


def test_a_pass_holds_against_the_same_rule_for_the_rest_of_the_turn():
    battle = Battle({"Hal": MAN}, {})
    assert "Hal passes" in battle.roll("company courage", "4 4", name="Hal")
    battle.roll("company courage", "", name="Hal")
    assert "Hal passes without rolling" in battle.answer("The same rule", "ann")
    battle.roll("company courage", "", name="Hal")
    assert "Hal fails" in battle.answer("Another rule", "ann", "1 1")
    battle.roll("scenario turn", "1 2")
    assert "Hal fails" in battle.roll("company courage", "1 1", name="Hal")


def test_a_brew_counts_once_it_is_drunk():
    battle = Battle({"Beren": hero(MAN, items=["Dwarven Brew"]), "Hal": MAN}, {})
    assert "Hal fails" in battle.roll("company courage", "3 3", name="Hal")
    battle.do("item use", by="ann", name="Beren", item="Dwarven Brew")
    assert "Hal passes" in battle.roll("company courage", "3 3", name="Hal")


def test_a_harbinger_of_evil_is_asked_about_only_at_exactly_10():
    battle = Battle({"Hal": MAN}, {"Fang": hero("Wild Warg", special_rules="Harbinger of Evil")})
    assert "Hal passes" in battle.roll("company courage", "4 4", name="Hal")
    battle.roll("scenario turn", "1 2")
    battle.roll("company courage", "3 4", name="Hal")
    assert "Hal fails" in battle.answer("Yes", "ann")


def test_ending_a_turn_rolls_priority_and_a_tie_passes_it():
    battle = Battle({}, {})
    assert "Priority to whoever lacked it" in battle.roll("scenario turn", "3 3")
    assert "Priority to Eye, 5 to 2" in battle.roll("scenario turn", "2 5")
    assert "Priority to Tower, tied at 4" in battle.roll("scenario turn", "4 4")


def test_the_courage_button_doesnt_test_a_side_that_broke_in_this_turn():
    battle = break_the_tower()
    refusal = battle.refused("company courage", by="ann", scenario=battle.scenario.id, turn=1)
    assert "didn't begin this turn Broken" in refusal.message


def test_warriors_dont_test_once_the_casualty_that_broke_them_is_corrected():
    battle = break_the_tower()
    battle.do("scenario turn", by="ann")
    battle.roll("company courage", "6 6")
    heroes_card = battle.report
    battle.do("company mark", by="ann", name="Ned", status="fighting")
    with pytest.raises(Refusal, match="no longer Broken"):
        battle.press("test them all", heroes_card, by="ann")
