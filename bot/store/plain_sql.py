"""Running the few statements that every action waits for.

They are plain SQL that both databases spell alike, with `:name` for a parameter. On SQLite they go straight
to the driver, since SQLAlchemy takes several times as long over one as the database does.
"""

import sqlite3
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from sqlalchemy import text
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection


async def select_among(
    connection: AsyncConnection, sql: str, ids: Collection[int]
) -> Iterable[Sequence[Any]]:
    """The rows of a query in which `{}` stands for a list of ids."""
    named = {f"id{place}": key for place, key in enumerate(ids)}
    sql = sql.format(", ".join(f":{name}" for name in named))
    if connection.dialect.name != "sqlite":
        return await connection.execute(text(sql), named)
    with _sqlite_driver(connection, sql) as driver:
        rows: Iterable[Sequence[Any]] = await driver.execute_fetchall(sql, named)
    return rows


async def write(connection: AsyncConnection, sql: str, rows: Sequence[Mapping[str, Any]]) -> None:
    """Run a statement once for each row."""
    if connection.dialect.name != "sqlite":
        await connection.execute(text(sql), rows)
        return
    with _sqlite_driver(connection, sql) as driver:
        await driver.executemany(sql, rows)


@contextmanager
def _sqlite_driver(connection: AsyncConnection, sql: str) -> Iterator[Any]:
    """The driver's connection. Its errors are raised as SQLAlchemy's, by which an outage is recognised."""
    assert connection.sync_connection
    try:
        yield connection.sync_connection.connection.driver_connection
    except sqlite3.Error as error:
        raise DBAPIError.instance(sql, None, error, sqlite3.Error) from error
