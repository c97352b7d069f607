"""Getting each saved result in front of the group: now if possible, and otherwise later."""

import logging
from collections.abc import Awaitable, Callable

import aiohttp
import discord

from bot.cards.card import Card, Setting, card
from bot.road.reply import Reply
from bot.store.requests import Answer, Request
from bot.store.store import Store, Unposted
from rules.report import Report, Step, warning

log = logging.getLogger(__name__)

NEEDED = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)
UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)

Drawing = Callable[[int, Answer, tuple[Step, ...]], Awaitable[Card]]


class Poster:
    def __init__(self, client: discord.Client, store: Store, draw: Drawing) -> None:
        self._client, self._store, self._draw = client, store, draw
        self.in_hand: set[int] = set()  # interactions that are being answered just now

    async def publish(self, reply: Reply, request: Request, answer: Answer) -> None:
        """In the group channel the reply is the post. Elsewhere the caller gets a link to it."""
        assert answer.settings
        home, remarks = answer.settings.channel, tuple[Step, ...]()
        if home != request.channel_id:
            try:
                post = await self._post(
                    request.guild_id, home, request.id, await self._draw(request.guild_id, answer, ())
                )
            except UNREACHABLE as error:
                remarks = (warning(_why_not(error)),)
            else:
                self._store.writer.mark_posted(request.id)
                link = card(Report(title=answer.report.title, tone=answer.report.tone), Setting())
                link.embed.description = f"Posted in the group channel: {post.jump_url}"
                await reply.send(link, private=True)
                return
        await reply.send(await self._draw(request.guild_id, answer, remarks), private=False)
        self._store.writer.mark_posted(request.id)

    async def post_missed(self) -> None:
        """Post the results, of this process's servers, that were saved but never shown."""
        # Taken before the outbox is read as well as after, since a result may be shown in between.
        busy = self.in_hand | self._store.writer.posted
        missed = await self._store.unposted()
        busy |= self.in_hand | self._store.writer.posted
        for unposted in missed:
            if unposted.interaction_id not in busy and self._client.get_guild(unposted.guild_id):
                await self._post_late(unposted)

    async def _post_late(self, unposted: Unposted) -> None:
        assert unposted.answer.settings
        remark = warning("This result was saved earlier, but could not be shown then.")
        late = await self._draw(unposted.guild_id, unposted.answer, (remark,))
        for channel_id in dict.fromkeys((unposted.answer.settings.channel, unposted.channel_id)):
            try:
                await self._post(unposted.guild_id, channel_id, unposted.interaction_id, late)
            except UNREACHABLE as error:
                log.warning("A saved result is still to be posted in channel %s: %s", channel_id, error)
            else:
                self._store.writer.mark_posted(unposted.interaction_id)
                return

    async def _post(
        self, guild_id: int, channel_id: int, interaction_id: int, drawn: Card
    ) -> discord.Message:
        guild = self._client.get_guild(guild_id)
        known = guild and guild.get_channel(channel_id)
        # Without Embed Links, Discord may accept the message and drop the card from it.
        if guild and guild.me and known and not known.permissions_for(guild.me).embed_links:
            raise PermissionError("Embed Links is missing")
        channel = self._client.get_partial_messageable(channel_id, guild_id=guild_id)
        return await channel.send(**drawn.message(), nonce=str(interaction_id))


def _why_not(error: Exception) -> str:
    if isinstance(error, discord.NotFound):
        return "The group channel is gone, so this shows here. /campaign settings moves the campaign."
    if isinstance(error, discord.Forbidden | PermissionError):
        return "This shows here: the group channel denies the bot View Channel, Send Messages or Embed Links."
    return "Discord would not take a post in the group channel, so this shows here."
