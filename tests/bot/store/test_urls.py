import sqlite3

import pytest

from bot.store import urls
from bot.store.store import Store
from bot.store.urls import BadURL, async_url, asyncpg_arguments, ignored_options


@pytest.mark.parametrize("written", ["sqlite:///a.db", "sqlite+aiosqlite:///a.db", " sqlite:///./a.db\n"])
def test_a_sqlite_url_works_however_it_is_spelt(written, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert str(async_url(written)) == f"sqlite+aiosqlite:///{tmp_path}/a.db"


@pytest.mark.parametrize(
    "written",
    [
        "postgres://me:p%40ss@db/a?sslmode=require",
        "postgresql://me:p%40ss@db/a?sslmode=require&channel_binding=require&connect_timeout=10",
        "postgresql+asyncpg://me:p%40ss@db/a?ssl=true",
    ],
)
def test_a_postgresql_url_works_as_hosts_print_it(written):
    assert asyncpg_arguments(async_url(written)) == {"dsn": "postgresql://me:p%40ss@db/a?sslmode=require"}


async def test_postgresql_accepts_what_is_left_of_a_hosts_url(postgres_url):
    store = Store(f"{postgres_url}?sslmode=prefer&channel_binding=prefer&application_name=aftermath")
    async with store.database.reading() as connection:
        assert (await connection.exec_driver_sql("SHOW application_name")).scalar() == "aftermath"
    await store.close()


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("hunter2", "should read like"),
        ("postgres://me:hunter2/a", "should read like"),
        ("postgres://me:a@hunter2@db/a", "%40"),
        ("mysql://me:hunter2@db/a", "SQLite or PostgreSQL"),
        ("postgres://me:hunter2@db/a?sslrootcert=system&sslmode=require", "must be verify-full"),
        ("postgres://me:hunter2@db/a?sslrootcert=system&sslcert=mine.crt", "with sslcert"),
        ("postgres://me:hunter2@db/a?sslrootcert=lost.crt&sslmode=verify-ca", "that sslrootcert names"),
        ("sqlite://", "needs a file"),
        ("sqlite:///no/such/folder/a.db", "doesn't exist"),
    ],
)
def test_a_bad_url_is_refused_by_its_cause_and_not_quoted(written, cause):
    with pytest.raises(BadURL, match=cause) as refusal:
        async_url(written)
    assert "hunter2" not in str(refusal.value)


def test_the_options_that_have_no_effect_are_named():
    hosts = "postgres://db/a?sslmode=require&channel_binding=require&pgbouncer=true&connection_limit=1"
    assert ignored_options(hosts) == ["channel_binding", "connection_limit"]
    assert ignored_options("sqlite:///a.db?cache=shared") == ["cache"]


def test_a_sqlite_too_old_to_post_missed_results_is_refused_at_once(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(BadURL, match=r"SQLite 3\.35 or later"):
        Store(f"sqlite:///{tmp_path}/a.db")


def test_postgresql_without_its_driver_names_the_extra(monkeypatch):
    monkeypatch.setattr(urls, "find_spec", lambda name: None)
    with pytest.raises(BadURL, match=r"\[postgres\]"):
        async_url("postgres://db/a")
