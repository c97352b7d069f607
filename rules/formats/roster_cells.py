"""A roster's cells as players write them, turned into the text that each field takes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from rules.formats.grid import heading_key
from rules.names import fold, listed, quoted, slug
from rules.parsing import is_nothing, split_list
from rules.refusal import Refusal

LISTS = ("conditions", "items")  # several columns may add up to one of these
# Stats that a profile prints in one cell, like 4/3+, by the first of them.
SHARED_CELLS = {"fight": ("fight", "shoot"), "might": ("might", "will", "fate")}

_RANKS = {"leader": "leader", "lieutenant": "leader", "sergeant": "sergeant", "sgt": "sergeant"}
_NO = ("no", "n", "nil", "0", "false", "healthy", "uninjured")
_TIMES = re.compile(
    r"(?P<before>[1-9]) ?[x×*]? (?P<counted>.+)|(?P<name>.+?) ?\(?(?:[x×*] ?|(?<=\())(?P<after>[1-9])x?\)?",
    re.I,
)

Cells = dict[str, str]  # by the field's key


class Game(Protocol):
    """All that a sheet's reader needs to know of a game."""

    @property
    def field_keys(self) -> Mapping[str, str]: ...

    @property
    def kinds(self) -> tuple[str, ...]: ...


@dataclass
class ModelRows:
    """A sheet's models, and how its columns were understood."""

    columns: dict[str, list[int]]  # each field's, in the sheet's order
    rows: list[tuple[int, Cells]] = field(default_factory=list)  # each with its number in the sheet
    remarks: list[str] = field(default_factory=list)


def read_kind(game: Game, cell: str) -> tuple[str, str] | None:
    """The kind and the rank that a cell names, like ("hero", "leader") for Leader or Hero (Leader)."""
    kind = rank = ""
    for word in slug(cell[:50]).split("-"):
        if found := next((k for k in game.kinds if word in (k, f"{k}s", f"{k}es")), None):
            if kind not in ("", found):
                return None
            kind = found
        elif word.removesuffix("s") in _RANKS and "rank" in game.field_keys:
            rank = _RANKS[word.removesuffix("s")]
        else:
            return None
    return (game.kinds[0], rank) if rank else (kind, "")


def read_cells(
    game: Game,
    header: Sequence[str],
    columns: Mapping[str, list[int]],
    rows: Sequence[tuple[int, Sequence[str]]],
) -> ModelRows:
    """Give each row one text for each field. `columns` holds every column that could be that field."""
    sheet = ModelRows(dict(sorted(columns.items(), key=lambda item: item[1])))
    if "kind" in columns:
        sheet.columns["kind"] = kind_columns(game, columns["kind"], rows)
    for key, indexes in sheet.columns.items():
        headings = [heading_key(header[index]) for index in indexes]
        if sorted(headings) == ["bs", "ws"]:
            indexes.sort(key=lambda index: heading_key(header[index]))
            if any(
                len({row[i].strip("+") for i in indexes if not is_nothing(row[i])}) > 1 for _, row in rows
            ):
                sheet.remarks.append(
                    "A model has one Hit stat here, so where WS and BS differ, it is the BS."
                )
        elif len(indexes) > 1 and key not in (*LISTS, "kind"):
            both = listed([quoted(header[index]) for index in indexes[:3]])
            raise Refusal(f"The columns {both} could each be the {key}. Rename or delete all but one.")
    for number, row in rows:
        cells: Cells = {}
        for key, indexes in sheet.columns.items():
            for read, text in _read_field(game, key, [row[index] for index in indexes]).items():
                if text and read == key:  # a Rank column of its own comes before a rank in the Type column
                    cells[read] = text
                else:
                    cells[read] = cells.get(read) or text
        sheet.rows.append((number, _split_shared_stats(cells)))
    if "rank" not in columns and any("rank" in cells for _, cells in sheet.rows):
        for _, cells in sheet.rows:  # the sheet names its officers, so no other Hero is made one
            if cells["kind"] == game.kinds[0]:
                cells.setdefault("rank", game.kinds[0])
    return sheet


def kind_columns(game: Game, indexes: Sequence[int], rows: Sequence[tuple[int, Sequence[str]]]) -> list[int]:
    """Of columns such as Type and Role, those that hold kinds of model, the fullest first."""
    counts = {index: sum(read_kind(game, row[index]) is not None for _, row in rows) for index in indexes}
    return sorted(filter(counts.get, indexes), key=lambda index: -counts[index]) or [indexes[0]]


def _read_field(game: Game, key: str, parts: Sequence[str]) -> Cells:
    given = [part for part in parts if not is_nothing(part)]
    if key == "kind" and (kinds := [found for part in given if (found := read_kind(game, part))]):
        ranks = [rank for kind, rank in kinds if rank and kind == kinds[0][0]]
        return {"kind": kinds[0][0], "rank": ranks[0]} if ranks else {"kind": kinds[0][0]}
    if key == "conditions":
        names = [name for part in given for name in split_list(part) if fold(name) not in _NO]
        return {key: "; ".join(single for name in names for single in _repeat(name))}
    if key in LISTS and len(parts) > 1:
        names = [name for part in given for name in split_list(part) if fold(name) not in _NO]
        return {key: "; ".join(names) + (";" if len(names) == 1 else "")}
    return {key: given[0] if given else parts[0]}


def _repeat(name: str) -> list[str]:
    """Write "Old Battle Wound x2" out twice."""
    found = _TIMES.fullmatch(name[:200])
    if found is None:
        return [name]
    if found["before"]:
        return [found["counted"].removesuffix("s")] * int(found["before"])
    return [found["name"]] * int(found["after"])


def _split_shared_stats(cells: Cells) -> Cells:
    for first, keys in SHARED_CELLS.items():
        parts = [part.strip() for part in cells.get(first, "").split("/")]
        if len(parts) == len(keys) and not is_nothing(cells[first]) and not any(map(cells.get, keys[1:])):
            cells = cells | dict(zip(keys, parts, strict=True))
    if "move" in cells:
        cells = cells | {"move": re.sub(r" ?/ ?[0-9]{1,3} ?cm$", "", cells["move"])}
    return cells
