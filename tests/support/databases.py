"""Empty databases of both kinds, and ways to make them misbehave."""

import asyncio
import os
import secrets
from contextlib import asynccontextmanager, suppress

import asyncpg
import pytest
from sqlalchemy import make_url

from bot.store.database import Database
from tests.support.payloads import guild_id

KINDS = ("sqlite", "postgresql")


@asynccontextmanager
async def empty_database(kind, file=None):
    if kind == "sqlite":
        yield f"sqlite:///{file}"
        return
    server = os.environ.get("TEST_POSTGRES_URL")
    if not server:
        pytest.skip("needs PostgreSQL: set TEST_POSTGRES_URL, or run .ci/with-postgres uv run pytest")
    name, admin = f"test_{secrets.token_hex(8)}", await asyncpg.connect(server)
    await admin.execute(f"CREATE DATABASE {name}")
    try:
        yield make_url(server).set(database=name).render_as_string(hide_password=False)
    finally:
        await admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
        await admin.close()


@asynccontextmanager
async def locked(url, guild=None):
    """Another process holds the write lock: by default, that of the stand-in's first server."""
    database = Database(url)
    try:
        async with database.writing([guild or guild_id(0)]):
            yield
    finally:
        await database.close()


class Relay:
    """Stands between the bot and the tests' PostgreSQL, as a network that can fail."""

    def __init__(self, url):
        self._target = make_url(url)
        self._ends = set()
        self._flowing = asyncio.Event()
        self._flowing.set()
        self.down = False
        self.at_commit = None  # called, once, in place of passing on the commit of a journal entry

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        near = self._target.set(host="127.0.0.1", port=self._server.sockets[0].getsockname()[1])
        self.url = near.render_as_string(hide_password=False)
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.cut()

    def cut(self):
        for end in self._ends:
            end.close()
        self.thaw()

    def freeze(self):
        self._flowing.clear()

    def thaw(self):
        self._flowing.set()

    async def _connect(self, from_bot, to_bot):
        if self.down:
            to_bot.close()
            return
        from_server, to_server = await asyncio.open_connection(self._target.host, self._target.port)
        self._ends |= {to_bot, to_server}
        await asyncio.gather(self._pass_on(from_bot, to_server), self._pass_on(from_server, to_bot))

    async def _pass_on(self, source, sink):
        journalled = False
        with suppress(ConnectionError):
            while data := await source.read(65536):
                await self._flowing.wait()
                journalled |= bool(self.at_commit) and b'"actor_name"' in data
                if journalled and b"COMMIT;" in data:
                    act, self.at_commit = self.at_commit, None
                    act(lambda data=data: sink.write(data))
                    break
                sink.write(data)
        sink.close()
