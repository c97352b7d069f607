from discord import Interaction, app_commands
from discord.ext import commands

from bot.cogs.options import DICE, Entered, Name
from bot.interactions.dispatcher import run


class Roll(commands.Cog):
    @app_commands.command(description="Roll any dice")
    @app_commands.describe(expression="Like 2D6, D3+1, D66 or 3D6-D3", dice=DICE)
    async def roll(self, interaction: Interaction, expression: Name, dice: Entered | None = None) -> None:
        await run(interaction)
