from typing import Literal

from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.cogs.options import DICE, Entered, Name
from bot.road.autocomplete import completing
from bot.road.road import run


class Scenario(commands.GroupCog, name="scenario", description="Plan, play and finish a game"):
    @app_commands.command(description="The briefing for the next game. What you don't choose is rolled")
    @app_commands.describe(
        killzone="ACOLYTE: only missions in this killzone",
        mission="Play this mission",
        difficulty="ACOLYTE: the enemy gets 1, 1.5 or 2 times your DV (default normal)",
        dv="ACOLYTE: the retinue's DV, in place of the roster's sum",
        environment="ACOLYTE: choose the environment, or None",
        dice=DICE,
    )
    @app_commands.autocomplete(mission=completing("mission"), environment=completing("environment"))
    async def generate(
        self,
        interaction: Interaction,
        killzone: Literal["unspecified", "gallowdark"] | None = None,
        mission: Name | None = None,
        difficulty: Literal["easy", "normal", "hard"] | None = None,
        dv: Range[int, 1, 200] | None = None,
        environment: Name | None = None,
        dice: Entered | None = None,
    ) -> None:
        await run(interaction)
