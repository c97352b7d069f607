"""The real bot in a simulated Discord, with a sample campaign of each game in a throw-away database."""

import asyncio
import shlex
import tempfile
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import discord
import simcord

from bot.client import Aftermath
from bot.store.store import Store
from rules.dice import Dice

# Played through the commands, as a group would.
SAMPLE = (
    ("You", "campaign start game:battle-companies name:'The Dispatcher to Bree'"),
    ("You", "roster add name:Beren kind:hero company:'Rangers of the North' points:10 move:6 fight:4"),
    ("You", "roster add name:Hal kind:warrior points:8 move:6 fight:4 items:Bow"),
    ("Rival", "roster add name:Ufthak kind:hero company:'The Red Eye' points:9 move:6 fight:3"),
    ("Rival", "roster add name:Snaga kind:warrior points:6 move:6 fight:3"),
    ("You", "scenario generate opponent:'The Red Eye' mission:'Seize Ground'"),
    ("You", "scenario start"),
    ("You", "campaign start game:acolyte name:'The Sarum Conspiracy'"),
    ("You", "roster add name:Vex kind:acolyte dv:3 xp:62 move:6 hit:3 wounds:8 items:'Bolt pistol; Auspex'"),
    ("You", "roster add name:Zoë kind:follower dv:1 xp:7 move:6 hit:4 wounds:8 items:Lasgun"),
    ("Rival", "roster add name:Ishka kind:acolyte dv:3 xp:30 move:6 hit:3 wounds:8"),
    ("You", "scenario generate mission:Saboteurs difficulty:normal dice:52"),
    ("You", "loot name:Vex dice:'7 2'"),
    ("You", "casualty name:Vex dice:'1 1 5'"),
    ("You", "injury name:Beren dice:4+5"),
    ("You", "scenario finish vp:8 slain_dv:9"),
)
_TO_TRY = """\
Type a slash command in the message box, or press a button on a card. For example:
  /scenario generate     /casualty name:Zoë     /loot name:Ishka     /injury name:Hal     /odds name:Vex
The demo has one channel for both campaigns, so where a command fits either, the bot asks which.
Nothing is kept. Press Ctrl+C to stop."""


@dataclass(frozen=True)
class Club:
    env: simcord.Env
    channel: simcord.ChannelHandle
    members: dict[str, simcord.MemberActor]

    async def play(self, who: str, line: str) -> simcord.InteractionResult:
        """Run a command as it is written: `loot name:Vex dice:'7 2'`."""
        words = shlex.split(line)
        name = " ".join(word for word in words if ":" not in word)
        assert isinstance(self.env.bot, Aftermath)
        command: Any = next(c for c in self.env.bot.tree.walk_commands() if c.qualified_name == name)
        options: dict[str, Any] = dict(word.split(":", 1) for word in words if ":" in word)
        for option in command.parameters:
            if option.display_name in options and option.type is discord.AppCommandOptionType.integer:
                options[option.display_name] = int(options[option.display_name])
        return await self.members[who].slash(self.channel, name, **options)


@asynccontextmanager
async def empty_club(dice: Dice | None = None) -> AsyncIterator[Club]:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    with tempfile.TemporaryDirectory() as folder:
        bot = Aftermath(Store(f"sqlite:///{Path(folder, 'demo.db')}"), dice, shard_count=1)
        try:
            async with simcord.run(bot) as env:
                env.backend.bot_user.name = "Aftermath"
                guild = env.create_guild("Tabletop Club")
                members = {name: guild.add_member(env.create_user(name)) for name in ("You", "Rival")}
                yield Club(env, guild.create_text_channel("campaign"), members)
        finally:
            await bot.service.close()


async def serve(port: int | None, *, open_browser: bool) -> None:
    async with empty_club() as club:
        for who, line in SAMPLE:
            await club.play(who, line)
        viewers = list(club.members.values())
        async with club.env.preview(club.channel, viewers=viewers, layout="channel", port=port) as preview:
            print(f"The demo is at {preview.url}", _TO_TRY, sep="\n\n", flush=True)
            if open_browser:
                await asyncio.to_thread(webbrowser.open, preview.url)
            await preview.wait_closed()
