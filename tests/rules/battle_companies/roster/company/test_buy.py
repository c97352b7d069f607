"""/company buy, and what its autocomplete offers."""

import pytest

from rules.battle_companies.data.armies import load_armies
from rules.battle_companies.invariants import violations
from rules.battle_companies.roster.rating import worth
from tests.support.armies import labels, models_of, muster_army, rating_of, suggestions
from tests.support.companies import choose_from, company, edit
from tests.support.sweeps import share


def offered(league, **options):
    return [label.partition(" · ")[0] for label in suggestions(league, "ware", **options)]


def test_a_purchase_is_one_action_and_one_undo(tower):
    before = tower["Captain"]
    card = tower.do("company buy", by="ann", item="Horse · 3 Influence", name="Captain")
    assert "Rating: 95 → 100\nInfluence: 60 → 57" in card
    assert tower["Captain"].stats()["Move"] == '10" (6" on foot)'
    tower.do("undo", by="ann")
    assert (tower["Captain"], company(tower, "Tower").influence) == (before, 60)


def test_nobody_buys_with_a_rivals_influence_or_for_a_rivals_model(tower):
    muster_army(tower, "Mordor", by="bob")
    assert "another player's" in tower.refused("company buy", by="bob", item="Torch", name="Captain").message
    refusal = tower.refused("company buy", by="bob", item="Torch", name="Captain", company="Band")
    assert "isn't in Band" in refusal.message


def test_what_the_company_cannot_afford_is_neither_offered_nor_sold(tower):
    tower.do("company influence", amount=-58, reason="Taxes")
    assert "Concealing Cloak" in offered(tower)
    assert "Horse" not in offered(tower)
    assert "That costs 3 Influence" in tower.refused("company buy", item="Horse", name="Captain").message


def test_a_hero_may_have_what_any_model_of_its_army_may_and_a_warrior_only_its_own_options(tower):
    tower.do("item drop", name="Archer", item="Bow")
    assert {"Horse", "Longbow", "Lance", "Map"} <= set(offered(tower, name="Captain"))
    assert not {"Two-handed weapon", "Shield", "Whip", "Raven"} & set(offered(tower, name="Captain"))
    assert {"Bow", "Shield", "Spear", "Torch"} <= set(offered(tower, name="Archer"))
    assert not {"Horse", "Lance", "Elf bow", "Map", "Falcon"} & set(offered(tower, name="Archer"))


@pytest.mark.parametrize("key", share(load_armies(), quick=4))
def test_every_suggestion_is_accepted_as_it_stands_with_no_objection(league, key):
    start = muster_army(league, load_armies()[key].name).campaign
    for model in (models_of(league)[0], models_of(league)[-1]):
        league.campaign = start
        for label in [
            one for one in suggestions(league, "ware", name=model.name) if "swap" not in one or "Axe" in one
        ]:
            league.campaign = start
            card = league.do("company buy", item=label, name=model.name)
            assert all("no Defence" in line for line in card.splitlines() if "⚠" in line), label
            assert company(league, "Band").influence == 60 - int(label.split()[-2])
            assert not list(violations(league.campaign))


@pytest.mark.parametrize(
    ("first", "item", "name", "objection"),
    [
        (None, "Horse", "Archer", "isn't among the options"),
        (None, "Warg", "Captain", "isn't available to any model"),
        (None, "Map", "Archer", "for a Hero only"),
        (None, "Whip", "Captain", "for Evil companies only"),
        (None, "Bow", "Captain", "bow limit is 2"),
        (None, "Raven", "Captain", "keyword Dwarf"),
        (None, "Falcon", "Archer", "the leader or a Sergeant only"),
        ("Torch", "Manacles", "Archer", "only 1 Small"),
        ("Backpack", "Company Standard", "Archer", "only 1 Large"),
        ("Falcon", "Hunting Dog", "Captain", "only one Creature"),
        ("Vagabond", "Local Scout", None, "only one Wanderer"),
    ],
)
def test_a_restriction_warns_and_does_not_block(tower, first, item, name, objection):
    if first:
        assert "⚠" not in tower.do("company buy", item=first, name=name)
    before = rating_of(tower, "Tower")
    assert objection in tower.do("company buy", item=item, name=name)
    assert rating_of(tower, "Tower") > before


def test_a_backpack_makes_room_for_four_small_pieces(tower):
    items = ["Backpack", "Torch", "Manacles", "Climbing Ropes", "Concealing Cloak", "Elvish Waybread"]
    assert ["⚠" in tower.do("company buy", item=item, name="Archer") for item in items] == [False] * 5 + [
        True
    ]


def test_with_no_name_the_player_picks_among_those_who_may_take_it(tower):
    refusal = tower.refused("company buy", item="Map")
    assert labels(refusal) == ["Captain: Leader", "First: Sergeant", "Second: Sergeant"]
    assert suggestions(tower, "buyer", item="Map · 3 Influence") == ["Captain", "First", "Second"]
    choose_from(tower, "Pick a model", "First: Sergeant", refusal)
    assert worth(tower["First"]) == 26


def test_an_option_replaces_what_its_profile_says(league):
    muster_army(league, "Dunland")
    league.do("company enlist", profile="Dunlending Warrior", name="Wulf")
    league.do("company buy", item="Bow", name="Wulf")
    names = [item.name for item in league["Wulf"].items]
    assert ("Axe" in names, "Dagger" in names, worth(league["Wulf"])) == (False, True, 8)


def test_a_second_mount_takes_the_place_of_the_first(league):
    muster_army(league, "Rohan", names="ABCDEFG")
    league.do("company buy", item="Horse", name="A")
    league.do("company buy", item="Armoured horse", name="A")
    assert worth(league["A"]) == 22 + 8


def test_a_cave_troll_is_hired_outright(league):
    muster_army(league, "Moria")
    league.do("company buy", item="Cave Troll · 15 Influence", name="Tiny")
    assert (worth(league["Tiny"]), company(league, "Band").influence) == (75, 45)


def test_a_sage_rolls_for_its_spell_and_chooses_on_a_six(tower):
    tower.do("company buy", item="Sage", name="Wise", dice="3")
    assert (tower["Wise"].rules, worth(tower["Wise"]), tower["Wise"].rank) == (
        ("Blinding Light (2+)",),
        50,
        "",
    )
    tower.do("company buy", item="Sage", name="Wiser", dice="6")
    tower.press("Call Winds", by="ann")
    assert tower["Wiser"].rules == ("Call Winds (3+)",)


def test_a_mercenary_may_be_of_another_race_and_its_shield_is_worth_five(tower):
    tower.do("company buy", item="Mercenary Fighter", name="Hired")
    choose_from(tower, "is a Man", "Hobbit")
    assert offered(tower, name="Hired") == ["Shield"]
    tower.do("company buy", item="Shield", name="Hired")
    stats = tower["Hired"].stats()
    assert (stats["Move"], stats["Defence"], worth(tower["Hired"])) == ('4"', "6", 45)


def test_a_creature_takes_no_place_on_the_roster_and_is_lost_with_its_master(tower):
    tower.do("company enlist", profile="Warrior of Minas Tirith", count=9)
    assert "⚠" not in tower.do("company buy", item="Falcon", name="Captain")
    falcon = models_of(tower, "Tower")[-1].name
    assert "15 models and 1 Creature" in tower.do("company show")
    edit(tower, "Captain", status="dead")
    assert tower[falcon].status == "dead"


def test_a_misspelt_item_buys_nothing_and_offers_the_likely_ones(tower):
    refusal = tower.refused("company buy", item="Lucky Talsman", name="Captain")
    assert labels(refusal)[0] == "Lucky Talisman · 4 Influence"


def test_a_hero_with_an_arm_wound_is_offered_no_bow_and_is_warned_of_one(tower):
    edit(tower, "Captain", conditions="Arm Wound")
    tower.do("item drop", name="Archer", item="Bow")
    assert "Longbow" not in offered(tower, name="Captain")
    assert "Arm Wound rules out Longbow" in tower.do("company buy", item="Longbow", name="Captain")


def test_passing_wargear_to_another_model_warns(tower):
    assert "can't pass it" in tower.do("item give", by="ann", name="Archer", item="Bow", to="Captain")


def test_a_hand_weapon_is_not_offered_in_exchange_for_its_own_kind(tower):
    sword, mace = (f"Hand weapon swap ({kind}) · 1 Influence" for kind in ("Sword", "Mace"))
    assert {sword, mace} & set(suggestions(tower, "ware", name="Archer")) == {mace}
    tower.do("company buy", item=mace, name="Archer")
    assert {sword, mace} & set(suggestions(tower, "ware", name="Archer")) == {sword}


def test_a_warg_is_offered_equipment_but_no_wargear_and_is_warned_of_a_mount(league):
    muster_army(league, "Warg Riders", names=["Fang", "Claw", "Rider", "Second", "Third"])
    offered = {label.partition(" · ")[0] for label in suggestions(league, "ware", name="Fang")}
    assert offered & {"Warg", "Shield", "Orc bow", "Lucky Talisman"} == {"Lucky Talisman"}
    assert "A Wild Warg can't use Warg" in league.do("company buy", item="Warg", name="Fang")


@pytest.mark.parametrize("verb", ["company buy", "item add"])
@pytest.mark.parametrize(
    ("profile", "item", "defence"),
    [
        ("Warrior of Erebor", "Heavy armour", "6"),
        ("Khazâd Guard", "Heavy armour", "7"),
        ("Vault Warden Iron Shield", "Shield", "9"),
    ],
)
def test_only_the_best_armour_and_the_best_shield_count(tower, verb, profile, item, defence):
    tower.do("company enlist", profile=profile, name="Nar", kind="hero")
    assert "only the best counts" in tower.do(verb, name="Nar", item=item)
    assert tower["Nar"].stats()["Defence"] == defence


def test_dwarf_armour_is_one_better_than_armour_and_heavy_dwarf_armour_is_two(tower):
    tower.do("company enlist", profile="Dwarf Ranger", name="Nar")
    defences = [tower["Nar"].stats()["Defence"]]
    for suit in ("Dwarf armour", "Heavy Dwarf armour"):
        tower.do("item add", name="Nar", item=suit)
        defences.append(tower["Nar"].stats()["Defence"])
    assert defences == ["5", "6", "7"]


@pytest.mark.parametrize("verb", ["company buy", "item add"])
@pytest.mark.parametrize(("name", "item"), [("Archer", "Shield"), ("Captain", "Bow")])
def test_the_card_says_why_a_shield_beside_a_bow_gives_no_defence(tower, verb, name, item):
    reason = "Shield gives no Defence to a model that carries the Bow."
    assert reason in tower.do(verb, name=name, item=item)
    assert tower[name].stats()["Defence"] == "5"
    assert reason in tower.do("roster show", name=name)
    assert reason not in tower.do(verb, name=name, item="Torch")


def test_what_was_bought_for_a_hand_entered_model_still_counts_when_it_is_passed_on(rivals):
    rivals.do("company influence", by="ann", amount=9, reason="Spoils")
    rivals.do("company buy", by="ann", item="Rallying Horn", name="Beren")
    rivals.do("item give", by="ann", name="Beren", item="Rallying Horn", to="Damrod")
    assert rating_of(rivals, "Rangers") == 90 + 5
    assert "+1 Rallying Horn = 3" in rivals.do("company reinforce", by="ann", dice="2")


def test_a_gift_to_a_hand_entered_model_is_one_line_with_its_effect(rivals):
    rivals.do("company influence", by="ann", amount=9, reason="Spoils")
    rivals.add("Ned", "hero", by="ann", points=20, defence=4)
    rivals.do("company buy", by="ann", item="Shield", name="Beren")
    card = rivals.do("item give", by="ann", name="Beren", item="Shield", to="Ned")
    assert "Ned: gains Shield · Defence 4 → 5" in card
