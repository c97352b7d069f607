"""Posting the results that were saved but never shown, after a crash or an outage."""

import asyncio
import logging
import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import timedelta
from http import HTTPStatus
from itertools import groupby
from typing import Any, Literal

import aiohttp
import discord

from bot import private_apis
from bot.cards.card import title_of
from bot.interactions.discord_errors import UNREACHABLE, ChannelClosed, describe_error, is_rejection
from bot.interactions.posting import Poster
from bot.service.requests import Response
from bot.store.outbox import Unposted
from bot.store.store import Store
from rules.journal import Entry
from rules.perform import draw_late_card
from rules.report import warning

log = logging.getLogger(__name__)

_CAMPAIGNS_AT_ONCE = 50
_ASK_WITHIN = aiohttp.ClientTimeout(10)
_TOKEN_LIFE = timedelta(minutes=15)
_LOADING = discord.MessageFlags(loading=True).value
_LOG_NUMBER = re.compile(r" · log ([0-9]+) · ")  # in the footer of a result's card
_REMARK = warning("This result was saved earlier, but could not be shown then.")
_CLOSED = (discord.Forbidden, discord.NotFound, ChannelClosed)

Seen = Literal["the result", "a placeholder", "nothing"]


class Redelivery:
    def __init__(self, client: discord.AutoShardedClient, store: Store, poster: Poster) -> None:
        self._client, self._outbox, self._poster, self._store = client, store.outbox, poster, store
        self._posting: dict[int, asyncio.Task[None]] = {}  # by campaign, so that none waits for another

    async def start_posting(self) -> None:
        shard_count = self._client.shard_count or 1
        shard_ids = self._client.shard_ids or range(shard_count)
        while len(self._posting) < _CAMPAIGNS_AT_ONCE and (
            missed := await self._outbox.claim(shard_ids, shard_count, but_for=list(self._posting))
        ):
            for campaign_id, its in groupby(missed, lambda unposted: unposted.campaign_id):
                self._posting[campaign_id] = asyncio.create_task(self._catch_up(campaign_id, list(its)))

    def stop(self) -> None:
        for task in self._posting.values():
            task.cancel()

    async def _catch_up(self, campaign_id: int, missed: list[Unposted]) -> None:
        try:
            # With this session a failure is raised at once. discord.py would retry it for 25 seconds.
            async with aiohttp.ClientSession(raise_for_status=True, timeout=_ASK_WITHIN) as once:
                await self._post_in_order(missed, once)
        finally:
            self._outbox.in_flight -= {unposted.interaction_id for unposted in missed}
            del self._posting[campaign_id]

    async def _post_in_order(self, missed: list[Unposted], session: aiohttp.ClientSession) -> None:
        seen = await asyncio.gather(*(self._seen(each, session) for each in missed), return_exceptions=True)
        failures: dict[int, Exception] = {}  # a channel that failed one result is spared the rest
        for unposted, found in zip(missed, seen, strict=True):
            try:
                if isinstance(found, BaseException):
                    raise found
                if found == "the result":
                    self._outbox.remove(unposted.interaction_id)
                    continue
                await self._post(unposted, failures)
            except Exception as error:
                self._postpone(unposted, error)
                continue
            if found == "a placeholder":
                with suppress(*UNREACHABLE):
                    await private_apis.delete_reply(self._client.application_id or 0, unposted.token, session)

    async def _seen(self, unposted: Unposted, session: aiohttp.ClientSession) -> Seen:
        """Ask Discord what it shows as the reply. If it can't say, the result is posted, even if twice."""
        if discord.utils.utcnow() - discord.utils.snowflake_time(unposted.interaction_id) > _TOKEN_LIFE:
            return "nothing"
        try:
            reply = await private_apis.fetch_reply(self._client.application_id or 0, unposted.token, session)
        except (aiohttp.ClientResponseError, discord.HTTPException) as error:
            if error.status == HTTPStatus.TOO_MANY_REQUESTS:
                raise
            return "nothing"
        if reply.get("flags", 0) & _LOADING:
            return "a placeholder"
        return "the result" if any(_shows(embed, unposted.entry) for embed in reply["embeds"]) else "nothing"

    async def _post(self, unposted: Unposted, failures: dict[int, Exception]) -> None:
        """Post in the group channel or, if that is closed to the bot, where the command was used."""
        campaign = await self._store.campaign(unposted.guild_id, unposted.campaign_id)
        entry = unposted.entry
        report = draw_late_card(campaign, entry) if campaign else entry.report
        response = Response(report, unposted.campaign_id, unposted.settings, entry, campaign=campaign)
        late = await self._poster.drawer.draw(unposted.guild_id, response, (_REMARK,))
        for channel_id in dict.fromkeys((unposted.settings.channel, unposted.channel_id)):
            failure = failures.get(channel_id)
            if failure is None:
                try:
                    await self._poster.post(unposted.guild_id, channel_id, unposted.interaction_id, late)
                except UNREACHABLE as error:
                    failure = error
                else:
                    return
            if is_rejection(failure):  # of this one card perhaps, so it says nothing of the next
                continue
            failures[channel_id] = failure
            if not isinstance(failure, _CLOSED):
                break
        assert failure
        raise failure

    def _postpone(self, unposted: Unposted, error: Exception) -> None:
        which = f"log {unposted.entry.number} in server {unposted.guild_id}"
        if not self._outbox.postpone(unposted):
            log.warning("Gave up on posting %s, which /log still shows: %s", which, describe_error(error))
        elif unposted.attempts == 1:
            fault = None if isinstance(error, UNREACHABLE) else error
            log.warning(
                "Could not post %s, and will keep trying: %s", which, describe_error(error), exc_info=fault
            )


def _shows(embed: Mapping[str, Any], entry: Entry) -> bool:
    """The reply may instead be an error, which has no title, or the pressed card, which was redrawn first."""
    title, logged = embed.get("title", ""), _LOG_NUMBER.search(embed.get("footer", {}).get("text", ""))
    if logged:
        return int(logged[1]) == entry.number
    if entry.secret:
        return bool(title)
    wanted = title_of(entry.report)
    return title == wanted or bool(title and entry.report.is_count and wanted in embed.get("description", ""))
