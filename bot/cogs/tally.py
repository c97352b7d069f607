from discord import Interaction, app_commands
from discord.ext import commands

from bot.interactions.dispatcher import run


class Tally(commands.Cog):
    @app_commands.command(description="Every face that the bot has rolled, beside what is expected")
    async def tally(self, interaction: Interaction) -> None:
        await run(interaction)
