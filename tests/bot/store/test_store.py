import asyncio
import itertools
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from bot.store.database import Unavailable
from bot.store.requests import Repeated, Request
from bot.store.store import Store
from rules.controls import call
from rules.records import Model
from tests.support.databases import Relay, locked
from tests.support.tabletop import ACTORS

_ids = itertools.count(1)


def request(verb, /, **options):
    return Request(next(_ids), 7, 8, ACTORS["gm"], call(verb, **options), datetime(2026, 1, 1, tzinfo=UTC))


@pytest.fixture
async def stores(database_url):
    """Two stores on one database, as two processes would have."""
    both = [Store(database_url) for _ in range(2)]
    await asyncio.gather(*(store.open() for store in both))
    await both[0].answer(request("roster add", name="Vex", kind="follower"))
    yield both
    for store in both:
        await store.close()


async def vex(store):
    (campaign,) = await store.likely_campaigns(7, 8, call("roster show"))
    return campaign.find(Model, "Vex")


async def test_200_actions_at_once_on_one_model_lose_no_update(stores):
    await asyncio.gather(
        *(stores[n % 2].answer(request("casualty", name="Vex", dice="6")) for n in range(200))
    )
    assert [(await vex(store)).xp for store in stores] == [200, 200]


async def test_an_interaction_has_one_effect_however_often_it_is_delivered(stores):
    lesson = request("casualty", name="Vex", dice="6")
    answers = await asyncio.gather(*(store.answer(lesson) for store in stores * 2), return_exceptions=True)
    assert sum(isinstance(answer, Repeated) for answer in answers) == 3
    assert (await vex(stores[0])).xp == 1


async def test_a_refusal_among_other_actions_leaves_no_trace_and_holds_none_up(stores):
    asked = [request("casualty", name="Vex", dice=dice) for dice in ("6", "6 6", "6")]
    answers = await asyncio.gather(*map(stores[0].answer, asked))
    assert [answer.entry and answer.entry.number for answer in answers] == [2, None, 3]
    assert (await vex(stores[1])).xp == 2


async def test_an_action_that_the_database_rejects_fails_alone(stores):
    unstorable = replace(request("casualty", name="Vex", dice="6"), reply_channel_id=2**70)
    asked = [request("casualty", name="Vex", dice="6"), unstorable, request("casualty", name="Vex", dice="6")]
    answers = await asyncio.gather(*map(stores[0].answer, asked), return_exceptions=True)
    assert [isinstance(answer, Exception) for answer in answers] == [False, True, False]
    assert [(await vex(store)).xp for store in stores] == [2, 2]


async def test_servers_take_turns_at_the_writer(stores):
    flood = [request("casualty", name="Vex", dice="6") for _ in range(300)]
    other = replace(request("roster add", name="Hal", kind="warrior"), guild_id=9)
    order = []

    async def ask(asked):
        await stores[0].answer(asked)
        order.append(asked)

    await asyncio.gather(*map(ask, [*flood, other]))
    assert order.index(other) == 1
    assert [asked for asked in order if asked is not other] == flood


async def test_one_servers_looks_leave_readers_for_the_others_and_wait_no_longer_than_patience(database_url):
    store, release = Store(database_url), asyncio.Event()
    await store.open()

    async def look():
        async with store.looking(7):
            await release.wait()

    flood = asyncio.gather(*(look() for _ in range(20)))
    await asyncio.sleep(0)
    assert not (await store.answer(replace(request("table show"), guild_id=9))).refused
    store.database.patience = 0.05
    with pytest.raises(Unavailable):
        await store.answer(request("table show"))
    release.set()
    await flood
    await store.close()


async def test_sqlite_syncs_each_commit_to_disk(tmp_path):
    store = Store(f"sqlite:///{tmp_path}/test.db")
    async with store.database.writing([7]) as connection:
        assert (await connection.exec_driver_sql("PRAGMA synchronous")).scalar() == 2  # FULL
    await store.close()


async def test_a_long_call_works_through_a_stall_and_is_stored_after_it(stores, database_url):
    long = call("roster add", name="V" * 50, kind="follower")
    async with locked(database_url, 7):
        await stores[0].keep_calls(7, None, {"key": long})
        assert await stores[0].kept_call(7, "key") == long
    await stores[0].chores.finish(within=60)
    assert [await stores[1].kept_call(server, "key") for server in (7, 9)] == [long, None]


async def test_a_missed_result_is_claimed_by_one_process_and_only_once_its_holder_has_let_go(stores):
    holder, other = (store.outbox for store in stores)
    lesson = request("casualty", name="Vex", dice="6")
    start = holder.clock() + 3600
    holder.clock = other.clock = lambda: start
    assert len(await other.claim([0], 1)) == 1  # the fixture's own
    holder.in_hand.add(lesson.id)
    await stores[0].answer(lesson)
    for second in range(12):
        holder.clock = other.clock = lambda second=second: start + second
        holder.renew()
        await stores[0].chores.finish(within=60)
        assert await other.claim([0], 1) == []
    holder.in_hand.clear()
    holder.clock = other.clock = lambda: start + 60
    assert await holder.claim([1], 2) == [], "server 7 is on shard 0"
    claims = await asyncio.gather(holder.claim([0], 1), other.claim([0], 1))
    assert sum(each.interaction_id == lesson.id for claim in claims for each in claim) == 1


@pytest.mark.parametrize("arrives", [True, False])
async def test_a_commit_that_gets_no_answer_is_looked_up(postgres_url, arrives):
    async with Relay(postgres_url) as relay:
        store = Store(relay.url)
        await store.open()
        await store.answer(request("roster add", name="Vex", kind="follower"))
        relay.at_commit = lambda deliver: (arrives and deliver(), relay.cut())
        lesson = store.answer(request("casualty", name="Vex", dice="6"))
        (answer,) = await asyncio.gather(lesson, return_exceptions=True)
        assert relay.at_commit is None
        assert answer.entry.number == 2 if arrives else type(answer) is Unavailable
        assert (await vex(store)).xp == arrives
        await store.close()
