"""Servers that use the commands without the bot, and removals that the gateway misses."""

import sqlite3
import time
from contextlib import closing

from bot.store import erasure
from bot.store.store import Store
from tests.support.audit import enlist, lesson
from tests.support.payloads import guild_id
from tests.support.wire import until

DAY = 24 * 3600


def departures(wire):
    with closing(sqlite3.connect(wire.folder / "bot.db")) as database:
        return dict(database.execute("SELECT guild_id, left_at FROM departures"))


def set_departure(wire, days_ago):
    with closing(sqlite3.connect(wire.folder / "bot.db")) as database, database:
        database.execute(
            "REPLACE INTO departures VALUES (?, ?)", (guild_id(0), int(time.time() - days_ago * DAY))
        )


async def erased_in(wire, days):
    """How many servers the hourly look erases in so many days, if none has the bot then."""
    store = Store(wire.env["DATABASE_URL"])
    try:
        return await erasure.settle_departures(store, lambda _: False, int(time.time() + days * DAY))
    finally:
        await store.close()


async def test_a_server_without_the_bot_plays_and_is_never_erased(wire):
    wire.without_bot = {guild_id(0)}
    await wire.start_bot()
    await enlist(wire)
    assert "Lesson Learnt" in (await lesson(wire)).text
    assert "Settings changed" in (await wire.slash("campaign settings", master_role=1, add_master="ann")).text
    moved = await wire.slash("campaign settings", channel=2)
    assert f"<#{guild_id(0) + 2}>" in moved.text
    assert "Lesson Learnt" in (await lesson(wire, room=2)).text
    ((name, exported),) = (await wire.slash("campaign export", room=2)).files.items()
    (wire.folder / name).write_bytes(exported)
    assert "is imported" in (await wire.slash("campaign import", file=wire.folder / name)).text
    await until(lambda: departures(wire))
    assert [await erased_in(wire, days) for days in (0, 31, 400)] == [0, 0, 0]
    assert not wire.faults


async def test_a_removal_while_the_gateway_is_down_is_noticed_and_a_mere_look_cancels_it(wire):
    await wire.start_bot()
    await enlist(wire, (0, 1))
    wire.without_bot, wire.resumes = {guild_id(0)}, False
    wire.drop_gateway()
    await until(lambda: wire.sessions and departures(wire))
    noted = departures(wire)
    assert list(noted) == [guild_id(0)]
    assert abs(noted[guild_id(0)] - time.time()) < DAY

    await wire.slash("roster show")
    await until(lambda: departures(wire) != noted)
    assert await erased_in(wire, 31) == 0


async def test_a_server_that_has_played_since_its_departure_is_not_erased(wire):
    await wire.start_bot()
    await enlist(wire)
    await wire.stop_bots()
    set_departure(wire, days_ago=31)
    assert await erased_in(wire, 0) == 0
    set_departure(wire, days_ago=0)
    assert await erased_in(wire, 31) == 1
