"""/company enlist, with the book's lines as players copy them."""

import pytest

from tests.support.armies import labels, loadouts_of, models_of, muster_army, rating_of, suggestions
from tests.support.companies import company


@pytest.mark.parametrize(
    "typed",
    ["Warrior of Rohan with Shield and Throwing spears", "warrior of rohan (throwing spears & shield)"],
)
def test_enlisting_costs_nothing_and_needs_no_army(league, typed):
    league.do("company add", name="Band", influence=2)
    league.do("company enlist", profile=typed, count=2, name="Eofor", kind="hero")
    assert loadouts_of(league) == ["Warrior of Rohan with Shield and Throwing spears"] * 2
    assert (league["Eofor"].rank, rating_of(league), company(league, "Band").influence) == ("leader", 48, 2)


@pytest.mark.slow
def test_every_suggested_profile_can_be_enlisted(tower):
    start = tower.campaign
    for typed in dict.fromkeys(suggestions(tower, "profile")):
        tower.campaign = start
        tower.do("company enlist", profile=typed, master=tower["Captain"].id)
        profile = typed.removesuffix(" (Creature)").partition(" with ")[0]
        assert models_of(tower, "Tower")[-1].profile == profile.replace("Warden Team", "Warden Foe Spear")


def test_an_option_that_a_profile_lacks_is_refused_with_those_that_it_has(tower):
    refusal = tower.refused("company enlist", profile="Ranger of Gondor with lance")
    assert "It may take Spear" in refusal.message


@pytest.mark.parametrize(
    ("typed", "model", "count"),
    [
        (
            "2x Warrior of Rohan with throwing spear & shield",
            "Warrior of Rohan with Shield and Throwing spears",
            2,
        ),
        ("3 Warriors of Minas Tirith w/ shields", "Warrior of Minas Tirith with Shield", 3),
        ("Rohan Royal Guard on horse", "Rohan Royal Guard with Horse", 1),
        ("Hunter Orc riding Fell Warg", "Hunter Orc with Fell Warg", 1),
        ("Haradrim Warrior with bow", "Haradrim Warrior with Poisoned bow", 1),
        ("High Elf Warrior with bow", "High Elf Warrior with Elf bow", 1),
        ("Goblin Warrior with two-handed weapon", "Goblin Warrior with Two-handed axe", 1),
        ("- 2x Uruk-hai Scout with Orc bow", "Uruk-hai Scout with Uruk-hai bow", 2),
        ("Guard of the Fountain Court (Rare 4)", "Guard of the Fountain Court", 1),
        ("1x Knight of Dol Amroth (must be your leader)", "Knight of Dol Amroth", 1),
        ("Moria Expeditionary*", "Moria Expeditionary", 1),
        ("Wild Men of Dunland", "Wildman of Dunland", 1),
    ],
)
def test_a_line_is_read_as_the_book_prints_it(league, typed, model, count):
    league.do("company add", name="Band")
    league.do("company enlist", profile=typed)
    assert loadouts_of(league) == [model] * count


def test_the_army_books_name_is_offered_the_companys_own_profile_first_and_keeps_the_rest_of_the_line(league):
    refusal = muster_army(league, "Angmar").refused("company enlist", profile="2x Orc Warrior with spear")
    assert labels(refusal)[0] == "Angmar Orc"
    league.press("Angmar Orc", refusal)
    assert loadouts_of(league)[9:] == ["Angmar Orc with Spear"] * 2


def test_two_counts_that_disagree_enlist_nobody(tower):
    assert "count says 3" in tower.refused("company enlist", profile="2x Ranger of Gondor", count=3).message


def test_a_watcher_of_karna_is_asked_for_its_weapon(tower):
    tower.press("Twin blades", tower.refused("company enlist", profile="Watcher of Karna", name="Wahzir"))
    assert tower["Wahzir"].stats()["Attacks"] == "2"


def test_a_cave_troll_that_is_enlisted_as_a_hero_is_warned_of(tower):
    assert "never a Hero" in tower.do("company enlist", profile="Cave Troll", kind="hero")


@pytest.mark.parametrize(
    ("typed", "teams"), [("Vault Warden Team (Rare 1)", 1), ("2x vault warden teams", 2)]
)
def test_a_team_is_enlisted_whole_at_the_books_points(league, typed, teams):
    league.do("company add", name="Band")
    assert "No source" not in league.do("company enlist", profile=typed)
    assert loadouts_of(league) == ["Vault Warden Iron Shield", "Vault Warden Foe Spear"] * teams
    assert rating_of(league) == 25 * teams


@pytest.mark.parametrize(
    ("typed", "pick", "models"),
    [
        ("2x Moria Goblin with choice of weapon", "Spear", ["Moria Goblin with Spear"] * 2),
        ("Mordor Orc with choice of weaponry", "No extra wargear", ["Mordor Orc"]),
        ("Hunter Orc riding Fell Warg with equivalent wargear", "Fell Warg", ["Hunter Orc with Fell Warg"]),
    ],
)
def test_a_line_that_leaves_the_wargear_open_asks_for_it(league, typed, pick, models):
    league.do("company add", name="Band")
    offers = {offer.label: offer for offer in league.refused("company enlist", profile=typed).controls}
    league.perform(offers[pick].call)
    assert loadouts_of(league) == models


def test_an_armys_own_warrior_goes_by_its_short_name(league):
    muster_army(league, "Wanderers in the Wild").do("company enlist", profile="1x Wood Elf with Elf bow")
    assert loadouts_of(league)[-1] == "Wood Elf Warrior with Elf bow"
