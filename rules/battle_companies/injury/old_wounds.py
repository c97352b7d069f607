"""The roll for an Old Battle Wound, which can keep a Hero out of a scenario."""

from rules.battle_companies.events import Tally
from rules.battle_companies.roster.model import Fighter
from rules.dice import D6
from rules.fold import Book
from rules.roller import Roller


def roll_old_wound(roller: Roller, hero: Fighter) -> int:
    purpose = f"{hero.name}'s Old Battle Wound"
    return roller.roll(D6, purpose, result=lambda n: "misses the game" if n == 1 else "fit")


def is_kept_out(book: Book, hero: Fighter, scenario: int, tally: Tally) -> bool:
    """Roll for any Old Battle Wound that was reported after a scenario's start, unless the Hero fought there.

    Its Herbs and the scenario's end both ask, so the answer stays on its sheet.
    """
    missed = hero.conditions.count("Old Battle Wound") - len(tally.old_wound_rolls)
    if missed <= 0 or tally.shows_fighting or tally.counted_in:
        return False
    if hero.kept_out and hero.kept_out[0] == scenario:
        return hero.kept_out[1]
    with book.roller(hero, f"old wounds in {scenario}", on_any_table=True) as roller:
        rolls = [roll_old_wound(roller, hero) for _ in range(missed)]
    book.put(hero.but(kept_out=(scenario, 1 in rolls)))
    return 1 in rolls
