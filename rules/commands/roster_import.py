"""/roster import: every row added or updated as if by hand, or none of them."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rules.actions import action
from rules.commands.roster import correct, enlist, written
from rules.formats.roster_sheet import LISTS, columns_for
from rules.names import clean_name, counted, fold, listed, quoted, slug, tidy
from rules.parsing import is_nothing
from rules.play import Game, Options, Origin, Play
from rules.records import Model
from rules.refusal import Refusal
from rules.report import Step, fact, heading, note, warning

_MOST_FAULTS = 5
# Stats that a profile prints in one cell, like 4/3+, by the first of them.
_SHARING = {"fight": ("fight", "shoot"), "might": ("might", "will", "fate")}

Cells = dict[str, str]  # by the field's key


def _read_kind(game: Game[Any], cell: str) -> str | None:
    return next((kind for kind in game.kinds if slug(cell[:50]) in (kind, f"{kind}s", f"{kind}es")), None)


def _has_its_kinds(game: Game[Any], options: Options) -> bool:
    """The first row that gives a kind tells the game."""
    columns = columns_for(game, options["header"]).get("kind", [])
    first = next((cells[column] for _, cells in options["rows"] for column in columns if cells[column]), None)
    return first is None or _read_kind(game, first) is not None


@dataclass
class _Progress:
    """An import under way."""

    headings: Mapping[str, str]  # each field's column, as the file calls it
    known: dict[str, Model]  # the roster beforehand, by folded name
    rows: dict[str, int] = field(default_factory=dict)  # where each folded name was read
    added: list[Step] = field(default_factory=list)
    updated: int = 0
    unmatched_players: dict[str, None] = field(default_factory=dict)  # players who were given only by name


class _ColumnRefusal(Refusal):
    def __init__(self, key: str, refusal: Refusal) -> None:
        super().__init__(refusal.message, *refusal.controls)
        self.key = key


@action("roster import", may_start_campaign=True, slow=True, applies_to=_has_its_kinds)
def import_roster(
    play: Play,
    *,
    header: list[str],
    rows: list[tuple[int, list[str]]],
    remarks: Sequence[str] = (),
    **answers: str,
) -> None:
    """`answers` come from a refusal's buttons ("Which company?"), and fill the cells that are empty."""
    columns = _find_columns(play, header)
    headings = {key: " + ".join(tidy(header[i]) for i in indexes) for key, indexes in columns.items()}
    progress = _Progress(headings, {fold(model.name): model for model in play.campaign.all(Model)})
    sharers = {key: headings[first] for first, keys in _SHARING.items() if first in headings for key in keys}
    faults: list[str] = []
    for number, row in rows:
        cells = {key: _join_cells([row[index] for index in indexes]) for key, indexes in columns.items()}
        try:
            _import_row(play, progress, number, _split_shared_stats(cells), answers)
        except Refusal as refusal:
            column = (sharers | headings).get(refusal.key) if isinstance(refusal, _ColumnRefusal) else None
            faults.append(f"Row {number}{f', column {column}' if column else ''}: {refusal.message}")
            if refusal.controls and len(faults) == 1:
                raise Refusal(faults[0], *refusal.controls) from None
            if len(faults) == _MOST_FAULTS:
                break
    if faults:
        raise Refusal("\n".join(["Nothing was imported. Mend this and import the file again.", *faults]))
    used = {index for indexes in columns.values() for index in indexes}
    ignored = [
        quoted(cell) for i, cell in enumerate(header) if i not in used and any(row[i] for _, row in rows)
    ]
    cautions = [*remarks, *_cautions(ignored, list(progress.unmatched_players))]
    if not play.changes():
        same = f"Read {counted(len(rows), 'model')}. The roster already matches the file, so nothing changed."
        raise Refusal(" ".join([same, *cautions]))
    _report(play, progress, len(rows), cautions)


def _find_columns(play: Play, header: Sequence[str]) -> dict[str, list[int]]:
    columns = columns_for(play.game, header)
    for key, indexes in columns.items():
        if len(indexes) > 1 and key not in LISTS:
            both = listed([quoted(header[index]) for index in indexes[:3]])
            raise Refusal(f"The columns {both} could each be the {key}. Rename or delete all but one.")
    return dict(sorted(columns.items(), key=lambda item: item[1]))


def _join_cells(parts: Sequence[str]) -> str:
    if len(parts) == 1:
        return parts[0]
    return "; ".join(
        part if ";" in part else part.replace(",", ";") for part in parts if not is_nothing(part)
    )


def _split_shared_stats(cells: Cells) -> Cells:
    for first, keys in _SHARING.items():
        parts = [part.strip() for part in cells.get(first, "").split("/")]
        if len(parts) == len(keys) and not is_nothing(cells[first]) and not any(map(cells.get, keys[1:])):
            cells = cells | dict(zip(keys, parts, strict=True))
    if "move" in cells:
        cells = cells | {"move": re.sub(r" ?/ ?[0-9]{1,3} ?cm$", "", cells["move"])}
    return cells


def _import_row(play: Play, progress: _Progress, number: int, cells: Cells, answers: Cells) -> None:
    try:
        name = clean_name(cells.pop("name", ""))
        if (first := progress.rows.setdefault(fold(name), number)) != number:
            raise Refusal(f"{name} is in row {first} too. Each model needs a name of its own.")
    except Refusal as refusal:
        raise _ColumnRefusal("name", refusal) from None
    if "kind" in cells:
        cells["kind"] = _read_kind(play.game, cells["kind"]) or cells["kind"]
    if player := _read_player(play, progress, cells.pop("player", "")):
        cells["player"] = player
    if known := progress.known.get(fold(name)):
        progress.updated += _update(play, play.campaign.get(Model, known.id) or known, cells)
    else:
        progress.added.append(
            _add(play, name, answers | {k: v for k, v in cells.items() if not is_nothing(v)})
        )


def _read_player(play: Play, progress: _Progress, cell: str) -> str:
    """Discord shows a bot no list of members, so of plain names only the caller's own can be matched."""
    if is_nothing(cell) or fold(cell) in ("me", "anyone") or re.fullmatch(r"<@!?\d{15,19}>|\d{15,19}", cell):
        return "" if is_nothing(cell) else cell
    if fold(cell.removeprefix("@")) == fold(play.actor.name):
        return "me"
    progress.unmatched_players[quoted(cell)] = None
    return ""


def _add(play: Play, name: str, cells: Cells) -> Step:
    kind = cells.pop("kind", "")
    if kind not in play.game.kinds:
        given = f"not {quoted(kind)}" if kind else "in a column called Kind"
        needed = (
            f"{name} is new, and needs a kind: {listed(play.game.kinds, 'or')} in {play.game.title}, {given}."
        )
        raise _ColumnRefusal("kind", Refusal(needed))
    said = len(play.steps)
    model = _write_or_blame_column(
        play, cells, lambda typed: enlist(play, name, kind, {"player": "anyone", **typed}, Origin.IMPORT)
    )
    del play.steps[said:]  # one line says it all
    stats = [
        f"{each.label} {text}"
        for each in play.game.fields
        if each.key in cells and each.key != "player" and (text := each.read(play.campaign, model))
    ]
    return fact(
        model.name, " · ".join([kind.title(), *stats]), players=(model.player,) if model.player else ()
    )


def _update(play: Play, model: Model, cells: Cells) -> bool:
    changed = {}
    for each in play.game.fields:
        if each.key in cells and cells[each.key] != each.read(play.campaign, model):
            try:
                if each.write(play, model, cells[each.key], Origin.IMPORT) == model:
                    continue  # the same, written another way
            except Refusal:
                if is_nothing(cells[each.key]):
                    continue  # an empty cell clears a field, unless it is one that can't be empty
            changed[each.key] = cells[each.key]
    if changed:
        _write_or_blame_column(play, changed, lambda typed: written(play, model, typed, Origin.IMPORT))
        correct(play, model, changed, Origin.IMPORT)
    return bool(changed)


def _write_or_blame_column(play: Play, cells: Cells, write: Callable[[Cells], Model]) -> Model:
    """Write a row. If that is refused, write ever more of it to find the column to blame."""
    before = play.campaign
    try:
        return write(cells)
    except Refusal as refusal:
        keys = [each.key for each in play.game.fields if each.key in cells]
        for count in range(len(keys) + 1):
            play.campaign = before
            try:
                write({key: cells[key] for key in keys[:count]})
            except Refusal as partial:
                if partial.message == refusal.message:
                    raise _ColumnRefusal(keys[count - 1] if count else "", refusal) from None
        raise


def _cautions(ignored: list[str], unmatched_players: list[str]) -> list[str]:
    cautions = [f"Columns ignored: {listed(ignored)}."] if ignored else []
    if unmatched_players:
        cautions.append(
            f"Not matched to Discord accounts: {listed(unmatched_players[:10])}. Their new models are "
            "anyone's, and the rest keep their players. Set one with /roster edit, or put Discord user "
            "ids in that column."
        )
    return cautions


def _report(play: Play, progress: _Progress, count: int, cautions: list[str]) -> None:
    labels = {each.key: each.label for each in play.game.fields}
    read = [
        name if slug(name) in (slug(key), slug(labels[key])) else f"{name} as {labels[key]}"
        for key, name in progress.headings.items()
    ]
    added = [heading("Added"), *progress.added] if progress.added else []
    updated = [heading("Updated")] if progress.updated else []
    play.lead(fact("Columns read", ", ".join(read)), *map(warning, cautions), *added, *updated)
    if progress.added and "player" not in progress.headings:
        play.aside(note("With no player column, the new models are anyone's. /roster edit sets a player."))
    counts = {"added": len(progress.added), "updated": progress.updated}
    counts["unchanged"] = count - sum(counts.values())
    play.result(f"Roster imported: {', '.join(f'{n:,} {what}' for what, n in counts.items() if n)}", "good")
