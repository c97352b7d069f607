from discord import Interaction, app_commands
from discord.ext import commands

from bot.cogs.options import Name
from bot.interactions.autocomplete import completing
from bot.interactions.dispatcher import run


class Reveal(commands.Cog):
    @app_commands.command(
        description="Campaign Masters: show the group a secret roll, and let it take effect"
    )
    @app_commands.describe(entry="Which one, by its entry in the log (default: the latest)")
    @app_commands.autocomplete(entry=completing("secret"))
    async def reveal(self, interaction: Interaction, entry: Name | None = None) -> None:
        await run(interaction)
