"""Connections, locks and time-outs, behind one interface for SQLite and PostgreSQL."""

import asyncio
import time
from collections.abc import AsyncIterator, Collection
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from typing import Any

from sqlalchemy import URL, event, text
from sqlalchemy.exc import DBAPIError, OperationalError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.store import sqlite
from bot.store.urls import async_url, asyncpg_arguments, sqlite_file

PATIENCE = 30.0  # seconds
READERS = 4

# The time-out frees the locks of a process that froze, or whose machine vanished, while it held them.
_LOCK_GUILDS = text(
    "SELECT set_config('idle_in_transaction_session_timeout', :patience, true), pg_advisory_xact_lock(id) "
    "FROM unnest(CAST(:ids AS bigint[])) AS id"
)
# PostgreSQL's codes for a lost connection, a read-only standby, a full disk, a lock, a shutdown, and I/O.
_OUTAGES = ("08", "25006", "25P03", "53", "55", "57", "58")
# Its codes for a prepared statement that is missing, and for one that is already there.
_MIXED_UP_STATEMENTS = ("26000", "42P05")


class Unavailable(Exception):
    """The database is down, full or stalled. The message is for the host."""


class Database:
    """One connection that writes, and a pool that reads without queueing behind it."""

    def __init__(self, written_url: str, patience: float = PATIENCE) -> None:
        url = async_url(written_url)
        self.file, self.patience = sqlite_file(url), patience
        self.is_sqlite = self.file is not None
        if self.is_sqlite:
            sqlite.check_version()
            self._writer = _sqlite_engine(url, 1, patience, busy_wait=0)
            self._readers = _sqlite_engine(url, READERS, patience, busy_wait=2)
        else:
            self._writer = _postgresql_engine(url, 1, patience, "READ COMMITTED")
            self._readers = _postgresql_engine(url, READERS, patience, "REPEATABLE READ")

    @asynccontextmanager
    async def writing(
        self, guild_ids: Collection[int], *, brief: bool = False
    ) -> AsyncIterator[AsyncConnection]:
        """A transaction in which nobody else, in any process, writes for these servers.

        `brief` promises that no statement in it takes more than a few milliseconds.
        """
        deadline = time.monotonic() + self.patience
        async with _connected(self._writer) as connection:
            async with self._running(connection, brief):
                if self.is_sqlite:
                    await sqlite.begin_writing(connection, deadline)
                elif guild_ids:
                    # In order, so that two processes can't each hold a lock that the other waits for.
                    wanted = {"ids": sorted(guild_ids), "patience": f"{self.patience * 1000:.0f}"}
                    await connection.execute(_LOCK_GUILDS, wanted)
                yield connection
            await connection.commit()

    @asynccontextmanager
    async def reading(self, *, brief: bool = False) -> AsyncIterator[AsyncConnection]:
        """One consistent view of what has been committed."""
        async with _connected(self._readers) as connection, self._running(connection, brief):
            if self.is_sqlite:
                await connection.exec_driver_sql("BEGIN")
            yield connection

    async def scrub(self) -> None:
        """After an erasure, empty SQLite's write-ahead log, which still holds the old pages.

        It tries for two seconds, and leaves the writer's connection to other servers between its tries.
        """
        if not self.is_sqlite:
            return
        for _ in range(40):
            async with _connected(self._writer) as connection:
                if await sqlite.truncate_wal(connection):
                    return
            await asyncio.sleep(0.05)

    async def close(self) -> None:
        await self._readers.dispose()
        await self._writer.dispose()

    def _running(self, connection: AsyncConnection, brief: bool) -> AbstractAsyncContextManager[None]:
        return sqlite.on_the_loop(connection) if brief and self.is_sqlite else nullcontext()


@asynccontextmanager
async def _connected(engine: AsyncEngine) -> AsyncIterator[AsyncConnection]:
    connected = False
    try:
        async with engine.connect() as connection:
            connected = True
            yield connection
    except Exception as error:
        if getattr(getattr(error, "orig", None), "sqlstate", None) in _MIXED_UP_STATEMENTS:
            raise Unavailable("it seems to be behind a pooler. Add pgbouncer=true to DATABASE_URL") from error
        if connected and not _is_outage(error):
            raise
        raise Unavailable(str(getattr(error, "orig", error)) or "it did not answer in time") from error


def _is_outage(error: Exception) -> bool:
    if isinstance(error, DBAPIError) and not isinstance(error, OperationalError):
        return error.connection_invalidated or str(getattr(error.orig, "sqlstate", "")).startswith(_OUTAGES)
    return isinstance(error, OperationalError | OSError)


def _engine(url: URL, size: int, patience: float, **options: Any) -> AsyncEngine:
    # The parameters hold players' text and interactions' tokens, which have no place in a log.
    return create_async_engine(
        url, pool_size=size, max_overflow=0, pool_timeout=patience, hide_parameters=True, **options
    )


def _sqlite_engine(url: URL, size: int, patience: float, *, busy_wait: float) -> AsyncEngine:
    # No isolation level, since the driver's own BEGIN comes too late, and loses updates.
    driver = {"timeout": busy_wait, "isolation_level": None}
    engine = _engine(url, size, patience, connect_args=driver, pool_reset_on_return=None)
    event.listen(engine.sync_engine, "connect", sqlite.configure)
    event.listen(engine.sync_engine, "reset", sqlite.reset)
    return engine


def _postgresql_engine(url: URL, size: int, patience: float, isolation: str) -> AsyncEngine:
    driver = asyncpg_arguments(url) | {"timeout": patience, "command_timeout": patience}
    bare = URL.create(url.drivername)
    return _engine(bare, size, patience, connect_args=driver, pool_pre_ping=True, isolation_level=isolation)
