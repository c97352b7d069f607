import pytest

from rules.battle_companies.data.armies import load_armies
from rules.battle_companies.roster.rating import worth
from rules.names import slug
from tests.support.progression import add_model, labels, roll_for

_ROHAN = [
    "Warrior of Rohan + shield > Rohan Royal Guard + shield",
    "Warrior of Rohan + throwing spears + shield > Rider of Rohan + throwing spears + shield",
    "Warrior of Rohan + bow > Rider of Rohan",
]
_DOL_AMROTH = [
    "Man-at-arms of Dol Amroth > Knight of Dol Amroth",
    "Knight of Dol Amroth > Knight of Dol Amroth + armoured horse",
]
_TRACKER, _KNIGHT = "Mordor Orc + Orc bow > Orc Tracker", "Black Númenórean > Morgul Knight"
_DWARF_RANGER = "Dwarf Warrior + Dwarf bow > Dwarf Ranger + Dwarf longbow"
# The book's advancements. Where there is a choice of weapon, one of the choices is given.
BOOK = {
    "minas-tirith": [
        "Warrior of Minas Tirith + shield > Knight of Minas Tirith + shield",
        "Warrior of Minas Tirith + spear + shield > Citadel Guard + spear",
        "Warrior of Minas Tirith + bow > Ranger of Gondor",
    ],
    "osgiliath": [
        f"Warrior of Minas Tirith + {gear} > Osgiliath Veteran + {gear}"
        for gear in ("shield", "spear + shield", "bow")
    ],
    "fiefdoms": _DOL_AMROTH,
    "rohan": [*_ROHAN, "Rider of Rohan > Rohan Outrider + horse"],
    "men-of-the-west": [*_ROHAN, *_DOL_AMROTH, "Warrior of Minas Tirith > Knight of Minas Tirith + shield"],
    "lake-town": [
        "Lake-town Militia + shield > Lake-town Guard",
        "Lake-town Militia + spear > Lake-town Guard + spear",
        "Lake-town Militia + bow > Lake-town Guard + bow",
    ],
    "erebor-and-dale": ["Warrior of Erebor > Grim Hammer"],
    "lothlorien": [
        "Wood Elf Warrior > Galadhrim Warrior",
        "Wood Elf Warrior + Wood Elf spear > Galadhrim Warrior + spear + shield",
        "Wood Elf Warrior + Elf bow > Galadhrim Warrior + Elf bow",
        "Galadhrim Warrior > Galadhrim Knight + shield",
        "Galadhrim Warrior + Elf bow > Galadhrim Knight + Elf bow",
        "Galadhrim Warrior + spear + shield > Guard of the Galadhrim Court",
    ],
    "halls-of-thranduil": [
        "Mirkwood Elf + shield > Palace Guard + shield",
        "Mirkwood Elf + Elven-made glaive > Palace Guard + spear",
        "Mirkwood Elf + Elf bow > Mirkwood Ranger",
    ],
    "durins-folk": [
        "Dwarf Warrior + shield > Khazâd Guard",
        "Dwarf Warrior + two-handed axe > Khazâd Guard",
        _DWARF_RANGER,
    ],
    "moria-expedition": [
        "Dwarf Warrior + shield > Iron Guard",
        "Dwarf Warrior + two-handed axe > Iron Guard",
        _DWARF_RANGER,
        "Dwarf Ranger + throwing axes > Moria Expeditionary + throwing axes",
    ],
    "the-shire": ["Hobbit Militia > Battlin' Brandybuck", "Hobbit Archer > Tookish Hunter"],
    "mordor": [
        "Mordor Orc + shield > Morannon Orc + shield",
        "Mordor Orc + spear > Morannon Orc + spear",
        "Mordor Orc + two-handed weapon > Warg Rider",
        _TRACKER,
        "Mordor Uruk-hai > Black Guard of Barad-dûr",
        _KNIGHT,
    ],
    "cirith-ungol": [_TRACKER],
    "minas-morgul": [_TRACKER, _KNIGHT],
    "isengard": [
        "Uruk-hai Scout + shield > Uruk-hai Warrior + shield",
        "Uruk-hai Scout > Uruk-hai Warrior + pike",
        "Uruk-hai Scout + Uruk-hai bow > Uruk-hai Warrior + crossbow",
    ],
    "warg-riders": ["Wild Warg > Warg Rider + shield"],
    "dunland": ["Wildman of Dunland > Dunlending Warrior + shield"],
    "moria": [
        "Moria Goblin + shield > Moria Blackshield",
        "Moria Goblin + spear > Moria Blackshield + spear",
        "Moria Goblin + Orc bow > Moria Goblin Prowler",
    ],
    "goblin-town": ["Goblin Warrior > Goblin Mercenary"],
    "angmar": ["Angmar Orc + two-handed weapon > Angmar Warg Rider", "Angmar Orc + Orc bow > Orc Tracker"],
    "dol-guldur": [
        "Hunter Orc + Orc bow > Hunter Orc + Fell Warg + Orc bow",
        "Fell Warg > Hunter Orc + Fell Warg",
    ],
    "harad": [
        "Haradrim Warrior + poisoned bow > Haradrim Raider + poisoned bow",
        "Haradrim Warrior + spear > Haradrim Raider + war spear",
        "Serpent Guard > Serpent Rider",
    ],
    "karna": [
        "Haradrim Warrior + poisoned bow > Warrior of Kârna + poisoned bow",
        "Haradrim Warrior + spear > Warrior of Kârna + spear",
        "Warrior of Kârna + poisoned bow > Watcher of Kârna + poisoned bow",
        "Warrior of Kârna + spear > Watcher of Kârna + twin blades",
    ],
    "far-harad": [
        "Mahûd Warrior > Mahûd Raider",
        "Mahûd Warrior + blowpipe > Mahûd Raider + blowpipe",
        "Mahûd Warrior + spear > Mahûd Raider + war spear",
    ],
    "corsairs-of-umbar": ["Corsair of Umbar + bow > Corsair Arbalester"],
    "the-easterlings": [
        "Easterling Warrior + shield > Black Dragon Warrior + shield",
        "Easterling Kataphrakt > Black Dragon Kataphrakt",
    ],
    "khand": ["Khandish Warrior + bow > Khandish Horseman + bow"],
}


@pytest.mark.parametrize("army", load_armies())
def test_every_advancement_of_every_army_gives_what_the_book_says(league, army):
    assert len(BOOK.get(army, ())) == len(load_armies()[army].advancements)
    for number, line in enumerate(BOOK.get(army, ())):
        before, (profile, *gear) = (side.split(" + ") for side in line.split(" > "))
        name = f"Warrior {number}"
        add_model(league, name, army, *map(slug, before), kind="warrior")
        roll_for(league, name, 4)
        if army in ("warg-riders", "dunland"):
            league.press("with Shield", by="ann")
        after = league[name]
        carried = {slug(item.name) for item in after.items}
        assert (after.profile, after.owed) == (profile, ())
        assert set(map(slug, gear)) <= carried, line
        assert set(after.list_options()) <= set(map(slug, gear)), line


def test_promotions_chain_and_keep_equipment_until_none_is_left(league):
    add_model(league, "Hama", "rohan", "warrior-of-rohan", "bow", kind="warrior")
    league.do("item add", name="Hama", item="Healing Herbs")
    assert roll_for(league, "Hama", 5).startswith("Hama is promoted to Rider of Rohan")
    roll_for(league, "Hama", 4)
    assert "no advancement" in roll_for(league, "Hama", 4)
    hama = league["Hama"]
    assert (hama.profile, hama.items[-1].name, hama.owed) == ("Rohan Outrider", "Healing Herbs", ())


def test_a_choice_of_weapon_waits_and_is_offered_again(league):
    add_model(league, "Wulf", "dunland", "wildman-of-dunland", kind="warrior")
    roll_for(league, "Wulf", 4)
    offered = labels(league.report)
    assert len(offered) == 4
    assert labels(league.refused("roster advance", by="ann", name="Wulf")) == offered
    league.do("roster advance", by="ann", name="Wulf", value="dunlending warrior with bow")
    assert league["Wulf"].list_options() == ["bow"]


def test_a_new_hero_has_one_fate_and_its_armys_free_rule_for_no_more_points(league):
    before = add_model(league, "Hama", "rohan", "warrior-of-rohan", "shield", kind="warrior")
    assert "has Horse Lord" in roll_for(league, "Hama", 6)
    assert (league["Hama"].fate, worth(league["Hama"]) - worth(before)) == (1, 5)
    assert "Horse Lord" in league.do("roster show", name="Hama")


def test_a_warrior_keeps_its_figures_when_its_army_is_rewritten_without_its_profile(league):
    league.do("table export", table="Rohan")
    text = league.report.download.text
    profile = (
        '[[profiles]]\nname = "Ford Warden"\npoints = 11\nstats = { move = 6, fight = 5, shoot = 4, '
        "strength = 3, defence = 4, attacks = 1, wounds = 1, courage = 3 }\n"
    )
    league.do("table import", content=text + profile)
    add_model(league, "Hama", "rohan", "ford-warden", kind="warrior")
    league.do("table import", content=text)
    assert "no advancement" in roll_for(league, "Hama", 4)
    assert (league["Hama"].stats()["Fight"], worth(league["Hama"])) == ("5", 11)
