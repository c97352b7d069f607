import tomllib

import pytest
from pydantic import ValidationError

from rules.battle_companies.data.gains import StatGain
from rules.battle_companies.data.paths import HeroPath, load_paths, read_path_file

# The book's rows from 2 to 12. A stat is followed by its cap, or by "once".
BOOK = {
    "warrior": "Parry; Hero Slayer; Deadly Strength; Courage 5; Attacks 3, Wounds 3; Fight 6; "
    "Strength once, Defence once; Blade Master; Might 3, Will 1; Heroic Strike; Heroic Presence",
    "ranger": "Master Archer; Seasoned Archer; Expert Shot; Attacks 2, Wounds 2; Steady Aim; Shoot 3; "
    "Pinpoint Shot; Defence once; Might 3, Will 1; Heroic Accuracy; Lethal Aim",
    "general": "Battle Veteran; Inspiring Presence; Lead by Example; Rally to me!; Fight 6; Courage 6; "
    "Attacks 3, Wounds 3; Strength once, Defence once; Might 3, Will 3; Heroic Resolve/March; "
    "Master of Battle (2+)",
    "knight": "Effortless Leap; Fearsome Charge; Horse Lord; Courage 5; Expert Rider; Fight 6; "
    "Attacks 3, Wounds 3; Strength once, Defence once; Might 3, Will 1; Devastating Charge; Skillful Rider",
    "scout": "Merge into Shadow; Fell Sight; Courage 5; Throwing Daggers; Poisoned Blades; Fight 6, Shoot 3; "
    "Attacks 2, Wounds 2; Strength once, Defence once; Might 3, Will 1; Heroic Defence; Master of Terrain",
    "adventurer": "Wilderness Experience; Master of Ambush; Fearless; Fight 5; Stalk Unseen; "
    "Attacks 2, Wounds 3; Courage 6; Strength once, Defence once; Might 3, Will 1; Master of Terrain; "
    "Hardy Warrior",
    "sorcerer": "Master of Magic; Instill Fear; Wounds 3; Resistant to Magic; Heroic Channelling; "
    "Immobilise/Transfix; Might 1, Will 4; Command/Compel; Courage 5; Wise Advice; Staff of Power",
    "beast": "Harbinger of Evil; Fell Sight; Courage 5; Fight 5; Terror; Attacks 3, Wounds 3; "
    "Strength once, Defence once; Bestial Charge; Might 3, Will 1; Heroic Strength; Master of Terrain",
}


def describe(gain):
    if isinstance(gain, StatGain):
        return f"{gain.stat} {'once' if gain.once else gain.cap}"
    return gain.name


@pytest.mark.parametrize("key", BOOK)
def test_every_row_of_a_path_is_the_books(key):
    path = load_paths()[key]
    rows = [", ".join(map(describe, path.find_row(roll).options)) for roll in range(2, 13)]
    assert rows == BOOK[key].split("; ")
    assert path.key == key


def test_five_paths_are_closed_to_some_heroes():
    assert {key: path.requires.model_dump(exclude_defaults=True) for key, path in load_paths().items()} == {
        "warrior": {},
        "ranger": {"needs": ("missile-weapon",)},
        "general": {},
        "knight": {"needs": ("mount",)},
        "scout": {"forbids": ("mount", "heavy-armour")},
        "adventurer": {},
        "sorcerer": {"most_in_company": 1},
        "beast": {"keywords": ("warg", "bat", "spider"), "exclusive": True},
    }


def test_a_sorcerer_joins_with_a_will_point_and_the_spell_that_a_seven_improves():
    sorcerer = load_paths()["sorcerer"]
    will, spell = sorcerer.on_joining
    assert will.stat == "Will"
    assert spell == sorcerer.find_row(7).gives
    assert [sorcerer.find_row(roll).gives.casting for roll in (3, 7, 9)] == [(5, 4), (5, 4, 3), (5, 4)]


def test_a_battle_veteran_earns_influence_and_a_rally_can_be_taken_twice():
    general = load_paths()["general"]
    assert general.find_row(2).gives.influence_after_game == 1
    assert [general.find_row(roll).gives.levels for roll in (2, 5)] == [1, 2]


def test_a_row_is_named_after_its_options():
    assert [load_paths()["warrior"].find_row(roll).name for roll in (2, 6)] == ["Parry", "Attacks or Wounds"]


@pytest.mark.parametrize(
    ("key", "old", "new", "message"),
    [
        ("warrior", "roll = 12", "roll = 11", "a roll of 11 has a row already"),
        ("warrior", '    { kind = "stat", stat = "Will", cap = 1 },\n', "", "two or more"),
        ("warrior", 'stat = "Fight"', 'stat = "Luck"', "Input should be 'Move'"),
        ("sorcerer", "casting = [5, 4, 3] },", "casting = [5] },", "written the same both times"),
        ("knight", 'needs = ["mount"]', 'needs = ["mount"], forbids = ["mount"]', "need and forbid"),
        ("knight", 'needs = ["mount"]', "exclusive = true", "needs the keywords"),
    ],
)
def test_a_path_that_was_edited_wrongly_is_refused(key, old, new, message):
    with pytest.raises(ValidationError, match=message):
        HeroPath.model_validate(tomllib.loads(read_path_file(key).replace(old, new)))
