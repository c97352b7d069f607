import tomllib
from importlib.resources import files

import pytest
from pydantic import ValidationError

from rules.battle_companies.data.board import Board
from rules.battle_companies.data.scenarios import Ending, find_scenario, load_scenarios, look_up_scenario

# One line for each second die, and one column for a first die of 1-2, 3-4 and 5-6.
CHART = [
    ("Seize Ground", "Chance Encounter", "Stand Your Ground"),
    ("Secure the Area", "Kill the Messenger", "Rescue"),
    ("A Show of Strength", "The Wolves Attack", "Plunder the Camp"),
    ("Claim the Treasure", "Seize the Outpost", "A Daring Rescue"),
    ("Defend the Gate", "Tame the Beast", "Baggage Train"),
    ("Recovery", "Hold the Line", "Infiltrate & Assassinate"),
]


def test_two_dice_give_the_scenario_on_the_books_chart():
    for first in range(1, 7):
        for second in range(1, 7):
            assert look_up_scenario(first, second).name == CHART[second - 1][(first - 1) // 2]


def test_the_scenario_table_has_the_same_titles():
    table = (files("rules.battle_companies") / "data/tables/missions.toml").read_text("utf-8")
    titles = [row["name"] for row in tomllib.loads(table)["missions"]["rows"]]
    assert [scenario.name for scenario in load_scenarios().values()] == titles
    assert [find_scenario(title.upper()).name for title in titles] == titles
    assert find_scenario("Our Own Ambush") is None


def test_a_plan_shows_where_both_companies_start():
    for scenario in load_scenarios().values():
        sides = {shape.side for shape in scenario.board.shapes if shape.role in ("deployment", "entry")}
        expected = {"attacker", "defender"} if scenario.describe_roles() else {"first", "second"}
        assert sides - {"neutral"} in (expected, {"both"}), scenario.name


def test_a_shape_must_be_on_the_board():
    with pytest.raises(ValidationError, match="Well is off the board"):
        Board(shapes=[{"shape": "point", "role": "terrain", "label": "Well", "at": [24, 49]}])


@pytest.mark.parametrize(
    ("when", "started", "left"),
    [
        ("broken", 6, 2),
        ("broken", 7, 3),
        ("below-half", 8, 3),
        ("quarter-left", 7, 1),
        ("quarter-left", 8, 2),
    ],
)
def test_an_ending_knows_how_few_models_bring_it_about(when, started, left):
    assert Ending(when=when).count_models_left(started) == left


def test_five_scenarios_end_on_a_roll_of_one_or_two():
    rolled = {s.name: e.roll_at_most for s in load_scenarios().values() for e in s.endings if e.roll_at_most}
    names = ["Seize Ground", "Secure the Area", "Defend the Gate", "Seize the Outpost", "Plunder the Camp"]
    assert rolled == dict.fromkeys(names, 2)


def test_a_scenarios_endings_are_said_in_one_sentence():
    titles = ("Seize Ground", "Chance Encounter", "Rescue")
    assert [find_scenario(title).describe_endings() for title in titles] == [
        "on a D6 of 2 or less, rolled after each turn once either company is Broken.",
        "after the turn in which either company is down to a quarter of its models.",
        "when the target is dead, or when the Attacker has under half of its models left.",
    ]


def test_seven_scenarios_have_a_reward():
    rewards = {key: s.reward.questions for key, s in load_scenarios().items() if s.reward}
    (fires,) = rewards.pop("plunder-the-camp")
    assert fires.most == 5
    assert (fires.attacker_influence, fires.defender_influence) == ((0, 0, 0, 0, 0, 1), (1, 0, 0, 0, 0, 0))
    escaped, held = rewards.pop("baggage-train")
    assert escaped.defender_influence == held.attacker_influence == (0, 1, 2, 3, 4, 5)
    assert not any(escaped.attacker_influence + held.defender_influence)
    assert {key: (asked.company, asked.xp, asked.advance) for key, (asked,) in rewards.items()} == {
        "recovery": ("either", 0, True),
        "tame-the-beast": ("either", 0, True),
        "hold-the-line": ("attacker", 1, False),
        "rescue": ("defender", 1, False),
        "infiltrate-assassinate": ("attacker", 0, True),
    }
