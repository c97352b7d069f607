"""Connections, locks and migrations: all that differs between SQLite and PostgreSQL."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from importlib.resources import files
from typing import Any

from sqlalchemy import URL, Connection, event, make_url, text
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgres": "postgresql+asyncpg",
    "postgresql": "postgresql+asyncpg",
}
_LOCK_GUILDS = text("SELECT pg_advisory_xact_lock(id) FROM unnest(CAST(:ids AS bigint[])) AS id")
_MIGRATION_LOCK = 0  # no server has this id


def async_url(written: str) -> URL:
    """A URL as hosts print it, with the async driver filled in."""
    url = make_url(written)
    if url.get_backend_name() not in _DRIVERS:
        raise ValueError("the database must be SQLite or PostgreSQL")
    if url.get_backend_name() == "sqlite" and url.database in (None, "", ":memory:"):
        raise ValueError("a SQLite database needs a file, as in sqlite:///aftermath.db")
    return url.set(drivername=_DRIVERS[url.get_backend_name()])


class Database:
    """One connection that writes, and a pool that reads without queueing behind it."""

    def __init__(self, written_url: str) -> None:
        url = async_url(written_url)
        self.is_sqlite = url.get_backend_name() == "sqlite"
        if self.is_sqlite:
            # A plain BEGIN would lose the race to upgrade its read lock; IMMEDIATE waits its turn.
            self._writer = _sqlite_engine(url, "BEGIN IMMEDIATE", connections=1)
            self._readers = _sqlite_engine(url, "BEGIN", connections=3)
        else:
            self._writer = create_async_engine(url, pool_size=1, max_overflow=0, pool_pre_ping=True)
            self._readers = create_async_engine(url, pool_pre_ping=True, isolation_level="REPEATABLE READ")

    @asynccontextmanager
    async def writing(self, guild_ids: Collection[int]) -> AsyncIterator[AsyncConnection]:
        """A transaction in which nobody else, in any process, writes for these servers."""
        async with self._writer.begin() as connection:
            if guild_ids and not self.is_sqlite:
                await connection.execute(_LOCK_GUILDS, {"ids": sorted(guild_ids)})
            yield connection

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[AsyncConnection]:
        """One consistent view of what has been committed."""
        async with self._readers.connect() as connection:
            yield connection

    async def migrate(self) -> None:
        async with self.writing([_MIGRATION_LOCK]) as connection:
            await connection.run_sync(_upgrade)

    async def close(self) -> None:
        await self._readers.dispose()
        await self._writer.dispose()


def _sqlite_engine(url: URL, begin: str, *, connections: int) -> AsyncEngine:
    engine = create_async_engine(url, pool_size=connections, max_overflow=0, connect_args={"timeout": 30})

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _record: object) -> None:
        connection.isolation_level = None  # the driver's own BEGIN comes too late, and loses updates
        cursor = connection.cursor()
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    @event.listens_for(engine.sync_engine, "begin")
    def open_transaction(connection: Connection) -> None:
        connection.exec_driver_sql(begin)

    return engine


def _upgrade(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(files("migrations")).replace("%", "%%"))
    command.upgrade(config, "head")
