"""Bursts of rolls through the real process, and the books that must balance afterwards."""

import asyncio
import re
from collections import Counter

from sqlalchemy import func, select

from bot.store import journal, schema
from bot.store.store import Store
from rules.journal import Query
from rules.records import Model
from tests.support.payloads import text_of
from tests.support.wire import PATIENCE


async def enlist(wire, guilds=(0,)):
    for guild in guilds:
        await wire.slash("roster add", guild=guild, name="Vex", kind="follower")


async def lesson(wire, **options):
    """A 6 on the Casualty Test is a Lesson Learnt: 1 XP and nothing else, so the XP counts them."""
    return await wire.slash("casualty", name="Vex", dice="6", **options)


async def burst(wire, size, guilds=(0,), **options):
    """Sends the rolls, and doesn't wait for their answers."""
    return [await lesson(wire, guild=guilds[n % len(guilds)], wait=0, **options) for n in range(size)]


def shown(wire):
    """How often each result was shown, as a reply or a post, by its server and log number."""
    messages = [message for reply in wire.replies.values() for message in reply.messages] + wire.posts
    return Counter(
        (int(message["channel_id"]) >> 22 << 22, int(number))
        for message in messages
        for number in re.findall(r" · log (\d+) · ", text_of(message["embeds"]))
    )


async def stored(url):
    """Each entry's server and log number, once it is checked that Vex has had just what they gave."""
    store, found = Store(url), set()
    try:
        async with store.database.reading() as connection:
            rows = await connection.execute(select(schema.campaigns.c.id, schema.campaigns.c.guild_id))
        for campaign_id, guild_id in rows:
            async with store.reading(guild_id) as transaction:
                campaign = await transaction.campaign(campaign_id)
            async with store.database.reading() as connection:
                entries = (await journal.find(connection, campaign_id, Query())).entries
            assert [entry.number for entry in entries] == list(range(campaign.entries, 0, -1))
            assert campaign.find(Model, "Vex").xp == sum(entry.verb == "casualty" for entry in entries)
            found |= {(guild_id, entry.number) for entry in entries}
    finally:
        await store.close()
    return found


async def unposted(url):
    store = Store(url)
    async with store.database.reading() as connection:
        count = await connection.scalar(select(func.count()).select_from(schema.outbox))
    await store.close()
    return count


async def balanced(wire, url=None):
    """Once the outbox is empty, players have seen just what is stored, each once. Returns how many."""
    url = url or wire.env["DATABASE_URL"]
    for _ in range(PATIENCE * 5):
        if not await unposted(url):
            break
        await asyncio.sleep(0.2)
    entries = await stored(url)
    assert shown(wire) == Counter(entries)
    assert not wire.faults
    return len(entries)
