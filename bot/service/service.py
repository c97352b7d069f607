"""The service's front: it sends a request to the writer, or answers it from a read-only transaction."""

import asyncio

from bot import worker
from bot.service.campaign_selection import candidates, select_campaign
from bot.service.execution import check_button, execute, load_campaign, load_history, run_rule
from bot.service.repeatable_dice import RepeatableDice
from bot.service.requests import Precomputed, Request, Response
from bot.service.writer import Writer
from bot.store.database import Unavailable
from bot.store.journal import Repeated
from bot.store.store import Store
from rules.campaign import Campaign
from rules.controls import Call
from rules.dice import Dice, RandomDice
from rules.ledger import UNUSED, PastNeeded
from rules.perform import action_for, blank_campaign, games_for, is_heavy, look
from rules.refusal import Refusal


class Service:
    def __init__(self, store: Store, dice: Dice | None = None) -> None:
        self.store = store
        self._dice = dice or RandomDice()
        self._writer = Writer(store)

    async def abort_waiting(self) -> None:
        """Every request that is still waiting for the database ends by raising `Unavailable`."""
        self.store.abort_reads()
        await self._writer.finish(within=0)

    async def close(self) -> None:
        """Finish the writes that are queued, and close the store."""
        await self._writer.finish(within=1)
        await self.store.close()

    async def respond(self, request: Request) -> Response:
        """Carry out a request. Whatever it changed is on disk by the time this returns."""
        request = request._replace(dice=RepeatableDice(self._dice))
        while True:
            try:
                return await self._attempt(request)
            except PastNeeded as needed:
                # One that goes on reaching further back gets the whole ledger, and not a game at a time.
                request = request._replace(since=needed.moment if request.since == UNUSED else 0)

    async def _attempt(self, request: Request) -> Response:
        action = action_for(request.call)
        if action.slow or action.heavy_if or request.since != UNUSED:
            return await self._respond_off_the_loop(request)
        if not action.read_only:
            return await self._writer.submit(request)
        async with self.store.reading(request.guild_id) as transaction:
            return await execute(transaction, request)

    async def _respond_off_the_loop(self, request: Request) -> Response:
        """Run a lengthy action outside any transaction, so that the writer has only to save its outcome."""
        call, actor, now, key = request.call, request.actor, request.at, request.campaign_id
        try:
            async with self.store.reading(request.guild_id) as transaction:
                if await transaction.has_handled(request.id):
                    raise Repeated
                chosen = await select_campaign(transaction, request)
                key = chosen or key
                await check_button(transaction, request, chosen)
                before = await load_campaign(transaction, request, chosen, request.since)
                history = await load_history(transaction, request, chosen, before)
            if is_heavy(before, call, actor, now):
                async with worker.for_cards.guild_lock(request.guild_id):
                    report = await worker.run(look, before, call, actor, now)
            else:
                done = Precomputed(before, *await asyncio.to_thread(run_rule, request, before, history))
                if done.outcome.entry:
                    return await self._writer.submit(request._replace(precomputed=done))
                report = done.outcome.report
        except Refusal as refusal:
            return Response.refusing(refusal, key)
        if chosen is None:
            return Response(report)
        return Response(report, chosen, before.settings, campaign=before)

    async def likely_campaigns(self, guild_id: int, channel_id: int, call: Call) -> list[Campaign]:
        """The campaigns that a half-typed command may turn out to be for. Autocomplete draws on them."""
        try:
            async with self.store.reading(guild_id, autocomplete=True) as transaction:
                among = candidates(transaction.servers[guild_id], channel_id, call)
                found = [await transaction.campaign(key) for key in among]
        except (Unavailable, Refusal):  # the command itself will say so
            return []
        games = games_for(call)
        fitting = [
            campaign for campaign in found if any(campaign.settings.game == game.key for game in games)
        ]
        return fitting or [blank_campaign(games[0], channel_id)]
