"""A prepared chapter's enemy, read from what a Campaign Master types, and written back the same way."""

import re
from collections import Counter
from collections.abc import Sequence

from rules import library
from rules.acolyte.scenario.enemy.bestiary import dv_of
from rules.acolyte.scenario.state import Enemy
from rules.names import clean_name, near, quoted, slug, tidy
from rules.parsing import joined, split_list
from rules.play import Play
from rules.refusal import Refusal
from rules.tables import Table

MAX_ENEMIES = 50

# "4 Cultist Fighters", "Cultist Fighter x4" or "2x Spawn (3 DV)". The DV is that of each one.
_ENTRY = re.compile(
    r"(?:(?P<count>[0-9]{1,4})(?: ?[x×] | ?× ?| ))?(?P<name>.+?)(?: [x×] ?(?P<times>[0-9]{1,4}))?"
    r"(?:[ :,]+\(?(?:(?P<dv>[0-9]{1,2}) ?dv|dv ?(?P<dv_after>[0-9]{1,2}))(?: each)?\)?)?",
    re.IGNORECASE,
)


def read_enemy(play: Play, typed: str, usual_faction: str | None) -> tuple[str | None, list[Enemy]]:
    """Return the key of a faction that was named, and the operatives that were listed.

    The text is a faction, a list of operatives, or a faction and then a list.
    """
    factions = library.of_kind(play, "faction")
    if whole := library.find_table(typed, factions):
        return whole.key, []
    entries = [tidy(entry).lstrip("-*• ") for entry in split_list(typed)]
    named = library.find_table(entries[0], factions) if entries else None
    if named:
        del entries[0]
    key = named.key if named else usual_faction
    likeliest_first = sorted(factions, key=lambda faction: faction.key != key)
    force: list[Enemy] = []
    for entry in entries:
        enemy, count = _read_entry(entry, likeliest_first)
        if not 0 < count <= MAX_ENEMIES - len(force):
            raise Refusal(f"A prepared force has 1 to {MAX_ENEMIES} operatives. Check {quoted(entry)}.")
        force += [enemy] * count
    return (named.key if named else None), force


def _read_entry(entry: str, factions: Sequence[Table]) -> tuple[Enemy, int]:
    rows = [row for faction in factions for row in faction.rows]
    found = _ENTRY.fullmatch(entry)
    if found is None:
        raise Refusal("An enemy's name can't be empty.")
    name, count = found["name"], int(found["count"] or found["times"] or 1)
    row = next((row for row in rows if slug(name) in (slug(row.name), f"{slug(row.name)}s")), None)
    if dv := found["dv"] or found["dv_after"]:
        return Enemy(name=row.name if row else clean_name(name, "An enemy's name"), dv=int(dv)), count
    if row:
        return Enemy(name=row.name, dv=dv_of(row)), count
    likely = near(name, [*(row.name for row in rows), *(faction.title for faction in factions)], limit=1)
    hint = f" Did you mean {likely[0]}?" if likely else ""
    raise Refusal(
        f"No faction or enemy is called {quoted(name)}.{hint} "
        "Give one of your own its DV, like “Magus Orlo 5 DV”."
    )


def write_enemy(play: Play, faction: str | None, force: Sequence[Enemy]) -> str:
    """Write an enemy as text that `read_enemy` reads back the same."""
    table = library.tables(play).get(faction or "")
    entries = [f"{count} × {enemy.name} ({enemy.dv} DV)" for enemy, count in Counter(force).items()]
    return joined([table.title, *entries] if table else entries)
