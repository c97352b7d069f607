"""The database with its cache and outbox, opened and closed together."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from sqlalchemy import select

from bot.store.campaigns import Cache
from bot.store.database import PATIENCE, READERS, Database, Unavailable
from bot.store.deferred_writes import DeferredWrites
from bot.store.outbox import Outbox
from bot.store.schema import long_calls
from bot.store.stamps import find_stamp, number_in
from bot.store.transaction import Transaction
from bot.store.upgrade import upgrade
from rules.campaign import Campaign
from rules.controls import Call

_STAMP_WITHIN = 0.5  # seconds
_AUTOCOMPLETE_WITHIN = 3.0  # seconds, after which Discord has no use for an autocomplete


class Store:
    def __init__(self, url: str, *, patience: float = PATIENCE) -> None:
        """`patience` is how many seconds the database may keep an action waiting."""
        self.database = Database(url, patience)
        self.cache = Cache()
        self.deferred_writes = DeferredWrites(self.database)
        self.outbox = Outbox(self.database, self.deferred_writes)
        self._shares: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()
        self._deadlines: set[asyncio.Timeout] = set()  # of the reads in progress

    async def open(self) -> None:
        await upgrade(self.database)

    def abort_reads(self) -> None:
        """Every read in progress ends at once, by raising `Unavailable`."""
        for deadline in self._deadlines:
            if not deadline.expired():
                deadline.reschedule(0)

    async def close(self) -> None:
        await self.deferred_writes.close()
        await self.database.close()

    @asynccontextmanager
    async def reading(self, guild_id: int, *, autocomplete: bool = False) -> AsyncIterator[Transaction]:
        """A server's campaigns as last committed. It doesn't wait for the writer."""
        # A server gets half the readers at most, so that its flood leaves some for the others.
        share = self._shares.setdefault(guild_id, asyncio.Semaphore(READERS // 2))
        within = _AUTOCOMPLETE_WITHIN if autocomplete else self.database.patience
        async with self._deadline(within), share, self.database.reading(brief=autocomplete) as connection:
            transaction = Transaction(connection, self.cache)
            await transaction.open([guild_id])
            yield transaction

    @asynccontextmanager
    async def _deadline(self, seconds: float) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(seconds) as deadline:
                self._deadlines.add(deadline)
                try:
                    yield
                finally:
                    self._deadlines.remove(deadline)
        except TimeoutError:
            raise Unavailable("it did not answer in time") from None

    async def campaign(self, guild_id: int, campaign_id: int | None) -> Campaign | None:
        """One of a server's campaigns as last committed, or None if it has no such campaign."""
        async with self.reading(guild_id) as transaction:
            if campaign_id is None or campaign_id not in transaction.servers[guild_id]:
                return None
            return await transaction.campaign(campaign_id)

    async def latest_stamp(self, campaign_id: int | None) -> str:
        """The stamp for a card that is drawn now. If the database stalls, the card goes out without one."""
        if not campaign_id:
            return ""
        try:
            async with self._deadline(_STAMP_WITHIN), self.database.reading(brief=True) as connection:
                return await find_stamp(connection, campaign_id, None)
        except Unavailable:
            return ""

    async def knows_stamp(self, campaign_id: int, stamp: str) -> bool:
        async with self._deadline(self.database.patience), self.database.reading(brief=True) as connection:
            return await find_stamp(connection, campaign_id, number_in(stamp)) == stamp

    async def keep_calls(self, guild_id: int, campaign_id: int | None, calls: Mapping[str, Call]) -> None:
        """Store calls that are too long for a button's id. If the database stalls, they work from memory."""
        for key, call in calls.items():
            self.deferred_writes.calls[guild_id, key] = campaign_id, call.model_dump_json()
        await self.deferred_writes.finish(within=0.5)

    async def kept_call(self, guild_id: int, key: str) -> Call | None:
        if waiting := self.deferred_writes.calls.get((guild_id, key)):
            return Call.model_validate_json(waiting[1])
        async with self.database.reading() as connection:
            wanted = (long_calls.c.guild_id == guild_id, long_calls.c.key == key)
            stored = await connection.scalar(select(long_calls.c.call).where(*wanted))
        return None if stored is None else Call.model_validate_json(stored)
