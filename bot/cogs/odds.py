from typing import Literal

from discord import Interaction, app_commands
from discord.ext import commands

from bot.cogs.options import Name, Shift
from bot.interactions.autocomplete import completing
from bot.interactions.dispatcher import run


class Odds(commands.Cog):
    @app_commands.command(description="Exact odds of a model's injury roll or next advance, or of any table")
    @app_commands.describe(
        name="What an injury roll would do to this model",
        table="Each result of this table",
        modifier="With a name: added to the roll",
        roll="Battle Companies: which of the model's rolls (default: injury)",
        path="Battle Companies: what a Hero's next advance may bring on this path",
    )
    @app_commands.autocomplete(
        name=completing("living model"), table=completing("table"), path=completing("path")
    )
    async def odds(
        self,
        interaction: Interaction,
        name: Name | None = None,
        table: Name | None = None,
        modifier: Shift | None = None,
        roll: Literal["injury", "advance"] | None = None,
        path: Name | None = None,
    ) -> None:
        await run(interaction)
