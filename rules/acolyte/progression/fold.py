"""XP for a scenario, the levels that it brings, and settling what those owe."""

from math import ceil

from rules.acolyte.events import Advance
from rules.acolyte.progression.levels import level_at, with_gains_since, with_settled, without_gain
from rules.acolyte.roster.model import Down, Operative
from rules.acolyte.scenario.muster import MULTIPLIERS
from rules.acolyte.scenario.state import Difficulty, Result
from rules.fold import Book

FOLLOWER_XP = 2  # for surviving; 1 less for one that went down


def unhurt_xp(kind: str, result: Result, difficulty: Difficulty) -> int:
    """Return what a scenario gives an operative who didn't go down."""
    if kind == "acolyte":
        return result.slain_dv + ceil(result.vp * MULTIPLIERS[difficulty])
    return FOLLOWER_XP + result.follower_xp


def survivors_xp(kind: str, unhurt: int, down: Down | None) -> int:
    if down is None:
        return unhurt
    if down.xp_share == "none":
        return 0
    if kind == "acolyte":
        return ceil(unhurt / 2) if down.xp_share == "half" else unhurt
    return 1 if down.xp_share == "half" else unhurt - 1


def with_xp(operative: Operative, xp: int) -> Operative:
    """Add a scenario's XP, and every level that the total reaches, with its gains."""
    level = max(operative.level, level_at(operative.kind, operative.xp + xp))
    return with_gains_since(operative.level, operative.but(xp=operative.xp + xp, level=level))


def apply_advance(book: Book, advance: Advance) -> Advance:
    """An advance is a choice and not a deed, so it holds even if the operative proves to be slain by then."""
    operative, settled = book.campaign.get(Operative, advance.model), advance.settled
    if operative and settled.owed in (*operative.owed, *operative.hidden.get("owed", ())):
        book.put(
            operative.even_if_slain(lambda held: with_settled(without_gain(held, settled.owed), settled))
        )
        return advance
    if operative:
        book.put(operative.but(settled_early=(*operative.settled_early, settled)))
    return advance.but(unused=True)
