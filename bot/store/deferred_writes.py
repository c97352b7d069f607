"""Small writes that no roll should wait for. They gather in memory, and go to the database together."""

import asyncio
import logging
from collections.abc import Collection

from sqlalchemy import bindparam, delete, text, update

from bot.store.database import Database, Unavailable
from bot.store.schema import outbox

log = logging.getLogger(__name__)

_SHOWN = delete(outbox).where(outbox.c.interaction_id == bindparam("id"))
_DUE = update(outbox).where(outbox.c.interaction_id == bindparam("id")).values(due=bindparam("until"))
_KEEP_CALL = text(
    "INSERT INTO long_calls (guild_id, key, campaign_id, call) VALUES (:guild_id, :key, :campaign_id, :call) "
    "ON CONFLICT DO NOTHING"
)


class DeferredWrites:
    """A write stays in memory until it is committed, so none is lost while the database is down."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._working: asyncio.Task[None] | None = None
        self.shown: set[int] = set()  # results to take out of the outbox
        self.due: dict[int, float] = {}  # results in the outbox, to their new due time
        self.calls: dict[tuple[int, str], tuple[int | None, str]] = {}  # server and key, to campaign and call

    def start(self) -> None:
        if self._pending() and (self._working is None or self._working.done()):
            self._working = asyncio.create_task(self._work())

    async def finish(self, within: float) -> None:
        """Wait up to that many seconds for the writes. Those that take longer still go ahead."""
        self.start()
        if self._working:
            await asyncio.wait([self._working], timeout=within)

    async def close(self) -> None:
        await self.finish(within=1)
        if self._working:
            self._working.cancel()
            await asyncio.wait([self._working], timeout=1)

    def _pending(self) -> Collection[object]:
        return self.shown or self.due or self.calls

    async def _work(self) -> None:
        try:
            while self._pending():
                await self._write()
        except Unavailable as error:
            log.debug("Deferred writes must wait for the database: %s", error)

    async def _write(self) -> None:
        async with self._database.writing((), brief=True) as connection:
            shown, due, calls = set(self.shown), dict(self.due), dict(self.calls)
            if shown:
                await connection.execute(_SHOWN, [{"id": key} for key in sorted(shown)])
            if due:
                await connection.execute(_DUE, [{"id": key, "until": due[key]} for key in sorted(due)])
            if calls:
                rows = [
                    {"guild_id": guild_id, "key": key, "campaign_id": campaign_id, "call": call}
                    for (guild_id, key), (campaign_id, call) in calls.items()
                ]
                await connection.execute(_KEEP_CALL, rows)
        self.shown -= shown
        self.due = {key: until for key, until in self.due.items() if due.get(key) != until}
        self.calls = {key: call for key, call in self.calls.items() if key not in calls}
