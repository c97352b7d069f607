"""A roster as a spreadsheet holds it: finding the header, and telling which column is which."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, Protocol

from rules.formats.grid import (
    HEADER_WITHIN,
    Grid,
    Line,
    column_letter,
    grids_in,
    heading_key,
    strip_fences,
    synonyms,
)
from rules.names import fold, listed, quoted, slug
from rules.records import MAX_MODELS
from rules.refusal import Refusal

FORMULA_STARTS = ("=", "+", "-", "@", "'")

_SYNONYMS = synonyms(
    name="names model model-name character character-name operative operative-name fighter member",
    kind="type class role category model-type hero-warrior",
    company="warband battle-company company-name team",
    player="owner played-by player-name player-id user discord discord-id",
    status="state",
    xp="exp experience experience-points total-xp",
    dv="deployment-value",
    points="pts cost points-cost",
    apl="action-points action-point-limit",
    move="m mv mov movement speed",
    hit="to-hit ws bs ws-bs bs-ws",
    save="sv armour-save armor-save",
    wounds="w wound hp health",
    fight="f fight-value f-s f-sh fight-shoot",
    shoot="sh shoot-value shooting",
    strength="s str",
    defence="d def defense",
    attacks="a att atk",
    courage="c cou",
    might="might-points m-w-f mwf might-will-fate",
    will="will-points",
    fate="fate-points",
    conditions="condition injuries injury scars battle-scars permanent-injuries old-wounds",
    items="item equipment gear wargear weapons inventory loot kit",
    notes="note comments comment remarks background",
)
LISTS = ("conditions", "items")  # several columns may add up to one of these
_TOTALS = ("total", "totals", "sum", "grand-total")


class Game(Protocol):
    """All that a sheet's reader needs to know of a game."""

    @property
    def field_keys(self) -> Mapping[str, str]: ...


def read_roster(content: str | Sequence[Grid], games: Collection[Game]) -> dict[str, Any]:
    """The options of the "roster import" action: the header, and each model's row with its number."""
    grids = list(grids_in(strip_fences(content)) if isinstance(content, str) else content)
    keys = {key for game in games for key in game.field_keys}
    headers = [
        (len(keys & set(named)) + len(keys & {_SYNONYMS.get(key) for key in named}), grid, line)
        for grid in grids
        for line in grid.lines[:HEADER_WITHIN]
        if "name" in map(_SYNONYMS.get, named := [heading_key(cell) for cell in line.cells])
    ]
    if not headers:
        raise Refusal(
            "That file has no header row with a Name column. Put one above the models, like: "
            "name, kind, xp, conditions, items. /roster export gives a sheet to copy."
        )
    _, grid, header = max(headers, key=lambda found: found[0])
    if grid.fault:
        raise Refusal(grid.fault)
    remarks = []
    if others := [quoted(other.sheet) for other in grids if other.sheet != grid.sheet]:
        remarks.append(f"Only the sheet {quoted(grid.sheet)} was read, not {listed(others[:5])}.")
    rows = list(_find_model_rows(grid, header, remarks))
    if not 1 <= len(rows) <= MAX_MODELS:
        raise Refusal(
            f"A roster has 1 to {MAX_MODELS:,} models, and that file has {len(rows):,} under its header."
        )
    used = [i for i, cell in enumerate(header.cells) if cell or any(line[i] for line in rows)]
    return {
        "header": [header[i] or f"column {column_letter(i)}" for i in used],
        "rows": [[line.number, [_strip_apostrophe(line[i]) for i in used]] for line in rows],
        "remarks": remarks,
    }


def _find_model_rows(grid: Grid, header: Line, remarks: list[str]) -> Iterable[Line]:
    headings = [fold(cell) for cell in header.filled]
    for line in grid.lines:
        texts = [fold(cell[:200]) for cell in line.filled]
        if line.number <= header.number or texts == headings or not "".join(texts).strip("-:"):
            continue
        if any(line.cells[len(header.cells) :]):
            raise Refusal(
                f"Row {line.number} has more cells than the header, from {quoted(line.filled[-1])} back. "
                f'A cell that holds a “{grid.separator}” needs quotation marks (") around it.'
            )
        if slug(texts[0]) in _TOTALS and not any(text[:1].isalpha() for text in texts[1:]):
            remarks.append(f"Row {line.number} holds totals, so it was left out.")
        else:
            yield line


def _strip_apostrophe(cell: str) -> str:
    """Remove the apostrophe that the export puts before whatever a spreadsheet would run as a formula."""
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(FORMULA_STARTS) else cell


def columns_for(game: Game, header: Sequence[str]) -> dict[str, list[int]]:
    """Each field's columns. A field's own name comes before a synonym, which is then ignored."""
    own, header = game.field_keys, list(header)
    for index in range(len(header)) if "might" in own else ():
        # Apart, these letters are Move, Wounds and Fight.
        if [heading_key(cell) for cell in header[index : index + 3]] == ["m", "w", "f"]:
            header[index : index + 3] = "might", "will", "fate"
    exact: dict[str, list[int]] = {}
    loose: dict[str, list[int]] = {}
    for index, cell in enumerate(header):
        if key := own.get(slug(cell[:100])):
            exact.setdefault(key, []).append(index)
        elif key := own.get(heading_key(cell)) or own.get(_SYNONYMS.get(heading_key(cell), "")):
            loose.setdefault(key, []).append(index)
    lists = {key: sorted(exact.get(key, []) + loose[key]) for key in LISTS if key in loose}
    return loose | exact | lists
