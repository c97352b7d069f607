"""A table as a rulebook prints it or a spreadsheet holds it: a title, a header, and a row to a line."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rules.formats.grid import HEADER_WITHIN, Grid, Line, grid_of, grids_in, heading_key, synonyms
from rules.formats.ranges import RANGE, is_range
from rules.formats.table_drafts import Draft, DraftRow, Facts
from rules.names import listed, quoted, tidy
from rules.refusal import Refusal

_COLUMNS = synonyms(
    roll="rolls range die dice score total dice-roll die-roll no number",
    name="result results item loot operative operatives enemy model unit event mission outcome entry title "
    "equipment encounter reinforcement reinforcements advance environment investigation "
    "missions scenario scenarios",
    effect="effects description details text note notes",
    then="roll-on table subtable sub-table",
    weight="chance probability",
    dv="deployment-value",
    limit="max maximum at-most",
    keyword="keywords",
    role="acolyte-role",
    rules="special-rules",
)
_DIE = r"(?<![\w-])[0-9]{0,3}[dD](?:[0-9]{1,4}|%)(?![\w+-])"
_NUMBERED = re.compile(
    rf"({RANGE}(?:, ?[0-9]{{1,4}}(?=[ ,]))*)(?:[.:)]? (?:[-–—=:] )?|[.:)](?![0-9])|$)(.*)", re.I
)
_BULLET = re.compile(r"[-*•–·] +")
_RULED = re.compile(r"[-=_:|+ ]{3,}|sep=.?")
_BOUNDS = (["min", "max"], ["minimum", "maximum"], ["from", "to"], ["low", "high"])
_UP_TO = "up to"  # the column of a range's end, where its start has one of its own
# A bestiary's columns after the roll, when copying has left only spaces between them.
_OPERATIVE = {
    "dv": r" (?P<dv>[0-9]+)",
    "name": r" (?P<name>.+?)",
    "limit": r"(?: (?P<limit>[0-9]+|[-–—]))?",
    "keyword": r"(?: (?P<keyword>[A-Z]{3,}(?: [A-Z]{3,})*|[-–—]))?",
}


@dataclass(frozen=True)
class _Layout:
    grid: Grid
    columns: Sequence[str]
    start: int  # the index of the first line after the title and the header
    header: Line | None = None


def draft_from_text(text: str) -> Draft:
    layout = _best(grids_in(text))
    return _draft(layout or _unseparated(grid_of([line] for line in text.splitlines())))


def draft_from_sheets(sheets: Sequence[Grid]) -> Draft:
    layout = _best(sheets) or _unseparated(sheets[0])
    draft = _draft(layout)
    if others := [quoted(sheet.sheet) for sheet in sheets if sheet is not layout.grid]:
        draft.remarks.append(
            f"Only the sheet {quoted(layout.grid.sheet)} was read, not {listed(others[:5])}."
        )
    return draft


def _best(grids: Iterable[Grid]) -> _Layout | None:
    """The reading in columns that makes most sense, if any does."""
    found = [layout for grid in grids if (layout := _headed(grid) or _headless(grid))]
    return max(found, key=lambda layout: _known(layout.columns) if layout.header else 0, default=None)


def _column(cell: str) -> str:
    key = heading_key(cell)
    is_die = re.fullmatch(
        rf"(?:(?:roll|result|score) \(?)?{_DIE}\)?(?: (?:roll|score))?", tidy(cell[:50]), re.I
    )
    return "roll" if is_die or cell == "#" else _COLUMNS.get(key, key.replace("-", "_"))


def _columns(header: Line, below: Sequence[Line]) -> list[str]:
    columns, keys = [_column(cell) for cell in header.cells], [heading_key(cell) for cell in header.cells]
    for index, key in enumerate(keys):
        if "roll" not in columns and below and is_range(below[0][index]):
            if keys[index : index + 2] in _BOUNDS:
                columns[index : index + 2] = "roll", _UP_TO
            elif key in ("result", "results"):  # of the die
                columns[index] = "roll"
    return columns


def _known(columns: Iterable[str]) -> int:
    return len(set(columns) & set(_COLUMNS.values()))


def _headed(grid: Grid) -> _Layout | None:
    for index, line in enumerate(grid.lines[:HEADER_WITHIN]):
        if any(map(is_range, line.cells)):
            break
        below = grid.lines[index + 1 : index + HEADER_WITHIN]
        columns = _columns(line, below)
        rolls_below = "roll" in columns and any(is_range(row[columns.index("roll")]) for row in below[:1])
        names_below = "name" in columns and {len(row.cells) for row in below} == {len(columns)}
        if len(line.filled) > 1 and (
            _known(columns) > 1 or rolls_below or (names_below and not is_range(below[0][0]))
        ):
            if "name" not in columns:  # then it is the first column that isn't something else
                spare = [key for key in columns if key and key not in _COLUMNS.values()] or ["effect"]
                columns = ["name" if key == spare[0] else key for key in columns]
            return _Layout(grid, columns, index + 1, line)
    return None


def _headless(grid: Grid) -> _Layout | None:
    rows = [
        index for index, line in enumerate(grid.lines) if len(line.filled) > 1 and is_range(line.filled[0])
    ]
    if not rows or 2 * len(rows) < len(grid.lines) - rows[0] or rows[0] > HEADER_WITHIN:
        return None
    if any(len(line.filled) == 1 and _NUMBERED.match(line[0]) for line in grid.lines[rows[0] :]):
        return None  # its commas are the text's own: "1, 2 Rope" above "3 Lamp"
    first = grid.lines[rows[0]]
    return _Layout(grid, [*[""] * first.cells.index(first.filled[0]), "roll", "name", "effect"], rows[0])


def _unseparated(grid: Grid) -> _Layout:
    """Lines with nothing but spaces in them: numbered rows, or else a plain list."""
    lines = tuple(
        Line(line.number, (text,))
        for line in grid.lines
        if (text := tidy(" ".join(line.filled))) and not _RULED.fullmatch(text)
    )
    grid, texts = Grid(lines, grid.sheet, fault=grid.fault), [line[0] for line in lines]
    numbered = [index for index, text in enumerate(texts) if _NUMBERED.match(text)]
    if numbered and (
        (len(numbered) > 1 and 4 * len(numbered) > len(texts))
        or any(_is_header(text) for text in texts[: numbered[0]])
    ):
        return _Layout(grid, ["roll", "name"], numbered[0])
    bullets = [index for index, text in enumerate(texts) if _BULLET.match(text)]
    headers = [index + 1 for index, text in enumerate(texts[:2]) if _is_header(text)]
    titled = len(lines) > 1 and (
        texts[0].startswith("#")
        or texts[0].endswith(":")
        or (lines[1].number > lines[0].number + 1 and lines[-1].number - lines[1].number < 2 * len(lines) - 4)
    )
    return _Layout(
        grid, ["name"], bullets[0] if 2 * len(bullets) >= len(texts) > 0 else max([titled, *headers])
    )


def _is_header(text: str) -> bool:
    """Whether a line is like "2D6 Result", and not like "Loot" or "D6 bullets"."""
    words = [_column(word) for word in text[:200].split()]
    return text.lower() in ("name", "result") or (
        words[:1] == ["roll"] and all(word in _COLUMNS.values() for word in words)
    )


def _draft(layout: _Layout) -> Draft:
    if layout.grid.fault:
        raise Refusal(layout.grid.fault)
    above = [tidy(" ".join(line.filled)) for line in layout.grid.lines[: layout.start]]
    dice = [found[0] for text in above if (found := re.search(_DIE, text))]
    titles = [t for t in above[: -1 if layout.header else None] if not (_is_header(t) or _RULED.fullmatch(t))]
    title = re.sub(rf"\({_DIE}\)", "", titles[0]).strip("#*: ") if titles else ""
    draft = Draft([], title, dice[-1] if dice else "")
    previous, left_out = 0, []
    for line in layout.grid.lines[layout.start :]:
        text = tidy(" ".join(line.filled))
        if (
            _RULED.fullmatch(text)
            or text in above
            or (layout.header is None and "roll" in layout.columns and _is_header(text))
        ):
            continue
        if "roll" not in layout.columns or len(line.filled) > 1:
            draft.rows.append(_from_cells(line, layout))
        elif found := _NUMBERED.match(text):
            draft.rows.append(DraftRow(f"row {line.number}", found[2], roll=found[1]))
        elif draft.rows and (line.number == previous + 1 or not draft.rows[-1].name):
            _carry_on(draft.rows[-1], text)
        else:
            left_out.append(f"row {line.number}, {quoted(text)}")
            continue
        previous = line.number
    operative = None if layout.header else _operative(above)
    for row in draft.rows:
        if operative and (found := operative.fullmatch(f" {row.name[:200]}")):
            row.name, row.facts = found["name"], _facts({**found.groupdict(""), "name": ""})
    if left_out:
        draft.remarks.append(f"Left out, for want of a roll: {'; '.join(left_out[:5])}.")
    if any("dv" in row.facts for row in draft.rows):
        draft.use = "faction"
    return draft


def _operative(above: Sequence[str]) -> re.Pattern[str] | None:
    """A bestiary's row, in the order of its header."""
    for words in (list(map(_column, text[:200].split())) for text in above if _is_header(text)):
        if "dv" in words:
            return re.compile(
                "".join(_OPERATIVE.get(key, "") for key in dict.fromkeys([*words, *_OPERATIVE]))
            )
    return None


def _carry_on(row: DraftRow, text: str) -> None:
    """A line with no roll is the rest of the row above, which the page had wrapped."""
    if row.effect:
        row.effect += f" {text}"
    else:
        row.name += f" {text}"


def _from_cells(line: Line, layout: _Layout) -> DraftRow:
    cells: dict[str, str] = {}
    last = next(key for key in reversed(layout.columns) if key)
    for index, cell in enumerate(line.cells):
        # A separator in the last column's own text needs no quotes.
        key = (layout.columns[index] or "effect") if index < len(layout.columns) else last
        if cell and key == "roll" and key in cells:
            raise Refusal(f"Row {line.number} has two rolls. Put the table's halves one under the other.")
        if cell:
            joint = ", " if layout.grid.separator == "," else "; "
            cells[key] = f"{cells[key]}{joint}{cell}" if key in cells else cell
    known = {key: cells.pop(key, "") for key in ("name", "roll", "weight", "effect", "then")}
    if (end := cells.pop(_UP_TO, "")) and known["roll"]:
        known["roll"] += f"-{end}"
    name = known["name"][bullet.end() :] if (bullet := _BULLET.match(known["name"])) else known["name"]
    effect, then = ("" if known[key] == "-" else known[key] for key in ("effect", "then"))
    return DraftRow(f"row {line.number}", name, known["roll"], known["weight"], effect, then, _facts(cells))


def _facts(cells: dict[str, str]) -> Facts:
    return {
        key: int(whole[1]) if (whole := re.fullmatch("(-?[0-9]{1,9})(?:[.,]00?)?", cell)) else cell
        for key, cell in cells.items()
        if cell not in ("", "-", "–", "—")
    }
