"""Connections, locks and time-outs: all that differs between SQLite and PostgreSQL."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager, suppress
from typing import Any

from sqlalchemy import URL, event, text
from sqlalchemy.exc import DBAPIError, OperationalError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine
from sqlalchemy.util import await_

from bot.store.urls import async_url, dsn, sqlite_file

PATIENCE = 30.0  # seconds
READERS = 4

# The time-out frees the locks of a process that froze, or whose machine vanished, while it held them.
_LOCK_GUILDS = text(
    "SELECT set_config('idle_in_transaction_session_timeout', :patience, true), pg_advisory_xact_lock(id) "
    "FROM unnest(CAST(:ids AS bigint[])) AS id"
)
# PostgreSQL's codes for a lost connection, a read-only standby, a full disk, a lock, a shutdown, and I/O.
_OUTAGES = ("08", "25006", "25P03", "53", "55", "57", "58")
_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")


class Unavailable(Exception):
    """The database is down, full or stalled. The message is for the host."""


class Database:
    """One connection that writes, and a pool that reads without queueing behind it."""

    def __init__(self, written_url: str, patience: float = PATIENCE) -> None:
        url = async_url(written_url)
        self.file, self.patience = sqlite_file(url), patience
        self.is_sqlite = self.file is not None
        if self.is_sqlite:
            self._writer, self._readers = (_sqlite_engine(url, size, patience) for size in (1, READERS))
        else:
            self._writer = _postgresql_engine(url, 1, patience, "READ COMMITTED")
            self._readers = _postgresql_engine(url, READERS, patience, "REPEATABLE READ")

    @asynccontextmanager
    async def writing(self, guild_ids: Collection[int]) -> AsyncIterator[AsyncConnection]:
        """A transaction in which nobody else, in any process, writes for these servers."""
        deadline = time.monotonic() + self.patience
        async with _connected(self._writer) as connection:
            if self.is_sqlite:
                await _take_the_file(connection, deadline)
            elif guild_ids:
                # In order, so that two processes can't each hold a lock that the other waits for.
                wanted = {"ids": sorted(guild_ids), "patience": f"{self.patience * 1000:.0f}"}
                await connection.execute(_LOCK_GUILDS, wanted)
            yield connection
            await connection.commit()

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[AsyncConnection]:
        """One consistent view of what has been committed."""
        async with _connected(self._readers) as connection:
            if self.is_sqlite:
                await connection.exec_driver_sql("BEGIN")
            yield connection

    async def scrub(self) -> None:
        """After an erasure, empty SQLite's write-ahead log, which still holds the old pages."""
        if self.is_sqlite:
            async with _connected(self._writer) as connection:
                await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    async def close(self) -> None:
        await self._readers.dispose()
        await self._writer.dispose()


@asynccontextmanager
async def _connected(engine: AsyncEngine) -> AsyncIterator[AsyncConnection]:
    connected = False
    try:
        async with engine.connect() as connection:
            connected = True
            yield connection
    except Exception as error:
        if connected and not _is_outage(error):
            raise
        raise Unavailable(str(getattr(error, "orig", error)) or "it did not answer in time") from error


def _is_outage(error: Exception) -> bool:
    if isinstance(error, DBAPIError) and not isinstance(error, OperationalError):
        return error.connection_invalidated or str(getattr(error.orig, "sqlstate", "")).startswith(_OUTAGES)
    return isinstance(error, OperationalError | OSError)


async def _take_the_file(connection: AsyncConnection, deadline: float) -> None:
    """Wait for SQLite's write lock in short spells, since a wait inside the driver can't be called off."""
    while True:
        try:
            # A plain BEGIN would lose the race to upgrade its read lock; IMMEDIATE waits its turn.
            await connection.exec_driver_sql("BEGIN IMMEDIATE")
        except OperationalError as error:
            if "locked" not in str(error.orig) or time.monotonic() > deadline:
                raise
        else:
            return


def _engine(url: URL, size: int, patience: float, **options: Any) -> AsyncEngine:
    # The parameters hold players' text and interactions' tokens, which have no place in a log.
    return create_async_engine(
        url, pool_size=size, max_overflow=0, pool_timeout=patience, hide_parameters=True, **options
    )


def _sqlite_engine(url: URL, size: int, patience: float) -> AsyncEngine:
    # No isolation level, since the driver's own BEGIN comes too late, and loses updates.
    engine = _engine(url, size, patience, connect_args={"timeout": 1, "isolation_level": None})

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _record: object) -> None:
        cursor = connection.cursor()
        # Where two processes open a new file together, SQLite fails one at once instead of making it wait.
        for _ in range(20):
            with suppress(sqlite3.OperationalError):
                cursor.execute("PRAGMA journal_mode=WAL")
                break
            await_(asyncio.sleep(0.05))
        for pragma in _PRAGMAS:
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    return engine


def _postgresql_engine(url: URL, size: int, patience: float, isolation: str) -> AsyncEngine:
    driver = {"dsn": dsn(url), "timeout": patience, "command_timeout": patience}
    bare = URL.create(url.drivername)
    return _engine(bare, size, patience, connect_args=driver, pool_pre_ping=True, isolation_level=isolation)
