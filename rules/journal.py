"""The journal's entries: who did what and when, every die, and just what changed."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, get_args

from rules.frozen import Frozen
from rules.records import Record
from rules.report import Report

# What the log can be filtered by. The store indexes them by position, so new ones go at the end.
Kind = Literal[
    "injury", "loot", "scenario", "roster", "item", "company", "choice", "roll", "undo", "campaign"
]
KINDS: tuple[Kind, ...] = get_args(Kind)


class Change(Frozen):
    """The fields of one record that an action changed. `before` is None if made, `after` if removed."""

    id: int
    tag: str
    before: dict[str, Any] | None
    after: dict[str, Any] | None
    # Done on the way, like the scenario that a first casualty starts. Later actions may have come to
    # rely on it, so undo takes it back only when there are none.
    incidental: bool = False


def change_between(before: Record | None, after: Record | None, *, incidental: bool) -> Change | None:
    record = after or before
    if record is None or before == after:
        return None
    changed = None
    if before and after:
        changed = {key for key, value in after.__dict__.items() if before.__dict__[key] != value}
    old, new = (side and side.model_dump(mode="json", include=changed) for side in (before, after))
    return Change(id=record.id, tag=record.tag, before=old, after=new, incidental=incidental)


class Entry(Frozen):
    number: int
    at: datetime
    actor: int
    actor_name: str
    verb: str
    report: Report
    changes: tuple[Change, ...] = ()
    subjects: tuple[int, ...] = ()  # the ids of the records that it changed or was about
    kinds: tuple[Kind, ...] = ()
    undoable: bool = True
    undoes: int | None = None
    secret: bool = False  # its report says only that; the caller is shown more

    @property
    def frees_something(self) -> bool:
        """Whether it freed a name, by removing or renaming a record. Any later action may have taken that."""
        return any(
            c.before and (c.after is None or "name" in c.after) and "name" in c.before for c in self.changes
        )


@dataclass(frozen=True)
class Query:
    """The entries that an action needs to see, newest first."""

    number: int | None = None
    subjects: tuple[int, ...] = ()  # about all of these
    kind: Kind | None = None
    upto: int | None = None
    # For undo: the newest entry that stands and can be undone (of that `number`, or by that `actor`), and
    # the later ones that stand and may be in its way. The total counts it and all that stand after it.
    undoing: bool = False
    actor: int | None = None
    offset: int = 0
    limit: int | None = None


@dataclass(frozen=True)
class History:
    """The answer to a query."""

    entries: tuple[Entry, ...] = ()
    total: int = 0  # how many match, on all pages
    undone: frozenset[int] = frozenset()  # the numbers, among `entries`, of those taken back
