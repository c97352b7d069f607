"""The rolls and sums that only some missions, environments and Investigations call for."""

import pytest

from rules.acolyte.book import TABLES
from tests.support.battles import labels, scenario_of, tracker
from tests.support.tabletop import Tabletop


def start(table, mission, environment="none"):
    table.do("scenario generate", by="ann", mission=mission, environment=environment)
    return table.do("scenario start", by="ann")


def test_each_missions_tracker_has_only_its_own_rolls(squad):
    offered = {"Move sentries": set(), "Archived Data": set(), "Subsidence": set()}
    planned = squad.campaign
    for row in TABLES["missions"].rows:
        squad.campaign = planned
        start(squad, row.name)
        for label in offered.keys() & set(labels(squad.report)):
            offered[label].add(row.name)
    assert offered == {
        "Move sentries": {"Infiltrate Landing Pad", "Stealth Offensive"},
        "Archived Data": {"Recover Archives"},
        "Subsidence": set(),
    }


def test_the_hidden_deck_holds_just_the_missions_jams_in_any_order():
    orders = set()
    for seed in range(40):
        table = Tabletop("acolyte", seed)
        start(table, "Bridge Assault")
        assert "nobody knows which" in table.do("scenario setup", hatchways=4, jammed=2, hidden=True)
        tracker(table)
        orders.add(tuple(table.press("Try a hatchway").startswith("The hatchway is jam") for _ in range(4)))
        assert "All 4 hatchways" in table.refused("scenario check", rule="hatchway").message
    assert len(orders) == 6
    assert {sum(order) for order in orders} == {2}


def test_a_double_click_tries_one_hatchway(squad):
    start(squad, "Service Tunnels")
    squad.do("scenario setup", by="ann", hatchways=4, jammed=2, hidden=True)
    assert "Hatchway Jammers" not in tracker(squad)
    press = next(c.call for c in squad.report.controls if c.label == "Try a hatchway")
    squad.perform(press, "ann")
    assert "since that card" in squad.refused(press.verb, by="bob", **press.options).message


def test_archived_data_is_rolled_from_the_tracker(squad):
    start(squad, "Recover Archives")
    squad.dice.rolls.append(5)
    assert squad.press("Archived Data", by="bob").startswith("Archived Data: 5")


@pytest.mark.parametrize(("roll", "injured"), [(1, True), (3, True), (4, False), (6, False)])
def test_subsidence_injures_on_1_to_3(squad, roll, injured):
    start(squad, "Escort", "Subsidence")
    squad.dice.rolls.append(roll)
    assert ("counts as injured" in squad.press("Subsidence", by="bob")) == injured


def test_forewarned_reinforcements_come_as_the_turning_point_of_the_first_blow_ends(squad):
    squad.do("scenario investigate", by="ann", dice="9 4")
    squad.do("scenario start", by="ann")
    squad.do("loot", by="ann", name="Vex", dice="20 1")  # A trap isn't combat.
    squad.do("scenario event", by="ann", dice="3")
    assert not scenario_of(squad).reinforcements
    squad.do("damage", by="bob", name="Ishka", amount=1)
    assert "4 DV of reinforcements come as this Turning Point ends" in tracker(squad)
    assert "Enemy Forewarned" in squad.do("scenario event", by="bob", dice="3")
    assert "Forewarned" not in squad.do("scenario event", by="bob", dice="3")
    assert sum(enemy.dv for enemy in scenario_of(squad).reinforcements) == 4


def test_ep_are_spent_against_the_whole_retinues_allowance(squad):
    squad.do("scenario investigate", by="ann", dice="6")  # Hob's Lucky Score
    squad.do("scenario deploy", by="ann", extra_ep=4)
    squad.do("scenario equip", by="ann", name="Vex", ep=9)
    squad.do("scenario equip", by="ann", name="Vex", ep=6)
    squad.do("scenario equip", by="ann", name="Hob", ep=2)
    said = squad.do("scenario equip", by="bob", name="Ishka", ep=4)
    assert "EP spent: 11 of 11" in said
    assert "past the allowance" not in said
    assert "1 EP past the allowance" in squad.do("scenario equip", by="bob", name="Ishka", ep=5)
    squad.refused("scenario equip", by="bob", name="Vex", ep=0)


def test_recruiting_past_follower_capacity_warns_and_does_not_block(retinue):
    retinue.add("Vex", "acolyte", by="ann", xp=100)  # Level 3 brings its capacity to 4.
    said = [retinue.do("roster add", by="ann", name=f"F{n}", kind="follower") for n in range(5)]
    assert ["Follower Capacity of 4" in card for card in said] == [False] * 4 + [True]
    assert retinue["F4"]


def test_an_import_past_follower_capacity_warns_once_whatever_the_order_of_its_rows(retinue):
    def rows(*models):
        return {"header": ["Name", "Kind"], "rows": [(n, list(model)) for n, model in enumerate(models, 2)]}

    followers = [(f"F{n}", "follower") for n in range(8)]
    within = rows(("Vex", "acolyte"), *followers[:6], ("Ishka", "acolyte"))
    assert "Capacity" not in retinue.do("roster import", by="ann", **within)
    assert retinue.do("roster import", by="ann", **rows(*followers[6:])).count("Follower Capacity of 6") == 1


@pytest.mark.parametrize("seed", range(10))
def test_six_growths_at_one_distance_from_one_objective_take_six_spots(seed):
    table = Tabletop("acolyte", seed)
    table.do("scenario generate", mission="Dank Hold")
    table.do("scenario setup", objectives=1, dice="2 2 2 2 2 2")
    assert len(set(scenario_of(table).setup[0].text.split("; "))) == 6


def test_the_tracker_asks_no_roll_for_a_structure_that_has_subsided(squad):
    assert "roll a D6 as operatives are readied" in start(squad, "Escort", "Unstable Structure")
    squad.do("scenario event", by="ann", dice="3 5 1 1 1")
    assert "as operatives are readied" not in tracker(squad)
    assert "Unstable Structure" not in squad.do("scenario event", by="ann", dice="3")
