"""The bot: the one place where the store, the road and the cogs are wired together."""

import logging
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands, tasks
from sqlalchemy.exc import SQLAlchemyError

from bot.cogs.all import cogs
from bot.road.buttons import Pressed, submitted
from bot.road.posting import NEEDED
from bot.road.road import Road
from bot.store.store import Store
from bot.sync import sync_if_changed

log = logging.getLogger(__name__)


class Aftermath(commands.AutoShardedBot):
    def __init__(self, store: Store, **sharding: Any) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            **sharding,
        )
        self.store = store
        self.road = Road(self, store)
        self.tree.error(self._command_failed)

    async def setup_hook(self) -> None:
        await self.store.open()
        for cog in cogs(self.tree):
            await self.add_cog(cog)
        self.add_dynamic_items(Pressed)
        if await sync_if_changed(self):
            log.info("The commands changed, and were sent to Discord")
        assert self.application_id
        log.info("Invite the bot with %s", discord.utils.oauth_url(self.application_id, permissions=NEEDED))

    async def on_ready(self) -> None:
        if not self._post_missed.is_running():
            self._post_missed.start()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.modal_submit:
            await submitted(interaction)

    async def close(self) -> None:
        self._post_missed.cancel()
        await super().close()
        await self.store.close()

    @tasks.loop(seconds=15)
    async def _post_missed(self) -> None:
        try:
            await self.road.poster.post_missed()
        except (SQLAlchemyError, OSError) as error:
            log.warning("Could not look for unposted results: %s", error)

    async def _command_failed(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """What discord.py itself turns away, such as an outdated command, still gets an answer."""
        async with self.road.answering(interaction, private=True):
            raise error
