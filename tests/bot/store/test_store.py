import asyncio
import itertools
from datetime import UTC, datetime

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from bot.store.database import async_url
from bot.store.requests import Repeated, Request
from bot.store.schema import metadata
from bot.store.store import Store
from rules.controls import call
from rules.records import Model
from tests.support.tabletop import ACTORS

_ids = itertools.count(1)


def request(verb, /, **options):
    return Request(next(_ids), 7, 8, ACTORS["gm"], call(verb, **options), datetime(2026, 1, 1, tzinfo=UTC))


@pytest.fixture
async def stores(tmp_path):
    """Two stores on one database, as two processes would have."""
    both = [Store(f"sqlite:///{tmp_path}/store.db") for _ in range(2)]
    for store in both:
        await store.open()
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


async def test_the_migrations_make_the_schema_that_the_code_uses(stores):
    async with stores[0].database.reading() as connection:
        assert (
            await connection.run_sync(
                lambda sync: compare_metadata(MigrationContext.configure(sync), metadata)
            )
            == []
        )


@pytest.mark.parametrize(
    ("written", "driver"),
    [
        ("sqlite:///a.db", "sqlite+aiosqlite"),
        ("sqlite+aiosqlite:///a.db", "sqlite+aiosqlite"),
        ("postgres://me@localhost/a", "postgresql+asyncpg"),
    ],
)
def test_urls_work_as_hosts_print_them(written, driver):
    assert async_url(written).drivername == driver
