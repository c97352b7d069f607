"""The real process is killed, stopped, doubled and flooded, and the books still balance."""

import asyncio
import signal

from tests.support.audit import balanced, burst, enlist, lesson, shown, stored, unposted
from tests.support.databases import locked
from tests.support.payloads import guild_id
from tests.support.wire import until


def answered(replies):
    return sum(bool(reply.messages) for reply in replies)


async def test_kill_9_in_burst_after_burst_loses_no_result_and_repeats_none(wire, database_url):
    wire.env["DATABASE_URL"] = database_url
    await wire.start_bot()
    await enlist(wire, (0, 1))
    wire.drops_repeats = False
    for before_the_kill, failing in ((1, {}), (40, {"/interactions": 500}), (90, {})):
        wire.outage = {"/channels": 503}  # so that no kill falls between a late post and its record
        replies = await burst(wire, 120, (0, 1))
        await until(lambda: answered(replies) >= before_the_kill)  # noqa: B023
        wire.outage |= failing
        await burst(wire, 20, (0, 1))
        await until(lambda: not failing or any("/interactions" in path for path in wire.refused))  # noqa: B023
        await wire.stop_bots(signal.SIGKILL)
        assert set(shown(wire)) <= await stored(database_url)
        await wire.start_bot()
    wire.outage = {}
    assert await balanced(wire) > 131
    assert wire.posts


async def test_a_kill_among_the_late_posts_repeats_none_of_them(wire):
    await wire.start_bot()
    await enlist(wire)
    wire.outage, wire.delay = {"/interactions": 404}, 0.02
    await burst(wire, 30)
    await until(lambda: len(wire.posts) >= 5)
    await wire.stop_bots(signal.SIGKILL)
    await wire.start_bot()
    assert await balanced(wire) == 31
    assert list(shown(wire)) == sorted(shown(wire)), "in the order of the log"


async def test_a_placeholder_left_by_a_crash_gives_way_to_its_result(wire):
    await wire.start_bot()
    await enlist(wire)
    async with locked(wire.env["DATABASE_URL"]):
        reply = await lesson(wire, wait=0)
        await until(lambda: reply.placeholder)
        wire.outage = {"/webhooks": 500}
    await until(lambda: wire.refused)
    await wire.stop_bots(signal.SIGKILL)
    wire.outage = {}
    await wire.start_bot()
    assert await balanced(wire) == 2
    await until(lambda: not reply.placeholder)


async def test_200_commands_at_once_each_delivered_twice_act_once_each(wire, database_url):
    await wire.start_bot(DATABASE_URL=database_url)
    await enlist(wire)
    replies = await burst(wire, 200)
    await asyncio.gather(*(wire.deliver(reply.payload) for reply in replies))
    await wire.stop_bots()
    await wire.start_bot(DATABASE_URL=database_url)
    await wire.deliver(replies[0].payload)
    await lesson(wire)
    assert await balanced(wire, database_url) == 202


async def test_sigterm_finishes_what_is_in_flight(wire):
    bot = await wire.start_bot()
    await enlist(wire)
    wire.delay = 0.3
    replies = await burst(wire, 100)
    await wire.slash("roll", guild=1, expression="d6")  # the gateway keeps order, so all have arrived
    await burst(wire, 50)
    await wire.stop_bots()
    assert (bot.returncode, answered(replies)) == (0, 100)
    assert await unposted(wire.env["DATABASE_URL"]) == 0
    assert await balanced(wire) >= 101
    assert "Traceback" not in wire.log


async def test_sigterm_during_a_stall_tells_the_player_that_nothing_was_rolled(wire):
    bot = await wire.start_bot()
    await enlist(wire)
    async with locked(wire.env["DATABASE_URL"]):
        reply = await lesson(wire, wait=0)
        await wire.slash("roster show")
        await wire.stop_bots()
    assert (bot.returncode, "nothing was rolled" in reply.text, reply.placeholder) == (0, True, False)
    assert len(await stored(wire.env["DATABASE_URL"])) == 1


async def test_one_servers_flood_does_not_starve_another(wire):
    await wire.start_bot()
    await enlist(wire, (0, 1))
    async with locked(wire.env["DATABASE_URL"]):
        flood = await burst(wire, 400)
        other = await lesson(wire, guild=1, wait=0)
        await wire.slash("roster show", guild=1)
    await until(lambda: answered([*flood, other]) == 401)
    sooner = [reply for reply in flood if reply.sent + reply.shown < other.sent + other.shown]
    assert len(sooner) < 350, "it was sent last of all"
    assert await balanced(wire) == 403


async def test_a_backup_under_load_restores_to_a_working_campaign(wire):
    await wire.start_bot()
    await enlist(wire)
    await lesson(wire)
    backup = await wire.launch("backup", "copy.db")
    for _ in range(2000):
        await asyncio.gather(*(lesson(wire) for _ in range(5)))
        if backup.returncode is not None:
            break
    assert backup.returncode == 0
    await wire.stop_bots()
    assert [file.name for file in wire.folder.glob("copy*")] == ["copy.db"]
    copy = f"sqlite:///{wire.folder}/copy.db"
    entries = len(await stored(copy))
    assert entries > 2
    assert await unposted(copy) == 0, "what the live bot showed is not posted again"
    await wire.start_bot(DATABASE_URL=copy)
    assert f"log {entries + 1} " in (await lesson(wire)).text


async def test_two_shards_started_together_migrate_once_and_post_each_result_once(wire, postgres_url):
    wire.shards, wire.drops_repeats = 2, False
    wire.env |= {"DATABASE_URL": postgres_url, "SHARD_COUNT": "2"}
    await asyncio.gather(wire.start_bot(SHARD_IDS="0"), wire.start_bot(SHARD_IDS="1"))
    assert wire.log.count("Migrated the database") == 1
    await enlist(wire, (0, 1))
    await asyncio.gather(*(lesson(wire, guild=n % 2, room=1 + n % 3 // 2) for n in range(60)))
    wire.outage = {"/interactions": 404, "/channels": 503}
    await burst(wire, 20, (0, 1))
    await until(lambda: len(wire.refused) >= 20)
    await wire.stop_bots(signal.SIGKILL)
    wire.outage = {}
    await asyncio.gather(wire.start_bot(SHARD_IDS="0"), wire.start_bot(SHARD_IDS="1"))
    assert await balanced(wire) == 82
    assert {server for server, _ in shown(wire)} == {guild_id(0), guild_id(1)}


async def test_two_processes_with_the_same_shard_act_once_and_post_once(wire, database_url):
    wire.env["DATABASE_URL"], wire.drops_repeats = database_url, False
    await asyncio.gather(wire.start_bot(), wire.start_bot())
    await enlist(wire)
    await asyncio.gather(*(lesson(wire) for _ in range(40)))
    wire.outage = {"/interactions": 404}
    await burst(wire, 20)
    await until(lambda: len(wire.posts) >= 20)
    assert await balanced(wire) == 61


async def test_a_result_that_one_process_is_still_posting_is_left_alone_by_another(wire):
    wire.drops_repeats = False
    await asyncio.gather(wire.start_bot(), wire.start_bot())
    await enlist(wire)
    wire.held = {"/channels": asyncio.Event()}
    await lesson(wire, room=2)
    # A result that is missed later falls due later, so by its post the first's lease would have run out.
    wire.outage = {"/interactions": 404}
    await wire.slash("roster add", guild=1, name="Vex", kind="follower", wait=0)
    await until(lambda: (guild_id(1), 1) in shown(wire))
    wire.held["/channels"].set()
    assert await balanced(wire) == 3
