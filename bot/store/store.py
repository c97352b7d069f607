"""The store as the road uses it."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import replace
from weakref import WeakValueDictionary

from sqlalchemy import select

from bot.store import which
from bot.store.campaigns import Cache
from bot.store.chores import Chores
from bot.store.database import PATIENCE, READERS, Database, Unavailable
from bot.store.outbox import Outbox
from bot.store.requests import Answer, Request
from bot.store.schema import long_calls
from bot.store.transaction import Transaction
from bot.store.upgrade import upgrade
from bot.store.writer import Writer
from rules.campaign import Campaign
from rules.controls import Call
from rules.dice import Dice, RandomDice
from rules.perform import action_for, blank_campaign, games_for, perform
from rules.refusal import Refusal

_TYPING_WITHIN = 3.0  # seconds, after which Discord has no use for an autocomplete


class Store:
    def __init__(self, url: str, dice: Dice | None = None, *, patience: float = PATIENCE) -> None:
        """`patience` is how many seconds the database may keep an action waiting."""
        self.database = Database(url, patience)
        self.cache = Cache()
        self.chores = Chores(self.database)
        self.outbox = Outbox(self.database, self.chores)
        self._dice = dice or RandomDice()
        self.writer = Writer(self.database, self.cache, self.outbox, self._dice)
        self._shares: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()
        self._deadlines: set[asyncio.Timeout] = set()  # of the looks in progress

    async def open(self) -> None:
        await upgrade(self.database)

    async def turn_away(self) -> None:
        """Whatever is still waiting for the database ends as `Unavailable`."""
        for deadline in self._deadlines:
            if not deadline.expired():
                deadline.reschedule(0)
        await self.writer.finish(within=0)

    async def close(self) -> None:
        await self.writer.finish(within=1)
        await self.chores.close()
        await self.database.close()

    async def answer(self, request: Request) -> Answer:
        if action_for(request.call).slow:
            return await self._rehearse(request)
        if not action_for(request.call).read_only:
            return await self.writer.submit(request)
        async with self.looking(request.guild_id) as transaction:
            return await transaction.answer(request)

    async def _rehearse(self, request: Request) -> Answer:
        """Work a lengthy action out in a thread, so that the writer has only to save it."""
        call, key = request.call, request.campaign_id
        before = blank_campaign(games_for(call)[0], request.channel_id)
        try:
            async with self.looking(request.guild_id) as transaction:
                if chosen := await transaction.choose(request):
                    key, before = chosen, await transaction.campaign(chosen)
            outcome = await asyncio.to_thread(perform, before, call, request.actor, self._dice, request.at)
        except Refusal as refusal:
            return Answer.refusing(refusal, key)
        return await self.writer.submit(replace(request, rehearsed=(before, outcome)))

    @asynccontextmanager
    async def looking(self, guild_id: int, *, typing: bool = False) -> AsyncIterator[Transaction]:
        """A server's campaigns as last committed. It doesn't wait for the writer."""
        # A server gets half the readers at most, so that its flood leaves some for the others.
        share = self._shares.setdefault(guild_id, asyncio.Semaphore(READERS // 2))
        within = _TYPING_WITHIN if typing else self.database.patience
        async with self._deadline(within), share, self.database.reading(brief=typing) as connection:
            transaction = Transaction(connection, self.cache, self._dice)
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

    async def likely_campaigns(self, guild_id: int, channel_id: int, call: Call) -> list[Campaign]:
        """For autocomplete: those that a half-typed command may turn out to be for."""
        try:
            async with self.looking(guild_id, typing=True) as transaction:
                among = which.candidates(transaction.servers[guild_id], channel_id, call)
                found = [await transaction.campaign(key) for key in among]
        except Unavailable:  # the command itself will say so
            return []
        games = games_for(call)
        fitting = [
            campaign for campaign in found if any(campaign.settings.game == game.key for game in games)
        ]
        return fitting or [blank_campaign(games[0], channel_id)]

    async def keep_calls(self, guild_id: int, campaign_id: int | None, calls: Mapping[str, Call]) -> None:
        """A stalled database doesn't hold the card up: its buttons work from memory until they are stored."""
        for key, call in calls.items():
            self.chores.calls[guild_id, key] = campaign_id, call.model_dump_json()
        await self.chores.finish(within=0.5)

    async def kept_call(self, guild_id: int, key: str) -> Call | None:
        if waiting := self.chores.calls.get((guild_id, key)):
            return Call.model_validate_json(waiting[1])
        async with self.database.reading() as connection:
            wanted = (long_calls.c.guild_id == guild_id, long_calls.c.key == key)
            stored = await connection.scalar(select(long_calls.c.call).where(*wanted))
        return None if stored is None else Call.model_validate_json(stored)
