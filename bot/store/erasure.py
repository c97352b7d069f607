"""Erasing a campaign on request, and all of a server's once it has been without the bot for 30 days.

A campaign is hidden at once, and its rows then go a few at a time, so that a large one holds nobody up.
"""

from collections.abc import Callable
from contextlib import suppress

from sqlalchemy import delete, func, or_, select, text, union, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.database import Unavailable
from bot.store.schema import campaigns, departures, journal, journal_subjects, long_calls
from bot.store.store import Store
from rules.controls import NEW_CAMPAIGN
from rules.journal import Entry

GRACE = 30 * 24 * 3600  # seconds
_STEP = 2000  # journal entries

# Stands for the time of departure of a server that uses the commands without having the bot as a member.
# Discord never tells when such a server removes them, and a quiet month is no reason to erase a campaign.
_STILL_IN_USE = 2**62
_CLOCKS_DIFFER = 60  # seconds by which a command from just before a departure may seem to come after it

_INSERT = "INSERT INTO departures (guild_id, left_at) VALUES (:guild_id, :left_at) ON CONFLICT (guild_id)"
_DEPART_IF_NEW = text(f"{_INSERT} DO NOTHING")
_DEPART = text(f"{_INSERT} DO UPDATE SET left_at = excluded.left_at")


def hidden_guild_id(guild_id: int) -> int:
    """Where a server's campaign is kept while it is half imported or half erased. No server has this id."""
    return -guild_id


async def erase_campaign(store: Store, guild_id: int, campaign_id: int, entries: int) -> bool:
    """Erase a campaign, unless its journal has grown past `entries`. Returns whether it was erased."""
    unchanged = (
        campaigns.c.id == campaign_id,
        campaigns.c.guild_id == guild_id,
        campaigns.c.entries == entries,
    )
    # A prompt from before any campaign was chosen may hold this one's names, or a whole upload.
    calls = or_(long_calls.c.campaign_id.in_((campaign_id, NEW_CAMPAIGN)), long_calls.c.campaign_id.is_(None))
    async with store.database.writing([guild_id]) as connection:
        found = await connection.execute(
            update(campaigns).where(*unchanged).values(guild_id=hidden_guild_id(guild_id))
        )
        if not found.rowcount:
            return False
        await connection.execute(delete(long_calls).where(long_calls.c.guild_id == guild_id, calls))
    with suppress(Unavailable):  # it is gone for good either way, and `purge_abandoned` will finish
        await purge(store, campaign_id)
    return True


async def purge(store: Store, campaign_id: int) -> None:
    """Delete a hidden campaign's rows."""
    store.cache.forget(campaign_id)
    entries, subjects = journal.c, journal_subjects.c
    async with store.database.reading() as connection:
        last = await connection.scalar(
            select(func.max(entries.number)).where(entries.campaign_id == campaign_id)
        )
    for beyond in reversed(range(0, last or 0, _STEP)):
        async with store.database.writing(()) as connection:
            for table, columns in ((journal, entries), (journal_subjects, subjects)):
                await connection.execute(
                    delete(table).where(columns.campaign_id == campaign_id, columns.number > beyond)
                )
    async with store.database.writing(()) as connection:
        await connection.execute(delete(campaigns).where(campaigns.c.id == campaign_id))
        await connection.execute(delete(long_calls).where(long_calls.c.campaign_id == campaign_id))
    await store.database.scrub()


async def purge_abandoned(store: Store, before_id: int) -> None:
    """Delete what a crash left hidden. A campaign with a later id may still be being imported."""
    async with store.database.reading() as connection:
        left = list(
            await connection.scalars(
                select(campaigns.c.id).where(campaigns.c.guild_id < 0, campaigns.c.id < before_id)
            )
        )
    for campaign_id in left:
        await purge(store, campaign_id)


async def note_departure(store: Store, guild_id: int, now: int) -> None:
    async with store.database.writing([guild_id]) as connection:
        await connection.execute(_DEPART, {"guild_id": guild_id, "left_at": now})


async def note_use_without_bot(store: Store, guild_id: int) -> None:
    """The server's data is kept from now on, unless the bot joins it and is removed again."""
    await note_departure(store, guild_id, _STILL_IN_USE)


async def note_return(store: Store, guild_id: int) -> None:
    async with store.database.writing(()) as connection:
        await connection.execute(delete(departures).where(departures.c.guild_id == guild_id))


async def settle_departures(store: Store, has_bot: Callable[[int], bool | None], now: int) -> int:
    """Record removals and returns that were missed, erase servers past the 30 days, and count those.

    `has_bot` gives None for a server that this process can't answer for.
    """
    async with store.database.reading() as connection:
        stored = union(
            select(campaigns.c.guild_id).where(campaigns.c.guild_id > 0), select(long_calls.c.guild_id)
        )
        known = set(await connection.scalars(stored))
        left = {row.guild_id: row.left_at for row in await connection.execute(select(departures))}
    if gone := [{"guild_id": key, "left_at": now} for key in known - left.keys() if has_bot(key) is False]:
        async with store.database.writing(()) as connection:
            await connection.execute(_DEPART_IF_NEW, gone)
    erased = 0
    for guild_id, left_at in left.items():
        if has_bot(guild_id):
            await note_return(store, guild_id)
        elif has_bot(guild_id) is False and now - left_at >= GRACE:
            erased += await _erase_server(store, guild_id, left_at)
    return erased


async def _erase_server(store: Store, guild_id: int, left_at: int) -> bool:
    """Erase a server's data, unless it has used the bot since it left. Returns whether it was erased."""
    async with store.database.writing([guild_id]) as connection:
        if await _was_used_since(connection, guild_id, left_at):
            return False
        await connection.execute(
            update(campaigns)
            .where(campaigns.c.guild_id == guild_id)
            .values(guild_id=hidden_guild_id(guild_id))
        )
        await connection.execute(delete(long_calls).where(long_calls.c.guild_id == guild_id))
        await connection.execute(delete(departures).where(departures.c.guild_id == guild_id))
        doomed = list(
            await connection.scalars(
                select(campaigns.c.id).where(campaigns.c.guild_id == hidden_guild_id(guild_id))
            )
        )
    for campaign_id in doomed:
        await purge(store, campaign_id)
    await store.database.scrub()
    return True


async def _was_used_since(connection: AsyncConnection, guild_id: int, left_at: int) -> bool:
    """Whether a server has used the bot since it left.

    The journal is asked as well as the departures, because a use goes unnoted if the process stops just then.
    """
    if (
        await connection.scalar(select(departures.c.left_at).where(departures.c.guild_id == guild_id))
        != left_at
    ):
        return True
    latest = await connection.scalars(
        select(journal.c.entry)
        .join(campaigns)
        .where(campaigns.c.guild_id == guild_id, journal.c.number == campaigns.c.entries)
    )
    return any(Entry.model_validate_json(entry).at.timestamp() > left_at + _CLOCKS_DIFFER for entry in latest)
