"""Telling an interaction that can still be answered from one that was replayed after a gap in the gateway.

Discord has told the player that the latter failed, so they have probably sent it again.
"""

import discord

from bot.interactions.reply import DEFER_AFTER, Reply

# Seconds. An interaction that Discord took is somewhere under three, and the next prompt one corrects this.
_LIKELY_AGE = 1.0
_LEAST_WAIT = 0.5  # seconds, which is time to open a form


class Expiry:
    def __init__(self) -> None:
        # How old a new interaction seems, which is how far the host's clock is ahead of Discord's. Without
        # it, a wrong clock would have every interaction deferred, and no form could ever be opened.
        self._offset = 0.0

    async def is_in_time(self, reply: Reply) -> bool:
        """An interaction that seems too old is deferred at once, so that Discord's own clock decides."""
        age = (discord.utils.utcnow() - reply.interaction.created_at).total_seconds()
        self._offset = min(self._offset, age)
        if (left := DEFER_AFTER - (age - self._offset)) > 0:
            reply.defer_after(max(left, _LEAST_WAIT))  # Discord's three seconds began before it arrived
            return True
        if not await reply.defer_now():
            return False
        self._offset = age - _LIKELY_AGE
        return True
