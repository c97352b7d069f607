"""Some servers' campaigns and journals, as one database transaction sees them."""

import time
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import journal, schema
from bot.store.campaigns import Cache, Serialised, load, with_past
from bot.store.plain_sql import select_among
from bot.store.writes import Cause, Writes
from rules.campaign import Campaign
from rules.journal import Entry, History, Query
from rules.ledger import UNUSED
from rules.records import Settings

_CAMPAIGNS = "SELECT id, guild_id, entries, settings FROM campaigns WHERE guild_id IN ({}) ORDER BY id"


class Transaction:
    """Whatever is read from it includes all that has been saved to it, flushed or not."""

    def __init__(
        self, connection: AsyncConnection, cache: Cache, due: Callable[[], float] = time.time
    ) -> None:
        """`due` tells when a result that enters the outbox now counts as missed."""
        self._connection, self._cache, self._due = connection, cache, due
        self._writes = Writes()
        self._loaded: dict[int, Campaign] = {}
        self.servers: dict[int, dict[int, Settings]] = defaultdict(dict)  # each one's campaigns, by id
        self.changed: dict[int, Campaign] = {}

    async def open(self, guild_ids: Collection[int]) -> None:
        for key, guild_id, entries, stored in await select_among(self._connection, _CAMPAIGNS, guild_ids):
            if cached := self._cache.get(key, entries):
                self._loaded[key] = cached
            self.servers[guild_id][key] = cached.settings if cached else Settings.model_validate_json(stored)

    async def campaign(self, campaign_id: int, since: int = UNUSED) -> Campaign:
        """A campaign with its recent events, and with all those from the moment `since`."""
        if campaign_id not in self._loaded:
            self._loaded[campaign_id] = await load(self._connection, campaign_id)
            self._cache.put(campaign_id, self._loaded[campaign_id])
        if since < self._loaded[campaign_id].ledger.start:
            await self.flush()
        return await with_past(self._connection, campaign_id, self._loaded[campaign_id], since)

    async def flush(self) -> None:
        writes, self._writes = self._writes, Writes()
        await writes.send(self._connection, self._due())

    def save(
        self,
        guild_id: int,
        campaign_id: int,
        campaign: Campaign,
        entry: Entry,
        written: Serialised,
        cause: Cause,
    ) -> None:
        """Keep an action's changes and its journal entry, to be written at the next flush."""
        self._writes.add(guild_id, campaign_id, campaign, entry, written, cause)
        self.servers[guild_id][campaign_id] = campaign.settings
        self._loaded[campaign_id] = self.changed[campaign_id] = campaign

    async def record_rows(self, campaign_id: int) -> Sequence[tuple[str, str]]:
        """The tag and JSON of every record but the settings, in order."""
        await self.flush()
        own = schema.records.c
        rows = select(own.tag, own.data).where(own.campaign_id == campaign_id).order_by(own.id)
        return [(tag, data) for tag, data in await self._connection.execute(rows)]

    async def history(self, campaign_id: int, query: Query) -> History:
        await self.flush()
        return await journal.find(self._connection, campaign_id, query)

    async def has_handled(self, interaction_id: int) -> bool:
        await self.flush()
        return bool(await journal.already_handled(self._connection, [interaction_id]))

    async def was_pressed(self, origin: int) -> bool:
        await self.flush()
        return await journal.was_pressed(self._connection, origin)

    async def is_undone(self, campaign_id: int, number: int) -> bool:
        await self.flush()
        return await journal.is_undone(self._connection, campaign_id, number)
