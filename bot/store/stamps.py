"""A stamp names one journal entry, in a way that a restored backup can't confuse with another.

After a restore, log numbers and record ids are given out again. So each button carries the stamp of the
latest entry that its card knew of, and works only while the journal has that very entry.
"""

import base64
import hashlib

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.schema import journal
from rules.journal import Entry

_HASH_LENGTH = 4  # characters, which are followed by the entry's number


def stamp_of(entry: Entry) -> str:
    """Posted buttons hold it, so how it is made can never change."""
    digest = hashlib.sha256(f"{round(entry.at.timestamp() * 1000)} {entry.verb}".encode()).digest()
    return f"{base64.urlsafe_b64encode(digest).decode()[:_HASH_LENGTH]}{entry.number}"


def number_in(stamp: str) -> int:
    return int(stamp[_HASH_LENGTH:])


async def find_stamp(connection: AsyncConnection, campaign_id: int, number: int | None) -> str:
    """The stamp of that entry or, with no number, of the latest. Empty if there is no such entry."""
    wanted = select(journal.c.entry).where(journal.c.campaign_id == campaign_id)
    if number is not None:
        wanted = wanted.where(journal.c.number == number)
    stored = await connection.scalar(wanted.order_by(journal.c.number.desc()).limit(1))
    return stamp_of(Entry.model_validate_json(stored)) if stored else ""
