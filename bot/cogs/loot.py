from discord import Interaction, app_commands
from discord.ext import commands

from bot.cogs.options import DICE, Entered, Name
from bot.interactions.autocomplete import completing
from bot.interactions.dispatcher import run


class Loot(commands.Cog):
    @app_commands.command(description="ACOLYTE: search an object")
    @app_commands.describe(
        name="Who searches, and carries the find", table="Go straight to this table", dice=DICE
    )
    @app_commands.autocomplete(name=completing("living model"), table=completing("loot table"))
    async def loot(
        self,
        interaction: Interaction,
        name: Name | None = None,
        table: Name | None = None,
        dice: Entered | None = None,
    ) -> None:
        await run(interaction)
