"""When a server removes the bot, its data is erased 30 days later, unless it uses the bot again."""

import logging
from datetime import datetime, timedelta

import discord
from discord.ext import commands, tasks

from bot import private_apis
from bot.store import erasure
from bot.store.database import Unavailable
from bot.store.store import Store

log = logging.getLogger(__name__)


class Retention(commands.Cog):
    def __init__(self, client: discord.AutoShardedClient, store: Store) -> None:
        self._client, self._store = client, store
        self._used_without_bot: set[int] = set()  # the servers that this process has noted as such

    async def cog_load(self) -> None:
        private_apis.replay_missed_removals(self._client)

    async def cog_unload(self) -> None:
        self.sweep.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        # Only now is a server that is missing from the cache known to be gone.
        if not self.sweep.is_running():
            self.sweep.start()

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._used_without_bot.discard(guild.id)
        await erasure.note_departure(self._store, guild.id, int(discord.utils.utcnow().timestamp()))

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """An app that was installed without the `bot` scope gets commands from a server that it isn't in."""
        guild_id = interaction.guild_id
        if guild_id is None or self._client.get_guild(guild_id) or guild_id in self._used_without_bot:
            return
        self._used_without_bot.add(guild_id)
        try:
            await erasure.note_use_without_bot(self._store, guild_id)
        except Unavailable:  # the server's next interaction tries again
            self._used_without_bot.discard(guild_id)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await erasure.note_return(self._store, guild.id)

    @tasks.loop(hours=1)
    async def sweep(self) -> None:
        await self.settle(discord.utils.utcnow())

    async def settle(self, now: datetime) -> None:
        try:
            erased = await erasure.settle_departures(self._store, self._has_bot, int(now.timestamp()))
            await erasure.purge_abandoned(self._store, discord.utils.time_snowflake(now - timedelta(hours=6)))
        except Exception as error:  # it would end the loop
            log.warning("Could not look for data to erase, and will try again in an hour: %r", error)
        else:
            if erased:
                log.info("Erased the data of %d servers that removed the bot 30 days ago", erased)

    def _has_bot(self, guild_id: int) -> bool | None:
        """Whether the bot is in a server, or None if that server's shard is down or is another process's.

        A server that is in an outage stays in the cache, so it still counts as having the bot.
        """
        if self._client.get_guild(guild_id):
            return True
        shard_id = (guild_id >> 22) % (self._client.shard_count or 1)
        shard, ours = self._client.get_shard(shard_id), self._client.shard_ids
        return None if (ours and shard_id not in ours) or (shard and shard.is_closed()) else False
