"""Announcing a level, and the button that adds or takes back the gains of levels that were edited."""

from collections.abc import Iterator

from rules.acolyte.events import Gains
from rules.acolyte.progression.advance import offer_advances
from rules.acolyte.progression.levels import (
    FOLLOWERS,
    OWED,
    RANKS,
    STAT_GAINS,
    gains_at,
    gains_between,
)
from rules.acolyte.roster.model import Operative
from rules.actions import action
from rules.ledger import Edit
from rules.lookup import model_named
from rules.play import Play
from rules.refusal import Refusal
from rules.report import Step, fact, warning
from rules.rights import require_player


def describe_levels(operative: Operative, since: int, reached: int) -> Iterator[Step]:
    for level in range(since + 1, reached + 1):
        rank = f", {RANKS[level]}" if operative.kind == "acolyte" and level in RANKS else ""
        gains = "; ".join(_describe_gain(operative, gain) for gain in gains_at(operative.kind, level))
        yield fact(f"{operative.name} reaches level {level}{rank}", gains)


def _describe_gain(operative: Operative, gain: str) -> str:
    if gain in OWED:
        return f"{gain}, to be settled"
    return (
        f"{gain} (that stat isn't entered, so note it yourself)" if is_unrecorded(operative, gain) else gain
    )


def is_unrecorded(operative: Operative, gain: str) -> bool:
    """Tell whether a gain is to a stat that nobody has entered, so that the sheet can't show it."""
    return gain in STAT_GAINS and gain != FOLLOWERS and getattr(operative, STAT_GAINS[gain][0]) is None


@action("roster levels")
def take_levels(play: Play, *, name: int, since: int, level: int) -> None:
    """Add or take back the gains of the levels between `since` and `level`, which an edit leaves alone."""
    operative = model_named(play, Operative, name)
    require_player(play, operative)
    edits = (edit for edit in play.campaign.ledger.newest_first(Edit) if _passes(edit, name, since, level))
    edit = next(edits, None) if operative.level == level and operative.status != "dead" else None
    if edit is None:
        raise Refusal(f"{operative.name} has changed since then. /roster edit sets anything by hand.")
    for gain in gains_between(operative.kind, level, since):
        if gain in OWED and gain not in operative.owed:
            play.say(
                warning(f"{operative.name}'s {gain} is already settled. It stays, and won't be owed twice.")
            )
        else:
            play.say(fact("Taken back with its level", gain))
    play.say(*describe_levels(operative, since, level))
    play.put(play.record(Gains, model=name).but(moment=edit.moment))
    play.book()
    if level < since:
        play.result(f"{operative.name} gives back the gains above level {level}")
    else:
        offer_advances(play, model_named(play, Operative, name))
        play.result(f"{operative.name} takes the gains up to level {level}", "good")


def _passes(edit: Edit, name: int, since: int, level: int) -> bool:
    """Tell whether an edit took an operative from one level to the other."""
    sides = ((change.before or {}, change.after or {}) for change in edit.changes if change.id == name)
    return any((before.get("level"), after.get("level")) == (since, level) for before, after in sides)
