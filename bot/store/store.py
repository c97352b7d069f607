"""The store as the road uses it."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass

from sqlalchemy import select, text

from bot.store import which
from bot.store.campaigns import Cache
from bot.store.database import Database
from bot.store.requests import Answer, Request
from bot.store.schema import campaigns, journal, long_calls, outbox
from bot.store.transaction import Transaction
from bot.store.writer import Writer
from rules.campaign import Campaign
from rules.controls import Call
from rules.dice import Dice, RandomDice
from rules.journal import Entry
from rules.perform import action_for, blank_campaign, games_for
from rules.records import Settings

_KEEP_CALL = text(
    "INSERT INTO long_calls (guild_id, key, campaign_id, call) VALUES (:guild_id, :key, :campaign_id, :call) "
    "ON CONFLICT DO NOTHING"
)


@dataclass(frozen=True)
class Unposted:
    interaction_id: int
    token: str
    guild_id: int
    channel_id: int
    answer: Answer


class Store:
    def __init__(self, url: str, dice: Dice | None = None) -> None:
        self.database = Database(url)
        self.cache = Cache()
        self._dice = dice or RandomDice()
        self.writer = Writer(self.database, self.cache, self._dice)

    async def open(self) -> None:
        await self.database.migrate()

    async def close(self) -> None:
        await self.writer.finish()
        await self.database.close()

    async def answer(self, request: Request) -> Answer:
        if not action_for(request.call).looks:
            return await self.writer.submit(request)
        async with self.looking(request.guild_id) as transaction:
            return await transaction.answer(request)

    @asynccontextmanager
    async def looking(self, guild_id: int) -> AsyncIterator[Transaction]:
        """A server's campaigns as last committed. It doesn't wait for the writer."""
        async with self.database.reading() as connection:
            transaction = Transaction(connection, self.cache, self._dice)
            await transaction.open([guild_id])
            yield transaction

    async def likely_campaigns(self, guild_id: int, channel_id: int, call: Call) -> list[Campaign]:
        """For autocomplete: those that a half-typed command may turn out to be for."""
        async with self.looking(guild_id) as transaction:
            among = which.candidates(transaction.servers[guild_id], channel_id, call)
            found = [await transaction.campaign(key) for key in among]
        games = games_for(call)
        fitting = [
            campaign for campaign in found if any(campaign.settings.game == game.key for game in games)
        ]
        return fitting or [blank_campaign(games[0], channel_id)]

    async def keep_calls(self, guild_id: int, campaign_id: int | None, calls: Mapping[str, Call]) -> None:
        rows = [
            {"guild_id": guild_id, "key": key, "campaign_id": campaign_id, "call": call.model_dump_json()}
            for key, call in calls.items()
        ]
        async with self.database.writing(()) as connection:
            await connection.execute(_KEEP_CALL, rows)

    async def kept_call(self, guild_id: int, key: str) -> Call | None:
        async with self.database.reading() as connection:
            wanted = (long_calls.c.guild_id == guild_id, long_calls.c.key == key)
            stored = await connection.scalar(select(long_calls.c.call).where(*wanted))
        return None if stored is None else Call.model_validate_json(stored)

    async def unposted(self) -> list[Unposted]:
        """Results that were saved but never shown, oldest first."""
        same_entry = (journal.c.campaign_id == outbox.c.campaign_id) & (journal.c.number == outbox.c.number)
        query = (
            select(outbox, campaigns.c.guild_id, campaigns.c.settings, journal.c.entry)
            .select_from(outbox.join(campaigns).join(journal, same_entry))
            .order_by(outbox.c.campaign_id, outbox.c.number)
        )
        async with self.database.reading() as connection:
            rows = (await connection.execute(query)).all()
        found = []
        for row in rows:
            entry = Entry.model_validate_json(row.entry)
            answer = Answer(entry.report, row.campaign_id, Settings.model_validate_json(row.settings), entry)
            found.append(Unposted(row.interaction_id, row.token, row.guild_id, row.channel_id, answer))
        return found
