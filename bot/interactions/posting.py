"""Getting a result in front of the group as soon as it is saved.

A request to a channel is never cancelled or put under `asyncio.timeout`. If discord.py were waiting out a
global rate limit in it, no later request would ever be sent. To stop waiting, use `asyncio.wait` on its task.
"""

import asyncio
from contextlib import suppress
from typing import Any, NamedTuple

import discord

from bot.cards.card import Card, card
from bot.cards.components import Setting
from bot.interactions.discord_errors import UNREACHABLE, ChannelClosed
from bot.interactions.drawing import Drawer
from bot.interactions.reply import Reply
from bot.service.requests import Request, Response
from bot.store.store import Store
from rules.report import Report, Step, fact, note, warning

NEEDED = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    create_public_threads=True,
)
_SLOW = 3.0  # seconds
_NOT_A_MEMBER = (
    "This shows here: the app was added to this server without its bot, so it can't post in the group "
    "channel. Add it again with the invite link from its host."
)


class Posted(NamedTuple):
    channel_id: int
    message_id: int
    card: Card


class Elsewhere(ChannelClosed):
    """The channel belongs to another server."""


class Forum(ChannelClosed):
    """A forum takes messages only in its posts."""


class Poster:
    def __init__(self, client: discord.Client, store: Store, drawer: Drawer) -> None:
        self._client, self._store, self.drawer = client, store, drawer

    async def publish(self, reply: Reply, request: Request, response: Response) -> Posted | None:
        """In the group channel the reply is the post. Elsewhere the caller gets a link to it."""
        assert response.settings
        remarks = tuple[Step, ...]()
        if not reply.is_seen_in(response.settings.channel):
            posted = await self._post_from_elsewhere(reply, request, response)
            if not isinstance(posted, str):
                return posted
            remarks = (warning(posted),)
        drawn = await self.drawer.draw(request.guild_id, response, remarks)
        message_id = await reply.send(drawn, private=False)
        self._store.outbox.remove(request.id)
        await self._echo(reply, request, response)
        return Posted(request.reply_channel_id, message_id, drawn) if message_id else None

    async def _echo(self, reply: Reply, request: Request, response: Response) -> None:
        """Copy news from a game's own thread to the group channel, without its buttons and pings."""
        thread, me = reply.interaction.channel, self._client.user
        if not (isinstance(thread, discord.Thread) and me and thread.owner_id == me.id):
            return
        if (
            response.entry
            and response.entry.is_news
            and thread.parent_id == (response.settings and response.settings.channel)
        ):
            copy = response.entry.report.but(controls=(), more=(), summons=(), live=None, download=None)
            source = fact("From", channel=thread.id)
            drawn = await self.drawer.draw(request.guild_id, response._replace(report=copy), (source,))
            with suppress(*UNREACHABLE):  # The result is in the thread, which the group can read.
                await self.post(request.guild_id, thread.parent_id, request.id, drawn)

    async def _post_from_elsewhere(
        self, reply: Reply, request: Request, response: Response
    ) -> Posted | str | None:
        """Post in the group channel, and send the caller a link. If the post surely failed, returns why."""
        assert response.settings
        assert response.entry
        drawn = await self.drawer.draw(request.guild_id, response)
        posting = asyncio.create_task(
            self.post(request.guild_id, response.settings.channel, request.id, drawn)
        )
        done, _ = await asyncio.wait([posting], timeout=_SLOW)
        if not done:
            # With no title, so that `Redelivery` doesn't take it for the result.
            told = note(
                f"{response.report.title}. That is log {response.entry.number}, "
                "on its way to the group channel."
            )
            with suppress(*UNREACHABLE):
                await reply.send(card(Report(title="", steps=[told]), Setting()), private=True)
        try:
            post = await posting
        except TimeoutError:  # it may have arrived. It stays in the outbox, and its nonce drops a repeat
            return None
        except UNREACHABLE as error:
            if isinstance(error, discord.Forbidden) and self._client.get_guild(request.guild_id) is None:
                return _NOT_A_MEMBER
            return _why_not(error)
        if done:
            link = card(Report(title=response.report.title, tone=response.report.tone), Setting())
            link.embed.description = f"Posted in the group channel: {post.jump_url}"
            await reply.send(link, private=True)
        return Posted(response.settings.channel, post.id, drawn)

    async def post(self, guild_id: int, channel_id: int, interaction_id: int, drawn: Card) -> discord.Message:
        """Post a result in a channel, and take it out of the outbox."""
        channel = self._client.get_partial_messageable(channel_id, guild_id=guild_id)
        await self._check(guild_id, channel_id)
        message = await channel.send(**drawn.message(), nonce=str(interaction_id))
        # The removal is written at once, since Discord drops a repeated nonce only for a few minutes.
        self._store.outbox.remove(interaction_id)
        self._store.deferred_writes.start()
        return message

    async def _check(self, guild_id: int, channel_id: int) -> None:
        cached = self._client.get_channel(channel_id)
        channel: Any = cached or await self._client.fetch_channel(channel_id)
        # An imported campaign can name any channel at all, and no server may post in another's.
        if not getattr(channel, "guild", None) or channel.guild.id != guild_id:
            raise Elsewhere("it is not in this server")
        if isinstance(channel, discord.ForumChannel):
            raise Forum("it is a forum")
        # Without Embed Links, Discord may accept the message and drop the card from it.
        me = cached and not isinstance(channel, discord.Thread) and channel.guild.me
        if me and not channel.permissions_for(me).embed_links:
            raise ChannelClosed("Embed Links is missing")


def _why_not(error: Exception) -> str:
    if isinstance(error, discord.NotFound | Elsewhere):
        return "The group channel is gone, so this shows here. /campaign settings moves the campaign."
    if isinstance(error, Forum):
        return "This shows here, since the group channel is a forum. Use the command in one of its posts."
    if isinstance(error, discord.Forbidden | ChannelClosed):
        return "This shows here: the group channel denies the bot View Channel, Send Messages or Embed Links."
    return "Discord would not take a post in the group channel, so this shows here."
