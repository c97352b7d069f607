from discord import Interaction, app_commands
from discord.ext import commands

from bot.cogs.options import DICE, Entered, Name
from bot.interactions.dispatcher import run


class Roll(commands.Cog):
    @app_commands.command(description="Roll any dice")
    @app_commands.describe(
        expression="Like 2D6+1, D66, D%, 4D6kh3, 2D6*10 or the pool 5D6 4+, and then any label", dice=DICE
    )
    async def roll(self, interaction: Interaction, expression: Name, dice: Entered | None = None) -> None:
        await run(interaction)
