"""What SQLite needs in order to be durable, to lose no update, and to be quick."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

from sqlalchemy import PoolResetState
from sqlalchemy.exc import OperationalError
from sqlalchemy.ext.asyncio import AsyncConnection
from sqlalchemy.util import await_

from bot import private_apis
from bot.store.urls import BadURL

_OLDEST = (3, 35)  # the first with RETURNING, by which the outbox claims a missed result
_PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",
    "foreign_keys=ON",
    "secure_delete=ON",
    "cache_size=-512",  # kB for each connection; the system caches the file too
)
_RETRY = 0.02  # seconds


def check_version() -> None:
    if sqlite3.sqlite_version_info < _OLDEST:
        raise BadURL(
            f"the bot needs SQLite {_OLDEST[0]}.{_OLDEST[1]} or later, and this Python has "
            f"{sqlite3.sqlite_version}. Use a newer Python, or PostgreSQL"
        )


def configure(connection: Any, _record: object) -> None:
    cursor = connection.cursor()
    # Where two processes open a new file together, SQLite fails one at once instead of making it wait.
    for _ in range(100):
        with suppress(sqlite3.OperationalError):
            cursor.execute("PRAGMA journal_mode=WAL")
            break
        await_(asyncio.sleep(_RETRY))
    for pragma in _PRAGMAS:
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


def reset(connection: Any, _record: object, state: PoolResetState) -> None:
    """Roll back what a returned connection left open. The pool's own rollback would delay every answer."""
    if state.asyncio_safe and connection.driver_connection.in_transaction:
        connection.rollback()


async def begin_writing(connection: AsyncConnection, deadline: float) -> None:
    """Wait for the write lock here, since a wait inside the driver can't be called off."""
    while True:
        try:
            # A plain BEGIN would lose the race to upgrade its read lock; IMMEDIATE waits its turn.
            await connection.exec_driver_sql("BEGIN IMMEDIATE")
        except OperationalError as error:
            if "locked" not in str(error.orig) or time.monotonic() > deadline:
                raise
            await asyncio.sleep(_RETRY)
        else:
            return


async def truncate_wal(connection: AsyncConnection) -> bool:
    """Empty the write-ahead log, and tell whether that worked. SQLite can't while a reader uses it."""
    return not (await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")).scalar()


@asynccontextmanager
async def on_the_loop(connection: AsyncConnection) -> AsyncIterator[None]:
    """Run statements here, and not on aiosqlite's thread.

    A roll's statements take microseconds, but their trips to that thread and back add two thirds to its
    processor time. Only the commit waits for the disk, so that stays outside.
    """
    with private_apis.without_its_thread((await connection.get_raw_connection()).driver_connection):
        yield
