"""Reading and writing a whole campaign for export and import, in short steps that hold nobody else up."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from typing import Any

from sqlalchemy import Table, exists, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.campaigns import campaign_row, record_row
from bot.store.erasure import hidden_guild_id, purge
from bot.store.journal import Repeated, entry_row, subject_rows
from bot.store.schema import campaigns, journal, journal_subjects, records
from bot.store.store import Store
from rules.campaign import Campaign
from rules.journal import Entry
from rules.records import Settings
from rules.refusal import Refusal

_PAGE = 200

_Rows = list[tuple[Table, list[dict[str, Any]]]]


async def campaign_in(store: Store, guild_id: int, campaign_id: int) -> Campaign:
    async with store.reading(guild_id) as transaction:
        if campaign_id not in transaction.servers[guild_id]:
            raise Refusal("That campaign no longer exists.")
        return await transaction.campaign(campaign_id)


async def journal_pages(store: Store, campaign_id: int, entries: int) -> AsyncIterator[list[tuple[int, str]]]:
    """The first `entries`, by number. The journal is append-only, so they needn't be read all in one view."""
    for start in range(1, entries + 1, _PAGE):
        end = min(start + _PAGE - 1, entries)
        wanted = (journal.c.campaign_id == campaign_id, journal.c.number.between(start, end))
        async with store.database.reading() as connection:
            rows = await connection.execute(select(journal.c.number, journal.c.entry).where(*wanted))
            page = sorted((number, entry) for number, entry in rows)
        if len(page) <= end - start:
            raise Refusal("That campaign no longer exists.")
        yield page


async def settings_in(store: Store, guild_id: int) -> dict[int, Settings]:
    async with store.reading(guild_id) as transaction:
        return transaction.servers[guild_id]


async def import_campaign(
    store: Store,
    guild_id: int,
    campaign_id: int,
    campaign: Campaign,
    entries: Iterable[list[Entry]],
    check_room: Callable[[dict[int, Settings]], None],
) -> None:
    """Store a campaign under a hidden server id, and move it to its own server once it is whole.

    `entries` is read in a thread. `check_room` is given the server's other campaigns, and may refuse.
    """
    async with store.database.writing([guild_id]) as connection:
        if await connection.scalar(select(exists().where(campaigns.c.id == campaign_id))):
            raise Repeated
        check_room(await _settings_of(connection, guild_id))
        await connection.execute(
            insert(campaigns), campaign_row(campaign_id, hidden_guild_id(guild_id), campaign)
        )
    try:
        steps = _rows(campaign_id, campaign, entries)
        while step := await asyncio.to_thread(lambda: next(steps, None)):
            async with store.database.writing(()) as connection:
                for table, rows in step:
                    if rows:
                        await connection.execute(insert(table), rows)
        async with store.database.writing([guild_id]) as connection:
            check_room(await _settings_of(connection, guild_id))
            await connection.execute(
                update(campaigns).where(campaigns.c.id == campaign_id).values(guild_id=guild_id)
            )
    except Refusal:
        await purge(store, campaign_id)
        raise


def _rows(campaign_id: int, campaign: Campaign, batches: Iterable[list[Entry]]) -> Iterator[_Rows]:
    held = [record for record in campaign if not isinstance(record, Settings)]
    for start in range(0, len(held), _PAGE):
        yield [(records, [record_row(campaign_id, record) for record in held[start : start + _PAGE]])]
    for entries in batches:
        yield [
            (journal, [entry_row(campaign_id, entry) for entry in entries]),
            (journal_subjects, [row for entry in entries for row in subject_rows(campaign_id, entry)]),
        ]


async def _settings_of(connection: AsyncConnection, guild_id: int) -> dict[int, Settings]:
    rows = await connection.execute(
        select(campaigns.c.id, campaigns.c.settings).where(campaigns.c.guild_id == guild_id)
    )
    return {key: Settings.model_validate_json(stored) for key, stored in rows}
