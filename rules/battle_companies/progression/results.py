"""What each progression roll did to a sheet, so that it can be taken back with the XP that earned it.

A result that was taken back is kept. If the XP is earned again the same result returns, so nobody can fish
for a better roll.
"""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from rules.battle_companies.roster.model import STATS, Fighter, Owed, RollResult
from rules.play import Play
from rules.report import warning

ROLL = Owed(kind="roll")
_RESULTS_KEPT = 5  # A correction takes back the latest rolls, and hardly ever more than two.
_TRACKED = {
    *(stat.lower() for stat in STATS),
    *("kind", "profile", "points", "book_profile", "own_profile", "own_gear", "items", "purchases"),
    *("increases", "special_rules", "innate_rules", "owed"),
}


def remove_owed(fighter: Fighter, owed: Owed) -> Fighter:
    left = list(fighter.owed)
    left.remove(owed)
    return fighter.but(owed=left)


def record_result(before: Fighter, after: Fighter, due: Owed) -> Fighter:
    """The model after it has settled something that it was owed, with a record of what that changed."""
    results = list(before.results)
    if due == ROLL:
        results.append(_compare(remove_owed(before, ROLL), after))
        return after.but(results=results[-_RESULTS_KEPT:])
    written = due.model_dump(mode="json")
    for index, result in reversed(list(enumerate(results))):
        if written in result.after.get("owed", ()):
            unrolled = _change(before, result.after, result.before)
            results[index] = _compare(unrolled, after) if unrolled else RollResult(stays=True)
            break
    return after.but(results=results)


def record_gain(fighter: Fighter, gain: str) -> Fighter:
    """The model with the words for its latest roll's result in its last outing, for its story."""
    if not (gain and fighter.last_outing):
        return fighter
    return fighter.but(
        results=(*fighter.results[:-1], fighter.results[-1].but(gain=gain)),
        last_outing=fighter.last_outing.but(gains=(*fighter.last_outing.gains, gain)),
    )


def _forget_gain(fighter: Fighter, gain: str) -> Fighter:
    outing = next((each for each in reversed(fighter.outings) if gain in each.gains), None)
    if outing is None:
        return fighter
    return fighter.with_outing(outing, outing.but(gains=_subtract(list(outing.gains), [gain])))


def withdraw_roll(play: Play, fighter: Fighter) -> Fighter:
    """The model without its latest progression roll, whose XP it turns out not to have earned."""
    if ROLL in fighter.owed:
        return remove_owed(fighter, ROLL)
    result = fighter.results[-1] if fighter.results else _guess_result(fighter)
    unrolled = None if result.stays else _change(fighter, result.after, result.before)
    if unrolled is None:
        result = RollResult(stays=True)
        play.say(
            warning(f"That XP had earned {fighter.name} a roll. /roster edit takes back anything it gave.")
        )
    else:
        fighter = _forget_gain(unrolled, result.gain)
    return fighter.but(results=fighter.results[:-1], withdrawn=(*fighter.withdrawn, result))


def earn_roll(play: Play, fighter: Fighter) -> Fighter:
    """The model with one more progression roll, or with the result that was last taken back from it."""
    if not fighter.withdrawn:
        return fighter.but(owed=(*fighter.owed, ROLL))
    result, fighter = fighter.withdrawn[-1], fighter.but(withdrawn=fighter.withdrawn[:-1])
    restored = _change(fighter, result.before, result.after)
    if restored is None:
        return fighter.but(owed=(*fighter.owed, ROLL))
    return record_gain(restored.but(results=(*fighter.results, result)[-_RESULTS_KEPT:]), result.gain)


def _guess_result(fighter: Fighter) -> RollResult:
    """Stand in for the record of a roll that was made before such records were kept."""
    if fighter.last_outing and fighter.last_outing.made_hero:
        rules = (*fighter.innate_rules, *fighter.special_rules)
        warrior = fighter.but(
            kind="warrior", fate=max(fighter.fate - 1, 0), special_rules=rules, innate_rules=()
        )
        return _compare(warrior, fighter)
    if fighter.owed:
        return _compare(fighter.but(owed=fighter.owed[:-1]), fighter)
    return RollResult(stays=True)


def _compare(before: Fighter, after: Fighter) -> RollResult:
    old, new = (side.model_dump(mode="json", include=_TRACKED) for side in (before, after))
    lost, gained = {}, {}
    for field in old:
        if old[field] == new[field]:
            continue
        if isinstance(old[field], list):
            lost[field], gained[field] = _subtract(old[field], new[field]), _subtract(new[field], old[field])
        else:
            lost[field], gained[field] = old[field], new[field]
    return RollResult(before=lost, after=gained)


def _subtract(entries: list[Any], others: list[Any]) -> list[Any]:
    left = list(entries)
    for entry in others:
        if entry in left:
            left.remove(entry)
    return left


def _change(fighter: Fighter, old: Mapping[str, Any], new: Mapping[str, Any]) -> Fighter | None:
    """The model with one side of a result in place of the other, or None if it no longer has that side."""
    now = fighter.model_dump(mode="json", include=_TRACKED)
    changes = {}
    for field in _TRACKED.intersection(old, new):
        held = now[field]
        if isinstance(held, list) and isinstance(old[field], list) and isinstance(new[field], list):
            if _subtract(old[field], held):
                return None
            changes[field] = [*_subtract(held, old[field]), *new[field]]
        elif held == old[field]:
            changes[field] = new[field]
        else:
            return None
    try:
        changed = fighter.but(**changes)
    except ValidationError:  # The record is from a campaign file that was edited by hand.
        return None
    if changed.kind == fighter.kind:
        return changed
    outing = changed.last_outing and changed.last_outing.but(made_hero=changed.is_hero)
    return changed.but(rank="", last_outing=outing)
