import asyncio
import itertools
from datetime import UTC, datetime

import pytest

from bot.service.requests import Request
from bot.service.service import Service
from bot.store.database import Unavailable
from bot.store.journal import Repeated
from bot.store.store import Store
from rules.controls import call
from rules.records import Model
from tests.support.databases import Relay, locked
from tests.support.tabletop import ACTORS

_ids = itertools.count(1)


def request(verb, /, **options):
    return Request(next(_ids), 7, 8, ACTORS["gm"], call(verb, **options), datetime(2026, 1, 1, tzinfo=UTC))


@pytest.fixture
async def services(database_url):
    """Two services on one database, as two processes would have."""
    both = [Service(Store(database_url)) for _ in range(2)]
    await asyncio.gather(*(service.store.open() for service in both))
    await both[0].respond(request("roster add", name="Vex", kind="follower"))
    yield both
    for service in both:
        await service.close()


async def vex(service):
    (campaign,) = await service.likely_campaigns(7, 8, call("roster show"))
    return campaign.find(Model, "Vex")


async def test_200_actions_at_once_on_one_model_lose_no_update(services):
    await asyncio.gather(
        *(services[n % 2].respond(request("casualty", name="Vex", dice="6")) for n in range(200))
    )
    assert [(await vex(service)).xp for service in services] == [200, 200]


async def test_an_interaction_has_one_effect_however_often_it_is_delivered(services):
    lesson = request("casualty", name="Vex", dice="6")
    answers = await asyncio.gather(
        *(service.respond(lesson) for service in services * 2), return_exceptions=True
    )
    assert sum(isinstance(answer, Repeated) for answer in answers) == 3
    assert (await vex(services[0])).xp == 1


async def test_a_refusal_among_other_actions_leaves_no_trace_and_holds_none_up(services):
    asked = [request("casualty", name="Vex", dice=dice) for dice in ("6", "6 6", "6")]
    answers = await asyncio.gather(*map(services[0].respond, asked))
    assert [answer.entry and answer.entry.number for answer in answers] == [2, None, 3]
    assert (await vex(services[1])).xp == 2


async def test_an_action_that_the_database_rejects_fails_alone(services):
    unstorable = request("casualty", name="Vex", dice="6")._replace(reply_channel_id=2**70)
    asked = [request("casualty", name="Vex", dice="6"), unstorable, request("casualty", name="Vex", dice="6")]
    answers = await asyncio.gather(*map(services[0].respond, asked), return_exceptions=True)
    assert [isinstance(answer, Exception) for answer in answers] == [False, True, False]
    assert [(await vex(service)).xp for service in services] == [2, 2]


async def test_servers_take_turns_at_the_writer(services):
    flood = [request("casualty", name="Vex", dice="6") for _ in range(300)]
    other = request("roster add", name="Hal", kind="warrior")._replace(guild_id=9)
    order = []

    async def ask(asked):
        await services[0].respond(asked)
        order.append(asked)

    await asyncio.gather(*map(ask, [*flood, other]))
    assert order.index(other) == 1
    assert [asked for asked in order if asked is not other] == flood


async def test_one_servers_reads_leave_readers_for_the_others_and_wait_no_longer_than_patience(database_url):
    service, release = Service(Store(database_url)), asyncio.Event()
    await service.store.open()

    async def look():
        async with service.store.reading(7):
            await release.wait()

    flood = asyncio.gather(*(look() for _ in range(20)))
    await asyncio.sleep(0)
    assert not (await service.respond(request("table show")._replace(guild_id=9))).refused
    service.store.database.patience = 0.05
    with pytest.raises(Unavailable):
        await service.respond(request("table show"))
    release.set()
    await flood
    await service.close()


async def test_sqlite_syncs_each_commit_to_disk(tmp_path):
    service = Service(Store(f"sqlite:///{tmp_path}/test.db"))
    async with service.store.database.writing([7]) as connection:
        assert (await connection.exec_driver_sql("PRAGMA synchronous")).scalar() == 2  # FULL
    await service.close()


async def test_a_long_call_works_through_a_stall_and_is_stored_after_it(services, database_url):
    long = call("roster add", name="V" * 50, kind="follower")
    async with locked(database_url, 7):
        await services[0].store.keep_calls(7, None, {"key": long})
        assert await services[0].store.kept_call(7, "key") == long
    await services[0].store.deferred_writes.finish(within=60)
    assert [await services[1].store.kept_call(server, "key") for server in (7, 9)] == [long, None]


async def test_a_missed_result_is_claimed_by_one_process_and_only_once_its_holder_has_let_go(services):
    holder, other = (service.store.outbox for service in services)
    lesson = request("casualty", name="Vex", dice="6")
    start = holder.clock() + 3600
    holder.clock = other.clock = lambda: start
    assert len(await other.claim([0], 1)) == 1  # the fixture's own
    holder.in_flight.add(lesson.id)
    await services[0].respond(lesson)
    for second in range(12):
        holder.clock = other.clock = lambda second=second: start + second
        holder.renew()
        await services[0].store.deferred_writes.finish(within=60)
        assert await other.claim([0], 1) == []
    holder.in_flight.clear()
    holder.clock = other.clock = lambda: start + 60
    assert await holder.claim([1], 2) == [], "server 7 is on shard 0"
    claims = await asyncio.gather(holder.claim([0], 1), other.claim([0], 1))
    assert sum(each.interaction_id == lesson.id for claim in claims for each in claim) == 1


@pytest.mark.parametrize("arrives", [True, False])
async def test_a_commit_that_gets_no_answer_is_looked_up(postgres_url, arrives):
    async with Relay(postgres_url) as relay:
        service = Service(Store(relay.url))
        await service.store.open()
        await service.respond(request("roster add", name="Vex", kind="follower"))
        relay.at_commit = lambda deliver: (arrives and deliver(), relay.cut())
        lesson = service.respond(request("casualty", name="Vex", dice="6"))
        (answer,) = await asyncio.gather(lesson, return_exceptions=True)
        assert relay.at_commit is None
        assert answer.entry.number == 2 if arrives else type(answer) is Unavailable
        assert (await vex(service)).xp == arrives
        await service.close()
