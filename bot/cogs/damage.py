from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.cogs.options import Name
from bot.interactions.autocomplete import completing
from bot.interactions.dispatcher import run


class Damage(commands.Cog):
    @app_commands.command(description="Take wounds off a model in the running game, or heal it")
    @app_commands.describe(
        name="Who is wounded. In ACOLYTE it can be an enemy, by its number or its kind",
        amount="The wounds lost. A negative amount heals",
    )
    @app_commands.autocomplete(name=completing("damage target"))
    async def damage(self, interaction: Interaction, name: Name, amount: Range[int, -99, 99]) -> None:
        await run(interaction)
