"""Battle Honours, ploys and Strategic Assets: the tables that list them, and what each one does.

The bot ships the Combat honours. A group imports the rest as tables with one of these uses.
"""

from collections.abc import Collection, Iterable

from rules import library
from rules.controls import Pick
from rules.names import MAX_NAME, fold
from rules.play import Play
from rules.tables import Table

HONOUR, PLOY, ASSET = TABLE_KINDS = ("battle-honours", "ploys", "strategic-assets")

_MOST_PICKS = 75  # three menus


def find_effect(tables: Iterable[Table], kind: str, name: str) -> str:
    """Return what an ability does, or nothing if no table says. A group's own table wins over the book's."""
    own_first = sorted(
        (table for table in tables if table.kind == kind), key=lambda table: not table.homebrew
    )
    rows = (table.named(name) for table in own_first)
    return next((row.effect for row in rows if row and row.effect), "")


def describe_all(play: Play, kind: str, names: Iterable[str]) -> str:
    effects = {name: find_effect(library.tables(play).values(), kind, name) for name in names}
    return "; ".join(f"{name} ({effect.rstrip('.')})" if effect else name for name, effect in effects.items())


def list_picks(play: Play, kind: str, held: Collection[str] = ()) -> tuple[Pick, ...]:
    """List the abilities of a kind that could be taken, each with what it does."""
    taken = {fold(name) for name in held}
    rows = {row.name: row for table in library.of_kind(play, kind) for row in table.rows if not row.then}
    picks = [
        Pick(label=f"{name}: {row.effect}" if row.effect else name, value=name)
        for name, row in rows.items()
        if fold(name) not in taken and len(name) <= MAX_NAME
    ]
    return tuple(picks[:_MOST_PICKS])
