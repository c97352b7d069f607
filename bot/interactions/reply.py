"""Answering one interaction: directly if possible, and deferred only when the answer is about to be late."""

import asyncio
import logging
from contextlib import suppress
from typing import Any

import discord

from bot.cards.card import Card
from bot.interactions.discord_errors import ALREADY_ANSWERED, UNREACHABLE, describe_error

log = logging.getLogger(__name__)

DEFER_AFTER = 2.0  # seconds, of the three that Discord allows
# Seconds. discord.py would go on retrying a first response long after it is of any use. Unlike a request to a
# channel, one that uses the interaction's token is outside the global rate limit, and is safe to cancel.
GIVE_UP_AFTER = 5.0


class Reply:
    def __init__(
        self, interaction: discord.Interaction, *, private: bool = False, turning: bool = False
    ) -> None:
        """`private` is used if the reply must be deferred. With `turning`, it edits the pressed message."""
        self.interaction = interaction
        self._private, self._turning = private, turning
        self._deferring: asyncio.Task[None] | None = None
        self._perhaps_deferred = False
        self._surely_deferred = False
        self._follow_ups: set[int] = set()  # the ids of the messages sent after the first response
        self._timer: asyncio.TimerHandle | None = None

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()

    def defer_after(self, seconds: float) -> None:
        """Set the timer that defers the interaction if it has no answer by then."""
        self.close()
        self._timer = asyncio.get_running_loop().call_later(seconds, self._defer)

    async def defer_now(self) -> bool:
        """Defer the interaction without waiting for the timer, and tell whether Discord took that."""
        self._defer()
        await self.is_late()
        return self._surely_deferred

    def is_seen_in(self, channel_id: int) -> bool:
        """Whether a public reply is open to that channel's readers. One in a private thread is not."""
        channel = self.interaction.channel
        if isinstance(channel, discord.Thread):
            return channel.parent_id == channel_id and not channel.is_private()
        return self.interaction.channel_id == channel_id

    async def is_late(self) -> bool:
        """Cancel the timer that would defer the interaction, and tell whether it already has."""
        self.close()
        if self._deferring:
            await self._deferring
        return self._perhaps_deferred or self.interaction.response.is_done()

    async def send(self, card: Card, *, private: bool) -> int | None:
        """Returns the message's id, if Discord gave it."""
        if card.files and not await self.is_late():  # A slow line may not carry a file in three seconds.
            self._private = private
            self._defer()
        if not await self.is_late():
            async with asyncio.timeout(GIVE_UP_AFTER):
                sent = await self.interaction.response.send_message(**card.message(), ephemeral=private)
            self._deferring = None
            return sent.message_id
        placeholder = self._deferring is not None and not self._turning
        if placeholder and private == self._private and not card.summons:
            filled = await self.interaction.edit_original_response(**card.edit())
            self._deferring = None
            return filled.id
        if placeholder:
            # An edit can neither change who sees a message nor ping anyone, so this needs a new message. The
            # placeholder is filled first, since Discord takes a follow-up to an unfilled one for an edit.
            await self.interaction.edit_original_response(content="One moment…")
        message = await self.interaction.followup.send(**card.message(), ephemeral=private, wait=True)
        self._deferring = None
        self._follow_ups.add(message.id)
        if placeholder:
            with suppress(*UNREACHABLE):  # the answer is out, whatever becomes of this
                await self.interaction.delete_original_response()
        return message.id

    async def edit_sent(self, message_id: int, **changes: Any) -> None:
        """Edit what `send` or `turn` showed. The token allows that even where the bot has no access."""
        if message_id in self._follow_ups:
            await self.interaction.followup.edit_message(message_id, **changes)
        else:
            await self.interaction.edit_original_response(**changes)

    async def edit_message(self, card: Card) -> None:
        """Replace the pressed message with this card."""
        await self.edit_pressed(**card.edit())

    async def edit_pressed(self, **changes: Any) -> None:
        if await self.is_late():
            await self.interaction.edit_original_response(**changes)
        else:
            async with asyncio.timeout(GIVE_UP_AFTER):
                await self.interaction.response.edit_message(**changes)

    def _defer(self) -> None:
        self._deferring = asyncio.create_task(self._acknowledge())

    async def _acknowledge(self) -> None:
        try:
            async with asyncio.timeout(GIVE_UP_AFTER):
                await self.interaction.response.defer(ephemeral=self._private, thinking=not self._turning)
        except TimeoutError:
            # It may well have arrived, and by now a first response would be too late anyway.
            self._perhaps_deferred = True
        except UNREACHABLE as error:
            # An earlier try arrived, though Discord answered it with an error.
            self._perhaps_deferred = self._surely_deferred = getattr(error, "code", None) == ALREADY_ANSWERED
            log.warning("Could not defer an interaction: %s", describe_error(error))
        else:
            self._surely_deferred = True
