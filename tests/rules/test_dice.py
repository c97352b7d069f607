from collections import Counter

import pytest

from rules.dice import D6, Die, EnteredDice, RandomDice
from rules.refusal import Refusal


def entered(text, notation):
    return EnteredDice(text, RandomDice(1)).roll(Die.parse(notation), "the test")[-1]


@pytest.mark.parametrize(
    ("text", "notation", "total"),
    [
        ("7", "2D6", 7),
        ("3+4", "2D6", 7),
        (" 3 + 4 ", "2D6", 7),
        ("56", "D66", 56),
        ("5+6", "D66", 56),
        ("0", "D10", 10),
        ("0+0", "2D10", 20),
        ("00", "D100", 100),
        ("３", "D3", 3),
    ],
)
def test_an_entry_is_the_total_or_the_faces(text, notation, total):
    roll = entered(text, notation)
    assert (roll.total, roll.entered) == (total, True)


@pytest.mark.parametrize(
    ("text", "notation"),
    [
        *[(text, "D6") for text in ("0", "7", "x", "-1", "1.5", "3+3", "9" * 5000)],
        *[(text, "2D6") for text in ("1", "13", "7+1", "1+1+1", "3+")],
        *[(text, "D66") for text in ("17", "6", "70", "111")],
        ("4", "D3"),
        ("0", "2D10"),
    ],
)
def test_an_impossible_entry_is_refused_with_a_hint(text, notation):
    with pytest.raises(Refusal, match=f"can't be the {notation} for the test.* Enter "):
        entered(text, notation)


@pytest.mark.parametrize("text", ["1 2", "1,2", "1, 2", " 1;2 "])
def test_the_bot_rolls_on_when_the_entries_run_out(text):
    dice = EnteredDice(text, RandomDice(1))
    rolls = [dice.roll(D6, "a test")[-1] for _ in range(3)]
    assert [roll.total for roll in rolls[:2]] == [1, 2]
    assert [roll.entered for roll in rolls] == [True, True, False]


def test_every_face_and_pick_comes_up_about_as_often_as_it_should():
    dice = RandomDice(1)
    faces = Counter(dice.roll(D6, "a test")[-1].total for _ in range(6000))
    picks = Counter(dice.pick([1, 0, 3]) for _ in range(4000))
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert all(900 < count < 1100 for count in faces.values())
    assert sorted(picks) == [0, 2]
    assert 900 < picks[0] < 1100
