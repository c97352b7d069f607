"""A real PgBouncer in transaction mode, which `.ci/with-postgres` starts."""

import os

import pytest
from sqlalchemy import make_url, text

from bot.store.database import Database, Unavailable
from tests.support.audit import balanced, burst, enlist
from tests.support.wire import until


@pytest.fixture
def pooled_url(postgres_url):
    if "TEST_PGBOUNCER_URL" not in os.environ:
        pytest.skip("needs PgBouncer: run .ci/with-postgres uv run pytest")
    pooler = make_url(os.environ["TEST_PGBOUNCER_URL"])
    return pooler.set(database=make_url(postgres_url).database).render_as_string(hide_password=False)


async def ask(url, *statements):
    database = Database(url)
    try:
        async with database.reading() as connection:
            return [await connection.execute(text(statement)) for statement in statements][-1].scalar()
    finally:
        await database.close()


async def test_every_command_works_through_the_pooler(wire, pooled_url, postgres_url):
    await wire.start_bot(DATABASE_URL=f"{pooled_url}?pgbouncer=true")
    await enlist(wire, (0, 1))
    rolls = await burst(wire, 20, (0, 1))
    looks = [await wire.slash(command, wait=0) for command in ("roster show", "log", "campaign export") * 3]
    await until(lambda: all(reply.messages for reply in rolls + looks))
    assert all("Lesson Learnt" in roll.text for roll in rolls)
    assert all(look.messages[0]["embeds"][0].get("title") for look in looks), "a refusal has no title"
    assert await balanced(wire, postgres_url) == 22
    assert "ERROR" not in wire.log


async def test_a_prepared_statement_that_goes_missing_names_the_option(postgres_url):
    with pytest.raises(Unavailable, match="Add pgbouncer=true"):
        await ask(postgres_url, "SELECT 1", "DEALLOCATE ALL", "SELECT 1")


async def test_sslrootcert_system_trusts_just_what_the_system_does(pooled_url, monkeypatch):
    url = f"{pooled_url}?pgbouncer=true&sslrootcert=system"
    with pytest.raises(Unavailable, match="certificate verify failed"):
        await ask(url, "SELECT 1")
    monkeypatch.setenv("SSL_CERT_FILE", os.environ["TEST_PGBOUNCER_CERTIFICATE"])
    assert await ask(url, "SELECT 1") == 1
    assert await ask(f"{url}&sslmode=verify-full", "SELECT 1") == 1
