from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.interactions.dispatcher import run


class Undo(commands.Cog):
    @app_commands.command(description="Take back your latest action. A Campaign Master takes back anyone's")
    @app_commands.describe(entry="Take back this entry of the log instead")
    async def undo(self, interaction: Interaction, entry: Range[int, 1, 10**9] | None = None) -> None:
        await run(interaction)
