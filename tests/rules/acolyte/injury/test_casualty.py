from fractions import Fraction

import pytest

from rules.acolyte.injury.charts import Patient, chances

AILMENT, TREMOR, IMPAIRMENT = "Lingering Ailment", "Micro-motorics Disruption", "Critical Impairment"


def hurt(retinue, dice, kind="acolyte", verb="casualty", conditions="none", **options):
    retinue.add("Vex", kind, move=6, hit=4, wounds=8, conditions=conditions)
    return retinue.do(verb, name="Vex", dice=dice, **options)


@pytest.mark.parametrize("kind", ["acolyte", "follower"])
@pytest.mark.parametrize(
    ("dice", "result", "kept"),
    [
        *[(str(roll), "Full Recovery", False) for roll in (2, 3, 4, 5)],
        ("1 2", IMPAIRMENT, True),
        ("1 3", TREMOR, True),
        ("1 4", TREMOR, True),
        ("1 5", AILMENT, True),
        ("1 6", "Cerebral Affliction", False),
    ],
)
def test_the_casualty_and_battle_scar_tables(retinue, kind, dice, result, kept):
    assert hurt(retinue, dice, kind).startswith(f"Vex: {result}\n")
    assert retinue["Vex"].conditions == ((result,) if kept else ())
    assert (retinue["Vex"].status, retinue["Vex"].xp) == ("ready", 0)


@pytest.mark.parametrize(
    ("roll", "injury", "stats"),
    [
        (2, "Pushed to the Limit", ('6"', "4+", "8")),
        (3, "Slow Reaction", ('6"', "5+", "8")),
        (4, "Slow Reaction", ('6"', "5+", "8")),
        (5, "Maimed Leg", ('5"', "4+", "8")),
        (6, "Constitutional Flaw", ('6"', "4+", "7")),
    ],
)
def test_the_permanent_injury_table(retinue, roll, injury, stats):
    hurt(retinue, f"1 1 {roll}")
    assert retinue["Vex"].conditions == (injury,)
    assert "Move {} · Hit {} · Wounds {}".format(*stats) in without_notes(
        retinue.do("roster show", name="Vex")
    )


def without_notes(text):
    for unhurt in ('6"', "4+", "8"):
        text = text.replace(f" (unhurt {unhurt})", "")
    return text


@pytest.mark.parametrize(("kind", "dice"), [("acolyte", "1 1 1"), ("follower", "1 1")])
def test_an_acolyte_is_slain_on_three_ones_and_a_follower_on_two(retinue, kind, dice):
    retinue.add("Vex", kind, items="Lasgun")
    assert retinue.do("casualty", name="Vex", dice=dice).startswith("Vex: Slain")
    assert (retinue["Vex"].status, retinue["Vex"].items) == ("dead", ())
    assert "slain" in retinue.refused("casualty", name="Vex").message


@pytest.mark.parametrize(
    ("kind", "dice", "xp"), [("acolyte", "6 7", 7), ("acolyte", "6 0", 10), ("follower", "6", 1)]
)
def test_lesson_learnt_adds_xp_at_once_and_shows_it(retinue, kind, dice, xp):
    text = hurt(retinue, dice, kind)
    assert retinue["Vex"].xp == xp
    assert f"XP 0 → {xp}" in text
    assert (f"D10: {xp}" in text) == (kind == "acolyte")


@pytest.mark.parametrize(
    ("conditions", "dice", "result"),
    [
        (AILMENT, "2 2", IMPAIRMENT),
        (AILMENT, "3", "Full Recovery"),
        (f"{AILMENT}; Maimed Leg", "3 2", IMPAIRMENT),
        (f"{AILMENT}; Maimed Leg", "4", "Full Recovery"),
        (f"{AILMENT}; {TREMOR}; {IMPAIRMENT}", "2 6", "Cerebral Affliction"),
        (f"{AILMENT}; {TREMOR}; {IMPAIRMENT}; Maimed Leg; Slow Reaction", "6 1", "Lesson Learnt"),
    ],
)
def test_each_old_wound_takes_one_off_the_casualty_roll_but_not_off_a_natural_six(
    retinue, conditions, dice, result
):
    assert hurt(retinue, dice, conditions=conditions).startswith(f"Vex: {result}\n")


def test_a_duplicate_is_rolled_again_and_the_card_shows_the_discarded_rolls(retinue):
    text = hurt(retinue, "1 3 4 1 5 6", conditions=f"{TREMOR}; Maimed Leg")
    assert retinue["Vex"].conditions == (TREMOR, "Maimed Leg", "Constitutional Flaw")
    assert text.count("rolled again") == 3


def test_the_bot_finishes_a_reroll_when_the_entries_run_out(retinue):
    retinue.dice.rolls += [5, 2]
    assert hurt(retinue, "1 5", conditions=AILMENT).startswith(f"Vex: {IMPAIRMENT}")


def test_a_modifier_shifts_the_first_roll_only(retinue):
    assert hurt(retinue, "2 2", modifier=-1).startswith(f"Vex: {IMPAIRMENT}")


def test_a_modifier_that_leaves_only_duplicates_is_refused(retinue):
    retinue.add("Vex", "acolyte", conditions="Constitutional Flaw")
    assert "duplicate" in retinue.refused("injury", name="Vex", test="permanent-injury", modifier=5).message


@pytest.mark.parametrize(
    ("options", "dice", "result"),
    [({}, "5", AILMENT), ({}, "1 5", "Maimed Leg"), ({"test": "permanent-injury"}, "5", "Maimed Leg")],
)
def test_injury_goes_straight_to_a_later_test(retinue, options, dice, result):
    hurt(retinue, dice, verb="injury", **options)
    assert retinue["Vex"].conditions == (result,)


@pytest.mark.parametrize(
    ("dice", "result"), [("1 3", IMPAIRMENT), ("1 2 2", "Slain"), ("1 6", "Cerebral Affliction")]
)
def test_the_house_rule_puts_the_penalty_on_every_test(retinue, dice, result):
    retinue.do("campaign settings", scar_penalty="all-tests")
    text = hurt(retinue, dice, conditions="Maimed Leg")
    assert text.startswith(f"Vex: {result}\n")
    assert ("House rule: scar-penalty" in text) == (dice != "1 6")


@pytest.mark.parametrize(
    ("profile", "shown"),
    [
        ({"move": 8, "hit": 3}, 'Move 5" (unhurt 8") · Hit 5+ (unhurt 3+)'),
        ({"move": 6, "hit": 5}, 'Move 4" (unhurt 6") · Hit 6+ (unhurt 5+)'),
        ({"move": 3, "hit": 6}, 'Move 3" · Hit 6+\n'),
        ({}, 'Move -3" · Hit worse by 2'),
    ],
)
def test_penalties_stack_but_move_stops_at_four_and_hit_at_six(retinue, profile, shown):
    retinue.add("Vex", "acolyte", conditions=f"{AILMENT}; Maimed Leg; {TREMOR}; Slow Reaction", **profile)
    assert shown in retinue.do("roster show", name="Vex")


def test_the_card_gives_the_change_and_the_xp_penalty(retinue):
    text = hurt(retinue, "1 1 5")
    assert 'Move 6" → 5"' in text
    assert "half XP" in text


@pytest.mark.parametrize("dice", ["3 3", "1 7", "1 1 5 5"])
def test_a_left_over_or_impossible_entry_refuses_the_whole_command(retinue, dice):
    retinue.add("Vex", "acolyte")
    assert "nothing was done" in retinue.refused("casualty", name="Vex", dice=dice).message


@pytest.mark.parametrize(
    ("acolyte", "conditions", "chance"),
    [
        (True, [], Fraction(1, 216)),
        (False, [], Fraction(1, 36)),
        (True, [AILMENT], Fraction(1, 90)),
        (False, [AILMENT, TREMOR], Fraction(1, 6)),
    ],
)
def test_the_chance_of_being_slain(acolyte, conditions, chance):
    found = chances("casualty", Patient(acolyte, frozenset(conditions)))
    assert found["Slain"] == chance
    assert sum(found.values()) == 1


def test_with_no_scenario_an_operative_can_be_tested_any_number_of_times(retinue):
    hurt(retinue, "3")
    assert AILMENT in retinue.do("casualty", name="Vex", dice="1 5")


def test_a_second_test_in_one_scenario_points_to_the_first_and_offers_a_new_game(retinue):
    retinue.add("Vex", "acolyte")
    retinue.do("scenario generate")
    retinue.do("casualty", name="Vex", dice="3")
    refusal = retinue.refused("casualty", name="Vex", dice="1 5")
    assert "Full Recovery, entry 3" in refusal.message
    assert "/undo" in refusal.message
    retinue.press("This is a new game", refusal)
    assert retinue["Vex"].conditions == (AILMENT,)


@pytest.mark.parametrize("kind", ["acolyte", "follower"])
def test_a_permanent_injury_test_for_a_follower_warns(retinue, kind):
    text = hurt(retinue, "5", kind, verb="injury", test="permanent-injury")
    assert ("By the book" in text) == (kind == "follower")
