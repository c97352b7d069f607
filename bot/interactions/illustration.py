"""Adding a report's pictures to its card. The card is whole without them, so a fault only leaves them out."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial

import discord

from bot import worker
from bot.cards.attachments import File
from bot.cards.card import Card
from bot.cards.lines import shorten
from bot.interactions.posting import Posted
from bot.interactions.reply import UNREACHABLE, Reply, describe_error
from bot.pictures.orders import Order, order_for
from bot.pictures.typesetting import typeset
from bot.service.requests import Response
from bot.store.portraits import load_portraits
from bot.store.store import Store
from rules.pictures import Printout
from rules.records import Model
from rules.refusal import Refusal
from rules.report import Report

log = logging.getLogger(__name__)

PATIENCE = 4.0  # seconds that a card waits for its picture, which is enough to start the worker
MOST_WAITING = 40  # cards. One further back would only hold memory, and then run out of patience
_EDIT_WITHIN = 10.0  # seconds
_LONGEST_ALT_TEXT = 1024


class Illustrator:
    def __init__(self, client: discord.Client, store: Store) -> None:
        self._client, self._store = client, store
        self._waiting = 0

    async def illustrate(self, interaction: discord.Interaction, response: Response, card: Card) -> None:
        """Add the pictures, or the PDF, to a card that is about to be sent as the interaction's answer."""
        if isinstance(response.report.picture, Printout):
            async with worker.for_cards.turn_of(interaction.guild_id or 0):
                await self._attach_printout(response, card)
        elif _has_pictures(response.report) and interaction.app_permissions.attach_files:
            await self._add_pictures(response, card)

    async def illustrate_posted(self, reply: Reply, response: Response, posted: Posted) -> None:
        """Add the pictures to a result that the group can already read, so that no roll waits for one."""
        if not _has_pictures(response.report):
            return
        edit = self._find_way_to_attach(reply, posted)
        if edit is None or not await self._add_pictures(response, posted.card):
            return
        try:
            async with asyncio.timeout(_EDIT_WITHIN):
                await edit(embed=posted.card.embed, attachments=posted.card.attachments())
        except UNREACHABLE as error:
            log.debug("A result stays without its picture: %s", describe_error(error))

    def _find_way_to_attach(self, reply: Reply, posted: Posted) -> Callable[..., Awaitable[object]] | None:
        """The function that edits the message, or None if the bot may not attach files there."""
        if posted.channel_id == reply.interaction.channel_id:
            may_attach = reply.interaction.app_permissions.attach_files
            return partial(reply.edit_sent, posted.message_id) if may_attach else None
        channel = self._client.get_channel(posted.channel_id)
        if not isinstance(channel, discord.TextChannel | discord.VoiceChannel) or not channel.guild.me:
            return None
        may_attach = channel.permissions_for(channel.guild.me).attach_files
        return channel.get_partial_message(posted.message_id).edit if may_attach else None

    async def _add_pictures(self, response: Response, card: Card) -> bool:
        """Returns whether the card gained a picture."""
        if self._waiting >= MOST_WAITING:
            log.debug("A card goes without its picture, since too many others are waiting for theirs")
            return False
        self._waiting += 1
        try:
            async with asyncio.timeout(PATIENCE):
                thumbnail = await self._fetch_portrait(response)
                order = _order_for(response)
                picture = await self._draw(response, order) if order else None
        except (TimeoutError, Refusal) as error:
            log.info("A card goes without its picture, which was slow or over a limit: %r", error)
            return False
        except Exception:
            log.warning("A card goes without its picture, which could not be drawn", exc_info=True)
            return False
        finally:
            self._waiting -= 1
        if thumbnail:
            card.embed.set_thumbnail(url=f"attachment://{thumbnail.name}")
        # The picture is left outside the embed, since an embed limits the height of its image.
        card.files = [*card.files, *filter(None, (thumbnail, picture))]
        return bool(thumbnail or picture)

    async def _attach_printout(self, response: Response, card: Card) -> None:
        """The file is all that was asked for, so a fault is reported to the caller."""
        order = _order_for(response)
        assert order
        card.files = [*card.files, await self._draw(response, order)]

    async def _draw(self, response: Response, order: Order) -> File:
        portraits = await load_portraits(self._store, response.campaign_id, order.portraits)
        content = await worker.run(typeset, order.job, portraits)
        return File(order.filename, content, shorten(order.alt_text, _LONGEST_ALT_TEXT))

    async def _fetch_portrait(self, response: Response) -> File | None:
        key = response.report.portrait
        if not key or not response.campaign:
            return None
        photo = (await load_portraits(self._store, response.campaign_id, [key])).get(key)
        names = " or ".join(model.name for model in response.campaign.all(Model) if model.portrait == key)
        return (
            File("portrait.jpg", photo, shorten(f"Portrait of {names}.", _LONGEST_ALT_TEXT))
            if photo
            else None
        )


def _has_pictures(report: Report) -> bool:
    """A live card has none, since it must be redrawn in one quick call."""
    return report.live is None and bool(report.picture or report.chart or report.portrait)


def _order_for(response: Response) -> Order | None:
    return order_for(response.report, response.settings.game if response.settings else "")
