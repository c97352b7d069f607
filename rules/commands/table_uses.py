"""What a homebrew table is for in its game, and what that asks of its rows."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from rules.dice import Die
from rules.names import slug
from rules.parsing import is_nothing, read_number
from rules.play import Game
from rules.refusal import Refusal
from rules.tables import Row, Table

PLAIN = "plain table"


@dataclass(frozen=True)
class Use:
    kind: str = "table"
    replaces: str | None = None


def uses(game: Game[Any]) -> dict[str, Use]:
    """Every use that a table can have in a game, by the name that autocomplete offers."""
    kinds = {kind.replace("-", " "): Use(kind) for kind in game.table_kinds}
    stand_ins = {game.tables[key].title: Use(game.tables[key].kind, key) for key in game.stand_ins}
    return {**kinds, **stand_ins, PLAIN: Use()}


def use_named(game: Game[Any], typed: str) -> Use | None:
    """Find a use by its name, singular or plural, or by the key of the table that it stands in for."""
    wanted = slug(typed).removesuffix("s")
    for name, use in uses(game).items():
        if wanted in (slug(name).removesuffix("s"), (use.replaces or use.kind).removesuffix("s")):
            return use
    return None


def fit_to_use(table: Table, use: Use) -> Table:
    """Give a table its use. The facts that the rules will read from its rows are checked and normalised."""
    check = _CHECKS.get(use.replaces or "") or _CHECKS.get(use.kind)
    totals = Die.parse(table.die).totals
    if check and (table.rows[0].low, table.rows[-1].high) != (totals[0], totals[-1]):
        raise Refusal(f"That use takes no modifier, so every row must be within reach of its {table.die}.")
    return table.but(kind=use.kind, rows=[check(row) for row in table.rows] if check else table.rows)


def _check_enemy_row(row: Row) -> Row:
    where = f"row {row.span} ({row.name})"
    if row.then:
        raise Refusal(f"Each row of a faction is one operative, so {where} can't roll on another table.")
    if "dv" not in row.facts:
        raise Refusal(
            f"There is no DV in {where}. A faction's columns are range, DV, operative, limit, keyword."
        )
    facts, notes = dict(row.facts), []
    for note in row.effect.split(";"):  # a bestiary's one column of notes: "at most 1; LEADER"
        if found := re.fullmatch(r"(?:at most|max\.?|maximum|limit):? ([0-9]+)", note.strip(), re.IGNORECASE):
            facts.setdefault("limit", found[1])
        elif re.fullmatch("[A-Z]{3,}", note.strip()):
            facts.setdefault("keyword", note.strip())
        else:
            notes.append(note)
    facts["dv"] = read_number(str(facts["dv"]), f"The DV in {where}", 1, 99)
    if not is_nothing(limit := str(facts.pop("limit", ""))) and slug(limit) not in ("any", "unlimited"):
        facts["limit"] = read_number(limit, f"The limit in {where}", 1, 99)
    if not is_nothing(keyword := _text(facts.pop("keyword", ""))):
        facts["keyword"] = keyword.upper()
    return row.but(facts=facts, effect=";".join(notes).strip())


def _check_mission_row(row: Row) -> Row:
    facts = dict(row.facts)
    for key, cased in (("book", str), ("killzone", str.lower), ("role", str.title)):
        if key in facts:
            facts[key] = cased(_text(facts[key]))
    if "rules" in facts and not isinstance(facts["rules"], tuple):
        facts["rules"] = tuple(rule.strip() for rule in str(facts["rules"]).split(";") if rule.strip())
    return row.but(facts=facts)


def _text(fact: int | str | tuple[str, ...]) -> str:
    return ", ".join(fact) if isinstance(fact, tuple) else str(fact)


_CHECKS: Mapping[str, Callable[[Row], Row]] = {"faction": _check_enemy_row, "missions": _check_mission_row}
