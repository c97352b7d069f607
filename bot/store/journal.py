"""The journal's rows, and the questions that are asked of them."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, bindparam, exists, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.schema import journal, journal_subjects
from rules.journal import KINDS, Entry, History, Kind, Query

# An undo can be blocked by a later entry that took a name which it needs back. This many entries are
# searched for that one, and if it is older the refusal gives only the name.
_SEARCHED = 500
_undo = journal.alias("undo")
_UNDONE = exists().where(_undo.c.campaign_id == journal.c.campaign_id, _undo.c.undoes == journal.c.number)
_IS_UNDONE = select(
    exists().where(journal.c.campaign_id == bindparam("campaign"), journal.c.undoes == bindparam("number"))
)
_NEWEST_FIRST = select(journal.c.entry).order_by(journal.c.number.desc())
_WAS_PRESSED = select(exists().where(journal.c.origin == bindparam("origin"), ~_UNDONE))
_SEEN = select(journal.c.interaction_id).where(journal.c.interaction_id.in_(bindparam("ids", expanding=True)))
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
    keys = (*entry.subjects, *map(_kind_key, entry.kinds))
    return [{"campaign_id": campaign_id, "record_id": key, "number": entry.number} for key in keys]


def _kind_key(kind: Kind) -> int:
    """An entry's kinds are indexed beside its subjects, under ids that no record has."""
    return -1 - KINDS.index(kind)


async def already_handled(connection: AsyncConnection, interaction_ids: Sequence[int]) -> set[int]:
    """Those of the interactions that have an entry."""
    return set(await connection.scalars(_SEEN, {"ids": interaction_ids}))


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
        return await _for_undo(connection, campaign_id, wanted, query.actor)
    if query.upto is not None:
        wanted.append(journal.c.number <= query.upto)
    keys = (*query.subjects, *([_kind_key(query.kind)] if query.kind else []))
    wanted += [_about(campaign_id, [key]) for key in keys]
    page = _NEWEST_FIRST.add_columns(journal.c.number, _UNDONE.label("undone")).where(*wanted)
    rows = (await connection.execute(page.offset(query.offset).limit(query.limit))).all()
    return History(
        tuple(Entry.model_validate_json(row.entry) for row in rows),
        len(rows) if query.limit is None else await _count(connection, *wanted),
        frozenset(row.number for row in rows if row.undone),
    )


async def _for_undo(
    connection: AsyncConnection, campaign_id: int, wanted: list[ColumnElement[bool]], actor: int | None
) -> History:
    if actor is not None:
        wanted.append(journal.c.actor == actor)
    stored = await connection.scalar(_NEWEST_FIRST.where(*wanted, journal.c.undoable, ~_UNDONE).limit(1))
    if stored is None:
        return History()
    entry = Entry.model_validate_json(stored)
    standing = (
        journal.c.campaign_id == campaign_id,
        journal.c.number > entry.number,
        journal.c.undoes.is_(None),
        ~_UNDONE,
    )
    sharing = _NEWEST_FIRST.where(*standing, _about(campaign_id, entry.subjects, entry.number))
    later = list(await connection.scalars(sharing))
    if entry.frees_something:
        later += await connection.scalars(_NEWEST_FIRST.where(*standing).limit(_SEARCHED))
    total = 1 + await _count(connection, *standing, journal.c.undoable)
    return History((*map(Entry.model_validate_json, later), entry), total)


def _about(campaign_id: int, keys: Sequence[int], after: int = 0) -> ColumnElement[bool]:
    subjects = journal_subjects.c
    return journal.c.number.in_(
        select(subjects.number).where(
            subjects.campaign_id == campaign_id, subjects.record_id.in_(keys), subjects.number > after
        )
    )


async def _count(connection: AsyncConnection, *wanted: ColumnElement[bool]) -> int:
    return (await connection.execute(select(func.count()).select_from(journal).where(*wanted))).scalar_one()
