"""The journal's rows, and the questions that are asked of them."""

import math
from collections.abc import AsyncIterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, bindparam, case, exists, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.plain_sql import select_among
from bot.store.schema import journal, journal_subjects
from rules.journal import KINDS, Entry, History, Kind, Query, Undoing

# An undo can be blocked by a later entry that took a name which it needs back. This many entries are
# searched for that one, and if it is older the refusal names the latest action.
SEARCHED_FOR_NAME = 500
SEARCHED_FOR_FAULT = 20  # entries, for the cause of any other fault that an undo would leave
_BATCH, _SMALL = 100, 20_000  # entries, and characters
_undo = journal.alias("undo")
_UNDONE = exists().where(_undo.c.campaign_id == journal.c.campaign_id, _undo.c.undoes == journal.c.number)
_IS_UNDONE = select(
    exists().where(journal.c.campaign_id == bindparam("campaign"), journal.c.undoes == bindparam("number"))
)
_TEXT = select(journal.c.entry)
_NEWEST_FIRST = _TEXT.order_by(journal.c.number.desc())
_BATCH_OF_SMALL = select(
    journal.c.number,
    case((func.length(journal.c.entry) <= _SMALL, journal.c.entry)).label("small"),
    _UNDONE.label("undone"),
)
_WAS_PRESSED = select(exists().where(journal.c.origin == bindparam("origin"), ~_UNDONE))
_SEEN = "SELECT interaction_id FROM journal WHERE interaction_id IN ({})"
_ENTRY = select(journal.c.entry).where(journal.c.interaction_id == bindparam("id"))


class Repeated(Exception):
    """Discord delivered an interaction that has already had its effect."""


def entry_row(
    campaign_id: int, entry: Entry, interaction_id: int | None = None, origin: int | None = None
) -> dict[str, Any]:
    return {
        "campaign_id": campaign_id,
        "number": entry.number,
        "interaction_id": interaction_id,
        "origin": origin,
        "actor": entry.actor,
        "verb": entry.verb,
        "undoable": entry.undoable,
        "undoes": entry.undoes,
        "entry": entry.model_dump_json(exclude_defaults=True),
    }


def subject_rows(campaign_id: int, entry: Entry) -> list[dict[str, Any]]:
    keys = (*entry.subjects, *map(_kind_key, entry.indexed_kinds))
    return [{"campaign_id": campaign_id, "record_id": key, "number": entry.number} for key in keys]


def _kind_key(kind: Kind) -> int:
    """An entry's kinds are indexed beside its subjects, under ids that no record has."""
    return -1 - KINDS.index(kind)


async def already_handled(connection: AsyncConnection, interaction_ids: Sequence[int]) -> set[int]:
    """Those of the interactions that have an entry."""
    return {key for (key,) in await select_among(connection, _SEEN, interaction_ids)}


async def entry_of(connection: AsyncConnection, interaction_id: int) -> Entry | None:
    stored = await connection.scalar(_ENTRY, {"id": interaction_id})
    return None if stored is None else Entry.model_validate_json(stored)


async def is_undone(connection: AsyncConnection, campaign_id: int, number: int) -> bool:
    return bool(await connection.scalar(_IS_UNDONE, {"campaign": campaign_id, "number": number}))


async def was_pressed(connection: AsyncConnection, origin: int) -> bool:
    """Whether a button has had its effect, and that still stands."""
    return bool(await connection.scalar(_WAS_PRESSED, {"origin": origin}))


async def find(connection: AsyncConnection, campaign_id: int, query: Query) -> History:
    wanted = [journal.c.campaign_id == campaign_id]
    if query.number is not None:
        wanted.append(journal.c.number == query.number)
    if query.undoing:
        return await _for_undo(connection, campaign_id, wanted, query)
    if query.upto is not None:
        wanted.append(journal.c.number <= query.upto)
    keys = list(query.subjects)
    if query.kind:
        keys.append(_kind_key(query.kind))
    wanted += [_about(campaign_id, [key]) for key in keys]
    if not query.routine:
        wanted += [journal.c.verb != "roll", ~_about(campaign_id, [_kind_key("count")])]
    entries, undone = [], set()
    async for stored in _scan(connection, wanted, offset=query.offset, limit=query.limit):
        entries.append(query.read(stored.text))
        if stored.undone:
            undone.add(stored.number)
    total = len(entries) if query.limit is None else await _count(connection, *wanted)
    return History(tuple(entries), total, frozenset(undone))


class _Stored(NamedTuple):
    number: int
    text: str
    undone: bool


async def _scan(
    connection: AsyncConnection,
    wanted: Sequence[ColumnElement[bool]],
    *,
    offset: int = 0,
    limit: int | None = None,
) -> AsyncIterator[_Stored]:
    """The entries that meet the conditions, of which the first names the campaign, newest first.

    Only a batch of small entries, or one large one, is in memory at a time.
    """
    number = journal.c.number
    batches = _BATCH_OF_SMALL.where(*wanted).order_by(number.desc())
    batch, left = batches.offset(offset), math.inf if limit is None else limit
    while left:
        rows = (await connection.execute(batch.limit(int(min(_BATCH, left))))).all()
        for row in rows:
            text = row.small or await connection.scalar(_TEXT.where(wanted[0], number == row.number))
            yield _Stored(row.number, text, row.undone)
        if len(rows) < _BATCH:
            return
        batch, left = batches.where(number < rows[-1].number), left - _BATCH


async def _for_undo(
    connection: AsyncConnection, campaign_id: int, wanted: list[ColumnElement[bool]], query: Query
) -> History:
    if query.actor is not None:
        wanted.append(journal.c.actor == query.actor)
    text = await connection.scalar(_NEWEST_FIRST.where(*wanted, journal.c.undoable, ~_UNDONE).limit(1))
    if text is None:
        return History()
    entry = Entry.model_validate_json(text)
    if not query.may_undo(entry):
        return History((entry,), 1)
    standing = (
        journal.c.campaign_id == campaign_id,
        journal.c.number > entry.number,
        journal.c.undoes.is_(None) | journal.c.undoable,  # an action in another's place stands too
        ~_UNDONE,
    )
    undoing, later, blocked = Undoing(entry), dict[int, Entry](), False
    for key in undoing.newest_only:
        async for stored in _scan(connection, [*standing, _about(campaign_id, [key], entry.number)], limit=1):
            later[stored.number] = undoing.read_later(stored.text)
    sharing = _about(campaign_id, list(undoing.searched), entry.number)
    async for stored in _scan(connection, [*standing, sharing]):
        later[stored.number] = undoing.read_later(stored.text)
        if blocked := query.blocks(later[stored.number], entry):
            break
    if not blocked:
        searched = SEARCHED_FOR_NAME if entry.frees_something else SEARCHED_FOR_FAULT
        async for stored in _scan(connection, standing, limit=searched):
            later[stored.number] = undoing.read_later(stored.text)
    total = 1 + await _count(connection, *standing, journal.c.undoable)
    return History((*(later[number] for number in sorted(later, reverse=True)), entry), total)


def _about(campaign_id: int, keys: Sequence[int], after: int = 0) -> ColumnElement[bool]:
    subjects = journal_subjects.c
    return journal.c.number.in_(
        select(subjects.number).where(
            subjects.campaign_id == campaign_id, subjects.record_id.in_(keys), subjects.number > after
        )
    )


async def _count(connection: AsyncConnection, *wanted: ColumnElement[bool]) -> int:
    return (await connection.execute(select(func.count()).select_from(journal).where(*wanted))).scalar_one()
