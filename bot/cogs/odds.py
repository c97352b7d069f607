from discord import Interaction, app_commands
from discord.ext import commands

from bot.cogs.options import Name, Shift
from bot.interactions.autocomplete import completing
from bot.interactions.dispatcher import run


class Odds(commands.Cog):
    @app_commands.command(description="Exact odds of a model's injury roll, or of any table")
    @app_commands.describe(
        name="What an injury roll would do to this model",
        table="Each result of this table",
        modifier="With a name: added to the roll",
    )
    @app_commands.autocomplete(name=completing("living model"), table=completing("table"))
    async def odds(
        self,
        interaction: Interaction,
        name: Name | None = None,
        table: Name | None = None,
        modifier: Shift | None = None,
    ) -> None:
        await run(interaction)
