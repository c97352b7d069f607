"""Reinforcement rolls on an army's own charts."""

import pytest

from rules.battle_companies.data.armies import load_armies
from rules.battle_companies.data.recruits import find_row
from rules.battle_companies.invariants import violations
from rules.battle_companies.roster.rating import worth
from rules.controls import Menu
from tests.support.armies import labels, loadouts_of, models_of, muster_army, rating_of
from tests.support.companies import begin, choose_from, company, edit, finish, own_table
from tests.support.tabletop import button

WARRIOR = "Warrior of Minas Tirith"


def reinforce(league, dice, name="Tower", **options):
    """Roll, and return the card and whoever joined."""
    before = len(models_of(league, name))
    card = league.do("company reinforce", company=name, dice=dice, **options)
    return card, loadouts_of(league, name)[before:]


def list_choices(report):
    """The call of each way to take a roll."""
    controls = [control for control in report.controls if control.call.verb == "company take"]
    if controls and isinstance(controls[0], Menu):
        return [controls[0].call.given(pick=pick.value) for pick in controls[0].picks]
    return [control.call for control in controls]


@pytest.mark.slow
@pytest.mark.parametrize("key", load_armies())
def test_every_row_of_every_chart_resolves_with_at_most_one_press(league, key):
    army = load_armies()[key]
    start = muster_army(league, army.name).campaign
    size = len(models_of(league))
    rolls = [(str(n), find_row(army.reinforcements, n)) for n in range(1, 7)]
    if army.special:
        rolls[-1:] = [(f"6 {n}", find_row(army.special, n)) for n in range(1, 7)]
    for dice, row in rolls:
        league.campaign = start
        league.do("company reinforce", dice=dice)
        rolled = league.campaign
        for choice in list_choices(league.report) or [None]:
            league.campaign = rolled
            if choice:
                league.perform(choice)
            joined = models_of(league)[size:]
            assert bool(joined) == (row.result != "nothing"), (dice, choice)
            assert company(league, "Band").influence == 57
            assert all(roll.is_settled for roll in company(league, "Band").recruitments)
            assert not list(violations(league.campaign))
            if choice is None and row.models:
                assert [one.book_profile for one in joined] == [model.profile for model in row.models]


@pytest.mark.parametrize(
    ("dice", "joins", "points"),
    [
        ("1", [], 0),
        ("2", [f"{WARRIOR} with Shield"], 8),
        ("3", [f"{WARRIOR} with Spear and Shield"], 9),
        ("4", [f"{WARRIOR} with Bow"], 8),
        ("6 1", ["Ranger of Gondor"], 8),
        ("6 2", ["Citadel Guard"], 9),
        ("6 3", ["Citadel Guard with Longbow"], 10),
        ("6 4", ["Guard of the Fountain Court"], 10),
        ("6 5", ["Knight of Minas Tirith with Shield"], 14),
    ],
)
def test_a_recruit_that_needs_no_choice_joins_at_once(tower, dice, joins, points):
    assert reinforce(tower, dice)[1] == joins
    assert rating_of(tower, "Tower") == 95 + points


def test_a_choice_of_weapon_takes_one_press_and_only_once(tower):
    assert reinforce(tower, "5")[1] == []
    spear = button(tower.report, "Spear")
    assert "another player's" in tower.refused(spear.call.verb, by="bob", **spear.call.options).message
    tower.perform(spear.call, by="ann")
    assert loadouts_of(tower, "Tower")[6:] == [f"{WARRIOR} with Spear"]
    assert "already made" in tower.refused(spear.call.verb, **spear.call.options).message


def test_a_raise_after_the_roll_exchanges_the_recruit_and_one_undo_brings_it_back(tower):
    reinforce(tower, "2")
    first = tower.report
    tower.press("Raise to 4 for 2 Influence")
    assert (loadouts_of(tower, "Tower")[6:], company(tower, "Tower").influence) == (
        [f"{WARRIOR} with Bow"],
        55,
    )
    assert [label for label in labels(tower.report) if "Raise" in label] == [
        "Raise to 5 for 1 Influence: choice of weapon"
    ]
    stale = button(first, "Raise to 3").call
    assert "has changed" in tower.refused(stale.verb, **stale.options).message
    tower.do("undo")
    assert (loadouts_of(tower, "Tower")[6:], company(tower, "Tower").influence) == (
        [f"{WARRIOR} with Shield"],
        57,
    )


def test_influence_spent_on_the_first_roll_does_not_carry_to_the_special_chart(tower):
    assert reinforce(tower, "3 1", boost=3)[1] == ["Ranger of Gondor"]
    assert (company(tower, "Tower").influence, labels(tower.report)) == (54, [])


def test_a_recruit_that_has_been_bought_something_is_not_exchanged(tower):
    reinforce(tower, "2")
    raised = button(tower.report, "Raise to 3").call
    tower.do("company buy", item="Torch", name=models_of(tower, "Tower")[-1].name)
    assert "Too much has happened" in tower.refused(raised.verb, **raised.options).message


def test_a_choice_outlives_another_roll_and_a_game_but_can_no_longer_be_raised(tower):
    reinforce(tower, "5")
    reinforce(tower, "1")
    muster_army(tower, "Mordor", by="bob")
    begin(tower, "Tower", "Band")
    finish(tower, company="Tower")
    assert "Recruit to choose" in tower.do("company show", company="Tower")
    assert not any("Raise" in label for label in labels(tower.report))
    tower.press("Shield")
    assert len(models_of(tower, "Tower")) == 7


def test_a_roll_can_still_be_raised_once_the_game_before_it_is_finished_late(tower):
    muster_army(tower, "Mordor", by="bob")
    begin(tower, "Tower", "Band")
    tower.do("scenario close", scenario=tower.campaign.running[0].id)
    closed = tower.report
    reinforce(tower, "1")
    rolled = tower.report
    tower.perform(button(closed, "finish it").call.given(result="draw"))
    assert "Raised: 1 → 2" in tower.press("Raise to 2", rolled)


def test_over_the_bow_limit_the_lower_rows_are_offered_and_so_is_the_bow(tower):
    reinforce(tower, "4")
    card, joined = reinforce(tower, "4")
    assert (joined, labels(tower.report)[:3]) == ([], ["Shield", "Spear and Shield", "Over: Bow"])
    assert "bow limit" in card
    assert "over the bow limit" in tower.press("Over: Bow")


@pytest.mark.parametrize(("army", "dice"), [("Arnor", "2"), ("Rangers of the North", "2")])
def test_an_army_may_be_free_of_the_bow_limit(league, army, dice):
    muster_army(league, army)
    assert all(reinforce(league, dice, "Band")[1] for _ in range(5))


def test_over_a_rare_limit_the_lower_rows_are_offered(league):
    muster_army(league, "Far Harad")
    assert [reinforce(league, "6 5", "Band")[1] for _ in range(3)] == [["Half Troll"], ["Half Troll"], []]
    assert (labels(league.report)[0], labels(league.report)[-1]) == ("Mahûd Raider", "Over: Half Troll")


def test_a_fourth_broodling_is_a_fell_warg_and_a_broodlings_points_are_asked_for(league):
    muster_army(league, "Denizens of Mirkwood")
    card, _ = reinforce(league, "2", "Band")
    assert "No source gives" in card
    assert button(league.report, "points")
    assert [reinforce(league, "2", "Band")[1] for _ in range(3)] == [
        ["Broodling"],
        ["Broodling"],
        ["Fell Warg"],
    ]


def test_wanderers_in_the_wild_may_swap_any_result_for_a_slain_hobbit(league):
    muster_army(league, "Wanderers in the Wild")
    edit(league, models_of(league)[-1].name, status="dead")
    reinforce(league, "6", "Band")
    assert labels(league.report) == ["Wood Elf Sentinel", "Hobbit Militia"]


def test_a_pair_is_armed_with_one_pick(league):
    muster_army(league, "Moria")
    reinforce(league, "5", "Band")
    choose_from(league, "Choose who joins", "Shield + Spear")
    assert loadouts_of(league)[11:] == ["Moria Goblin with Shield", "Moria Goblin with Spear"]


def test_a_vault_warden_team_is_two_models_worth_25(league):
    muster_army(league, "Durin's Folk")
    reinforce(league, "6 5", "Band")
    assert [worth(model) for model in models_of(league)[6:]] == [13, 12]


@pytest.mark.parametrize(
    ("army", "limit"), [("Rangers of the North", 10), ("Mordor", 15), ("Moria", 20), ("Goblin-town", 25)]
)
def test_the_size_limit_is_the_armys_and_only_warns(league, army, limit):
    muster_army(league, army)
    while len(models_of(league)) < limit:
        assert "normally stops" not in reinforce(league, "3", "Band")[0]
    card, joined = reinforce(league, "3", "Band")
    assert joined
    assert f"normally stops at {limit}" in card


def test_a_rallying_horn_adds_one_which_the_player_may_decline_and_nothing_to_the_special_chart(tower):
    tower.do("company buy", item="Rallying Horn", name="Archer")
    assert reinforce(tower, "5 1")[1] == ["Ranger of Gondor"]
    assert reinforce(tower, "2")[1] == [f"{WARRIOR} with Spear and Shield"]
    tower.press("Without the Horn")
    assert loadouts_of(tower, "Tower")[7:] == [f"{WARRIOR} with Shield"]
    edit(tower, "Archer", status="dead")
    assert reinforce(tower, "1")[1] == []


def test_a_groups_table_with_the_armys_name_wins_over_the_armys_chart(tower):
    rows = [{"roll": "1-6", "name": "Beacon Warden"}]
    own_table(
        tower, "homebrew-minas-tirith", title="Minas Tirith", die="D6", kind="reinforcements", rows=rows
    )
    card, joined = reinforce(tower, "2")
    assert ("Beacon Warden" in card, joined) == (True, [])
    assert button(tower.report, "Add the recruit")


def test_a_player_who_could_only_go_over_a_limit_may_take_nobody(tower):
    reinforce(tower, "4")
    reinforce(tower, "6 1")
    choices = tower.report
    assert labels(choices)[:2] == ["Take nobody", "Over: Ranger of Gondor"]
    assert tower.press("Take nobody", by="ann").startswith("Nobody joins Tower")
    assert (len(models_of(tower, "Tower")), company(tower, "Tower").influence) == (7, 54)
    assert "Recruit to choose" not in tower.do("company show", by="ann")
    over = button(choices, "Over").call
    assert "already made" in tower.refused(over.verb, **over.options).message


def test_an_item_given_to_a_new_recruit_is_handed_on_before_the_roll_is_raised(tower):
    reinforce(tower, "2")
    raised = button(tower.report, "Raise to 4").call
    tower.do("item add", name=models_of(tower, "Tower")[-1].name, item="Old map")
    tower.press("Give it to Captain", tower.refused(raised.verb, **raised.options))
    assert tower["Captain"].items[-1].name == "Old map"
    assert loadouts_of(tower, "Tower")[6:] == [f"{WARRIOR} with Bow"]


def test_a_recruit_that_is_exchanged_leaves_none_of_its_wargear_behind(tower):
    reinforce(tower, "3")
    raised, recruit = button(tower.report, "Raise to 4").call, models_of(tower, "Tower")[-1].name
    tower.do("item give", name=recruit, item="Spear", to="Captain")
    assert "must leave with the Spear" in tower.refused(raised.verb, **raised.options).message
    tower.do("item give", name="Captain", item="Spear", to=recruit)
    tower.perform(raised)
    assert loadouts_of(tower, "Tower")[6:] == [f"{WARRIOR} with Bow"]
