import pytest

from bot.store import urls
from bot.store.store import Store
from bot.store.urls import BadURL, async_url, dsn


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
    assert dsn(async_url(written)) == "postgresql://me:p%40ss@db/a?sslmode=require"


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
        ("sqlite://", "needs a file"),
        ("sqlite:///no/such/folder/a.db", "doesn't exist"),
    ],
)
def test_a_bad_url_is_refused_by_its_cause_and_not_quoted(written, cause):
    with pytest.raises(BadURL, match=cause) as refusal:
        async_url(written)
    assert "hunter2" not in str(refusal.value)


def test_postgresql_without_its_driver_names_the_extra(monkeypatch):
    monkeypatch.setattr(urls, "find_spec", lambda name: None)
    with pytest.raises(BadURL, match=r"\[postgres\]"):
        async_url("postgres://db/a")
