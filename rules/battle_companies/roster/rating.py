"""What a model and a company are worth, and the weaker company's bonus."""

from collections.abc import Iterable

from rules.battle_companies.roster.model import Fighter

# Might, Will and Fate are counted from the profile. The book puts no price on Move or Shoot.
_INCREASES = {"Fight": 5, "Strength": 5, "Defence": 5, "Courage": 5, "Attacks": 10, "Wounds": 10}


def worth(fighter: Fighter) -> int:
    points = fighter.points or 0
    if not fighter.is_hero:
        return points
    heroic = fighter.might + fighter.will + fighter.fate
    increases = sum(_INCREASES.get(stat, 0) for stat in fighter.increases)
    return points + 5 * heroic + increases + 5 * len(fighter.special_rules)


def rating(fighters: Iterable[Fighter]) -> int:
    """A company's rating between games: those who will miss the next one don't count."""
    return sum(worth(fighter) for fighter in fighters if fighter.status == "ready")


def against_the_odds(own: int | None, other: int | None) -> int:
    """How many re-rolls a company has in the game, and how much more Influence after it."""
    if own is None or other is None:
        return 0
    return min(max(other - own, 0) // 15, 10)
