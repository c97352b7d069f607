"""The journal's rows, and the questions that are asked of them."""

from typing import Any

from sqlalchemy import bindparam, exists, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.schema import journal, journal_subjects
from rules.journal import Entry, History, Query

_undo = journal.alias("undo")
_UNDONE = exists().where(_undo.c.campaign_id == journal.c.campaign_id, _undo.c.undoes == journal.c.number)
_IS_UNDONE = select(
    exists().where(journal.c.campaign_id == bindparam("campaign"), journal.c.undoes == bindparam("number"))
)
_WAS_PRESSED = select(exists().where(journal.c.origin == bindparam("origin"), ~_UNDONE))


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
    return [{"campaign_id": campaign_id, "record_id": key, "number": entry.number} for key in entry.subjects]


async def is_undone(connection: AsyncConnection, campaign_id: int, number: int) -> bool:
    return bool(await connection.scalar(_IS_UNDONE, {"campaign": campaign_id, "number": number}))


async def was_pressed(connection: AsyncConnection, origin: int) -> bool:
    """Whether a button has had its effect, and that still stands."""
    return bool(await connection.scalar(_WAS_PRESSED, {"origin": origin}))


async def find(connection: AsyncConnection, campaign_id: int, query: Query) -> History:
    wanted = [journal.c.campaign_id == campaign_id]
    if query.number is not None:
        wanted.append(journal.c.number == query.number)
    if query.subject is not None:
        subjects = journal_subjects.c
        about = select(subjects.number).where(
            subjects.campaign_id == campaign_id, subjects.record_id == query.subject
        )
        wanted.append(journal.c.number.in_(about))
    if query.verbs:
        wanted.append(journal.c.verb.in_(query.verbs))
    page = select(journal.c.number, journal.c.entry, _UNDONE.label("undone")).where(*wanted)
    rows = (
        await connection.execute(
            page.order_by(journal.c.number.desc()).offset(query.offset).limit(query.limit)
        )
    ).all()
    total = len(rows)
    if query.limit is not None:
        total = (await connection.execute(select(func.count()).where(*wanted))).scalar_one()
    return History(
        tuple(Entry.model_validate_json(row.entry) for row in rows),
        total,
        frozenset(row.number for row in rows if row.undone),
    )
