"""Where a table's title, header and columns are, in text or in a sheet."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rules.formats.grid import HEADER_WITHIN, Grid, Line, heading_key, is_total, synonyms
from rules.formats.list_marks import BULLET, bare_rolls, join_wrapped_bullets
from rules.formats.numbered_lines import NUMBERED
from rules.formats.ranges import DIE, PERCENTAGE, is_range, read_percentage
from rules.names import tidy

_COLUMNS = synonyms(
    roll="rolls range die dice score total dice-roll die-roll no number",
    name="result results item loot operative operatives enemy model unit event mission outcome entry title "
    "equipment encounter reinforcement reinforcements advance environment investigation "
    "missions scenario scenarios",
    effect="effects description details text note notes",
    then="roll-on table subtable sub-table",
    weight="chance probability odds percent percentage %",
    dv="deployment-value",
    limit="max maximum at-most",
    keyword="keywords",
    role="acolyte-role",
    rules="special-rules",
)
RULED = re.compile(r"[-=_:|+ ]{3,}|sep=.?")
_BOUNDS = (["min", "max"], ["minimum", "maximum"], ["from", "to"], ["low", "high"])
UP_TO = "up to"  # the column of a range's end, where its start has one of its own
CHANCE_AT_END = re.compile(rf"(.{{1,500}}?)[ ,;|:–—(-]+({PERCENTAGE})[) |]*")


@dataclass(frozen=True)
class Layout:
    grid: Grid
    columns: Sequence[str]
    start: int  # the index of the first line after the title and the header
    header: Line | None = None
    chances_at_end: bool = False  # each line of a list ends with its chance, as in "Rope (25%)"


def find_columns(grids: Iterable[Grid]) -> Layout | None:
    """Of the grids that can be read as a table in columns, lay out the one with the most known headings."""
    found = [layout for grid in grids if (layout := _find_under_header(grid) or _find_without_header(grid))]
    return max(found, key=lambda layout: _count_known(layout.columns) if layout.header else 0, default=None)


def name_column(cell: str) -> str:
    """What a heading stands for: "roll" for "2D6", "effect" for "Notes", or else its own key."""
    key = heading_key(cell)
    is_die = re.fullmatch(
        rf"(?:(?:roll|result|score) \(?)?{DIE}\)?(?: (?:roll|score))?", tidy(cell[:50]), re.I
    )
    return "roll" if is_die or cell == "#" else _COLUMNS.get(key, key.replace("-", "_"))


def _name_columns(header: Line, below: Sequence[Line]) -> list[str]:
    columns, keys = [name_column(cell) for cell in header.cells], [heading_key(cell) for cell in header.cells]
    for index, key in enumerate(keys):
        if "roll" not in columns and below and is_range(below[0][index]):
            if keys[index : index + 2] in _BOUNDS:
                columns[index : index + 2] = "roll", UP_TO
            elif key in ("result", "results"):  # of the die
                columns[index] = "roll"
    return columns


def _count_known(columns: Iterable[str]) -> int:
    return len(set(columns) & set(_COLUMNS.values()))


def _find_under_header(grid: Grid) -> Layout | None:
    for index, line in enumerate(grid.lines[:HEADER_WITHIN]):
        if any(map(is_range, line.cells)):
            break
        following = grid.lines[index + 1 : index + HEADER_WITHIN]
        below = [row for row in following if not RULED.fullmatch(" ".join(row.filled))]
        columns = _name_columns(line, below)
        rolls_below = "roll" in columns and any(is_range(row[columns.index("roll")]) for row in below[:1])
        names_below = ("name" in columns or "weight" in columns) and {len(row.cells) for row in below} == {
            len(columns)
        }
        if len(line.filled) > 1 and (
            _count_known(columns) > 1
            or rolls_below
            or (names_below and (columns[0] == "weight" or not is_range(below[0].filled[0])))
        ):
            if "name" not in columns:  # then it is the first column that isn't something else
                spare = [key for key in columns if key and key not in _COLUMNS.values()] or ["effect"]
                columns = ["name" if key == spare[0] else key for key in columns]
            return Layout(grid, columns, index + 1, line)
    return None


def _find_without_header(grid: Grid) -> Layout | None:
    rows = [
        index for index, line in enumerate(grid.lines) if len(line.filled) > 1 and is_range(line.filled[0])
    ]
    if not rows or 2 * len(rows) < len(grid.lines) - rows[0] or rows[0] > HEADER_WITHIN:
        return None
    if any(len(line.filled) == 1 and NUMBERED.match(line[0]) for line in grid.lines[rows[0] :]):
        return None  # its commas are the text's own: "1, 2 Rope" above "3 Lamp"
    first = grid.lines[rows[0]]
    return Layout(grid, [*[""] * first.cells.index(first.filled[0]), "roll", "name", "effect"], rows[0])


def find_plain_layout(grid: Grid) -> Layout:
    """Lay out lines that have no columns, as numbered rows or else as a plain list."""
    lines = tuple(
        Line(line.number, (text,))
        for line in grid.lines
        if (text := tidy(" ".join(line.filled))) and not RULED.fullmatch(text)
    )
    texts = bare_rolls([line[0] for line in lines])
    lines = tuple(Line(line.number, (text,)) for line, text in zip(lines, texts, strict=True))
    grid = Grid(lines, grid.sheet, fault=grid.fault)
    numbered = [index for index, text in enumerate(texts) if NUMBERED.match(text)]
    if numbered[:1] == [0] and _is_numbered_title([texts[index] for index in numbered]):
        del numbered[0]
    if numbered and (
        (len(numbered) > 1 and 4 * len(numbered) > len(texts))
        or any(is_header(text) for text in texts[: numbered[0]])
    ):
        return Layout(grid, ["roll", "name"], numbered[0])
    lines = join_wrapped_bullets(lines)
    grid, texts = Grid(lines, grid.sheet, fault=grid.fault), [line[0] for line in lines]
    chances = {i: found[2] for i, text in enumerate(texts) if (found := CHANCE_AT_END.fullmatch(text))}
    if lines and is_total(lines[-1]):
        chances.pop(len(lines) - 1, None)
    add_up = 98 <= float(sum(map(read_percentage, chances.values()))) <= 102
    on_every_row = len(chances) > 2 and list(chances) in (list(range(len(texts))), list(range(1, len(texts))))
    if len(chances) > 1 and (add_up or on_every_row):
        return Layout(grid, ["name"], min(chances), chances_at_end=True)
    bullets = [index for index, text in enumerate(texts) if BULLET.match(text)]
    headers = [index + 1 for index, text in enumerate(texts[:2]) if is_header(text)]
    titled = len(lines) > 1 and (
        texts[0].startswith("#")
        or texts[0].endswith(":")
        or (texts[0].isupper() and not any(map(str.isupper, texts[1:])))
        or bool(re.search(rf"\({DIE}\)$", texts[0]))
        or (lines[1].number > lines[0].number + 1 and lines[-1].number - lines[1].number < 2 * len(lines) - 4)
    )
    return Layout(
        grid, ["name"], bullets[0] if 2 * len(bullets) >= len(texts) > 0 else max([titled, *headers])
    )


def _is_numbered_title(numbered: Sequence[str]) -> bool:
    """Whether the first of a text's numbered lines is a title, like "100 Things in a Cellar"."""
    starts = (re.match("[0-9]{1,4}", text) for text in numbered)
    first, *rest = (int(start[0]) if start else 0 for start in starts)
    plain = bool(re.match(r"[0-9]+ [^\W\d]", numbered[0]))
    return plain and len(rest) > 2 and rest[0] == 1 and first >= max(rest) and first != max(rest) + 1


def is_header(text: str) -> bool:
    """Whether a line is like "2D6 Result", and not like "Loot", "D6 bullets" or "No effect"."""
    if text.lower().startswith("no "):  # as a heading it is "No.", with its full stop
        return False
    words = [name_column(word) for word in text[:200].split()]
    if words[:1] == ["roll"] and words[: len(words) // 2] == words[len(words) // 2 :]:  # side by side
        return True
    if words == ["weight"]:  # "Chance" alone may be a result
        return False
    return text.lower() in ("name", "result") or (
        words[:1] in (["roll"], ["weight"]) and all(word in _COLUMNS.values() for word in words)
    )
