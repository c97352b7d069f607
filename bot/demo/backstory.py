"""Playing a sample's past through the service, which is quick and posts nothing in the channel."""

import zlib
from datetime import timedelta
from typing import Any

import discord

from bot.demo.club import Club
from bot.service.requests import Request
from bot.service.service import Service
from bot.store.erasure import erase_campaign
from bot.store.portraits import save_portrait
from rules.campaign import Campaign
from rules.controls import call
from rules.dice import RandomDice
from rules.play import Actor

_BEGAN = timedelta(weeks=4)  # ago


class Backstory:
    def __init__(self, club: Club) -> None:
        self._club, self._store = club, club.bot.store
        self._now = club.env.now() - _BEGAN
        self._campaign_id = 0

    async def erase_campaigns(self) -> None:
        guild_id = self._club.guild.id
        async with self._store.reading(guild_id) as transaction:
            campaigns = {key: await transaction.campaign(key) for key in transaction.servers[guild_id]}
        for key, campaign in campaigns.items():
            await erase_campaign(self._store, guild_id, key, campaign.entries)

    def wait_a_week(self) -> None:
        self._now += timedelta(weeks=1)

    async def play(self, who: str, verb: str, /, **options: Any) -> Campaign:
        """Run an action as that member, and return the campaign as it then stands."""
        club = self._club
        self._now += timedelta(minutes=1)
        request = Request(
            id=discord.utils.time_snowflake(self._now),
            guild_id=club.guild.id,
            channel_id=club.channel.id,
            actor=Actor(club.members[who].id, who),
            call=call(verb, **options),
            at=self._now,
        )
        # Each call seeds its own dice. So a sample is the same every time, and a rule that comes to roll
        # once more doesn't change the rest of the story.
        dice = RandomDice(zlib.crc32(repr((verb, options)).encode()))
        response = await Service(self._store, dice).respond(request)
        if response.refused or not response.campaign or not response.campaign_id:
            raise RuntimeError(f"The sample's {request.call} was refused: {response.report.steps}")
        self._store.outbox.remove(request.id)
        self._campaign_id = response.campaign_id
        return response.campaign

    async def set_portrait(self, who: str, name: str, photo: bytes) -> None:
        guild_id = self._club.guild.id
        campaign = await self._store.campaign(guild_id, self._campaign_id)
        assert campaign
        key = await save_portrait(self._store, guild_id, self._campaign_id, campaign, photo)
        await self.play(who, "roster portrait", name=name, portrait=key)
