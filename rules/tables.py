"""Tables as data. Built-in and homebrew ones share this schema, which is checked at load."""

import tomllib
from bisect import bisect_right
from collections.abc import Mapping
from importlib.resources import files
from typing import Any, Self

from pydantic import model_validator

from rules.dice import Die, ways
from rules.frozen import Frozen
from rules.memo import Memo
from rules.names import slug

MAX_ROWS = 1000
MAX_DEPTH = 10
MAX_TABLES = 200  # of a group's own, in one campaign or one file
HOMEBREW_KEY = "homebrew-"  # starts the key of each of a group's own tables, and of no built-in one


class Row(Frozen):
    low: int
    high: int
    name: str  # dice in a name, as in "D3 ration packs", are rolled
    effect: str = ""
    then: str | None = None  # the key of a table that this row rolls on
    facts: dict[str, int | str | tuple[str, ...]] = {}  # what a game reads: a DV, a killzone

    @property
    def key(self) -> str:
        """How the rules recognise a row. It comes from the name, so a homebrew "Booby trap" is one too."""
        return slug(self.name)

    @property
    def span(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}-{self.high}"


_rows_by_key = Memo[Mapping[str, Row]](size=64)  # A tracker looks up the row of each kind of enemy.


class Table(Frozen):
    key: str
    title: str
    die: str
    rows: tuple[Row, ...]
    kind: str = "table"  # what it is good for, where a game offers several of a kind: "faction"
    drawn: bool = False  # a plain list: picked at random, so it takes no entered dice
    homebrew: bool = False

    @model_validator(mode="after")
    def _has_one_row_for_each_total(self) -> Self:
        die = Die.parse(self.die)
        totals = die.totals
        if self.rows and not die.digits:  # a row at either end may lie past the die, for modified rolls
            totals = range(min(totals[0], self.rows[0].high), max(totals[-1], self.rows[-1].low) + 1)
        if not self.rows or len(self.rows) > MAX_ROWS or totals[MAX_ROWS:]:
            raise ValueError(f"a table has 1 to {MAX_ROWS:,} rows, and its die at most as many totals")
        place = {total: index for index, total in enumerate(totals)}
        expected = 0
        for row in self.rows:
            if place.get(row.low) != expected or place.get(row.high, -1) < expected:
                raise ValueError(
                    f"row {row.span} ({row.name}) overlaps another, leaves a gap or is off the die"
                )
            expected = place[row.high] + 1
        if expected < len(totals):
            raise ValueError(f"no row covers {totals[expected]}")
        return self

    @property
    def label(self) -> str:
        return f"{self.title} (homebrew)" if self.homebrew else self.title

    def held(self, total: int) -> int:
        """A modified total, held to the table's range."""
        return max(self.rows[0].low, min(total, self.rows[-1].high))

    def row(self, total: int) -> Row:
        return self.rows[bisect_right(self.rows, self.held(total), key=lambda row: row.low) - 1]

    def named(self, name: str) -> Row | None:
        return _rows_by_key.recall(lambda: {row.key: row for row in reversed(self.rows)}, self).get(
            slug(name)
        )

    def weight(self, row: Row) -> int:
        """In how many equally likely ways the row comes up."""
        counts = ways(Die.parse(self.die))
        return sum(counts.get(total, 0) for total in range(row.low, row.high + 1))


def load_tables(package: str) -> dict[str, Table]:
    """Every table in the TOML files of a game's `data/tables` folder."""
    tables = {}
    for file in sorted((files(package) / "data" / "tables").iterdir(), key=lambda file: file.name):
        for key, written in tomllib.loads(file.read_text(encoding="utf-8")).items():
            tables[key] = table_from_toml(key, written)
    return tables


def table_from_toml(key: str, written: dict[str, Any]) -> Table:
    """A row's `roll` is "7" or "2-3"; with no `die` the table is a plain list. Other keys are its facts."""
    rows = []
    for number, row in enumerate(written["rows"], 1):
        facts = dict(row)
        low, _, high = str(facts.pop("roll", number)).partition("-")
        known = {name: facts.pop(name) for name in ("name", "effect", "then") if name in facts}
        rows.append(Row(low=int(low), high=int(high or low), facts=facts, **known))
    plain_list = {} if "die" in written else {"die": f"D{len(rows)}", "drawn": True}
    return Table.model_validate({**written, **plain_list, "key": key, "rows": rows})
