"""One transaction's work: load, pick the campaign, run the rule, and save the changes with their entry."""

import time
from collections import defaultdict
from collections.abc import Callable, Collection

from sqlalchemy import bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import journal, schema, which
from bot.store.campaigns import Cache, load
from bot.store.requests import Answer, Request
from bot.store.writes import Writes
from rules.campaign import Campaign
from rules.controls import NEW_CAMPAIGN
from rules.dice import Dice
from rules.games import GAMES
from rules.library import find_table, homebrew_named
from rules.perform import action_for, blank_campaign, games_for, perform, query_for
from rules.records import Model, Settings
from rules.refusal import Refusal
from rules.report import note

_columns = schema.campaigns.c
_CAMPAIGNS = (
    select(_columns.id, _columns.guild_id, _columns.entries, _columns.settings)
    .where(_columns.guild_id.in_(bindparam("guilds", expanding=True)))
    .order_by(_columns.id)
)


class Transaction:
    """Each request sees all that those before it did. One that is refused leaves no trace."""

    def __init__(
        self, connection: AsyncConnection, cache: Cache, dice: Dice, due: Callable[[], float] = time.time
    ) -> None:
        """`due` tells when a result that enters the outbox now counts as missed."""
        self._connection, self._cache, self._dice, self._due = connection, cache, dice, due
        self._writes = Writes()
        self._loaded: dict[int, Campaign] = {}
        self.servers: dict[int, dict[int, Settings]] = defaultdict(dict)  # each one's campaigns, by id
        self.changed: dict[int, Campaign] = {}

    async def open(self, guild_ids: Collection[int]) -> None:
        for key, guild_id, entries, stored in await self._connection.execute(
            _CAMPAIGNS, {"guilds": list(guild_ids)}
        ):
            if cached := self._cache.get(key, entries):
                self._loaded[key] = cached
            self.servers[guild_id][key] = cached.settings if cached else Settings.model_validate_json(stored)

    async def campaign(self, campaign_id: int) -> Campaign:
        if campaign_id not in self._loaded:
            self._loaded[campaign_id] = await load(self._connection, campaign_id)
            self._cache.put(campaign_id, self._loaded[campaign_id])
        return self._loaded[campaign_id]

    async def flush(self) -> None:
        writes, self._writes = self._writes, Writes()
        await writes.send(self._connection, self._due())

    async def answer(self, request: Request) -> Answer:
        campaign_id = None
        try:
            campaign_id = await self.choose(request)
            await self._check_button(request, campaign_id)
            return await self._perform(request, campaign_id)
        except Refusal as refusal:
            return Answer.refusing(refusal, request.campaign_id if campaign_id is None else campaign_id)

    async def choose(self, request: Request) -> int | None:
        """The id of the campaign that a request is for, or None if it goes ahead without a stored one."""
        campaigns, traits = self.servers[request.guild_id], action_for(request.call)
        if request.campaign_id == NEW_CAMPAIGN or (request.campaign_id is None and not campaigns):
            return None
        if request.campaign_id is not None:
            if request.campaign_id not in campaigns:
                raise Refusal("That campaign no longer exists.")
            return request.campaign_id
        among = which.candidates(campaigns, request.channel_id, request.call)
        name = request.call.options.get("name")
        if len(among) > 1 and campaigns[among[0]].channel == request.channel_id and isinstance(name, str):
            # Two games share this channel, and the model's name tells which is meant.
            among = [key for key in among if (await self.campaign(key)).find(Model, name)] or among
        if len(among) > 1 and isinstance(table := request.call.options.get("table"), str):
            # A homebrew table tells which is meant, and can't be rolled without its campaign.
            holders = [
                key
                for key in among
                if homebrew_named(GAMES[campaigns[key].game], await self.campaign(key), table)
            ]
            if len(holders) > 1:
                raise which.ambiguous(campaigns, holders, request.call)
            among = holders or among
        if len(among) == 1:
            return among[0]
        if traits.campaign_optional and among and campaigns[among[0]].channel == request.channel_id:
            return await self._keeper_of(among, request.call.options.get("table"))
        if traits.campaign_optional or traits.new_campaign:
            return None
        raise which.ambiguous(campaigns, among, request.call)

    async def _keeper_of(self, among: list[int], table: str | None) -> int:
        """Which of a channel's two campaigns logs a free roll: that of the table's game, else the newer."""
        for key in among if table else ():
            printed = GAMES[(await self.campaign(key)).settings.game].tables.values()
            if find_table(table or "", printed):
                return key
        return among[-1]

    async def _check_button(self, request: Request, campaign_id: int | None) -> None:
        if request.source is None and request.origin is None:
            return
        await self.flush()
        if request.origin is not None and await journal.was_pressed(self._connection, request.origin):
            raise Refusal("That is already settled.")
        if (
            campaign_id
            and request.source
            and await journal.is_undone(self._connection, campaign_id, request.source)
        ):
            raise Refusal("That action was undone, so its buttons no longer work.")

    async def _perform(self, request: Request, campaign_id: int | None) -> Answer:
        call, history = request.call, None
        if campaign_id is None:
            before = blank_campaign(games_for(call)[0], request.channel_id)
        else:
            before = await self.campaign(campaign_id)
            if query := query_for(before, call, request.actor, request.at):
                await self.flush()
                history = await journal.find(self._connection, campaign_id, query)
        if request.rehearsed and request.rehearsed[0] == before:
            outcome = request.rehearsed[1]
        else:
            outcome = perform(before, call, request.actor, self._dice, request.at, history)
        entry, settings = outcome.entry, outcome.campaign.settings
        if campaign_id is None and not (entry and (entry.changes or action_for(call).may_start_campaign)):
            if entry and self.servers[request.guild_id]:
                unlogged = note(
                    "This is in no campaign's log. Roll in a campaign's channel to have it there."
                )
                return Answer(outcome.report.but(steps=(*outcome.report.steps, unlogged)))
            return Answer(outcome.report)
        key = campaign_id or request.id
        if entry:
            campaigns = self.servers[request.guild_id]
            if campaign_id is None or (settings.channel, settings.game) != (
                before.settings.channel,
                before.settings.game,
            ):
                which.check_room({other: held for other, held in campaigns.items() if other != key}, settings)
            self._writes.add(request, key, outcome.campaign, entry)
            campaigns[key] = settings
            self._loaded[key] = self.changed[key] = outcome.campaign
        recalled = history.entries[0] if history and call.verb == "recall" else None
        return Answer(outcome.report, key, settings, entry, recalled=recalled)
