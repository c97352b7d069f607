"""Tables that lead to tables: every chain must end, and soon enough."""

from collections.abc import Mapping

from rules.dice import Die
from rules.tables import HOMEBREW_KEY, MAX_DEPTH, Row, Table


class _Broken(Exception):
    pass


def broken_chain(tables: Mapping[str, Table]) -> str | None:
    """Describe the first loop, missing table or chain that is too long, or return None if there is none.

    `tables` has a homebrew table that stands in for a built-in one under both of their keys.
    """
    depths: dict[str, int] = {}

    def depth(table: Table, path: list[tuple[Table, Row]]) -> int:
        passed = [earlier.key for earlier, _ in path]
        if table.key in passed:
            loop = _route(path[passed.index(table.key) :])
            raise _Broken(f"the tables roll on each other in a loop: {loop} → {table.label}")
        if len(path) + depths.get(table.key, 0) > MAX_DEPTH:
            raise _Broken(f"tables nest more than {MAX_DEPTH} deep, from {_route(path[:1])}")
        if table.key not in depths:
            deepest = 0
            totals = Die.parse(table.die).totals
            if all(
                row.then == table.key for row in table.rows if row.high >= totals[0] and row.low <= totals[-1]
            ):
                raise _Broken(f"every row of {table.label} rolls again")
            for key, row in {row.then: row for row in reversed(table.rows) if row.then}.items():
                if key == table.key:  # rolling again ends, since some other row doesn't
                    continue
                if key in tables:
                    deepest = max(deepest, 1 + depth(tables[key], [*path, (table, row)]))
                elif key.startswith(HOMEBREW_KEY):  # any other is another game's
                    raise _Broken(f"{_route([(table, row)])} rolls on a table that isn't there")
            depths[table.key] = deepest
        return depths[table.key]

    try:
        for table in sorted(tables.values(), key=lambda table: not table.homebrew):
            depth(table, [])
    except _Broken as broken:
        return str(broken)
    return None


def _route(path: list[tuple[Table, Row]]) -> str:
    return " → ".join(f"{table.label} row {row.span}" for table, row in path)
