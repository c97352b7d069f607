from discord import Interaction, app_commands
from discord.ext import commands

from bot.cogs.options import DICE, SECRET, Entered, Name
from bot.road.autocomplete import completing
from bot.road.road import run


class Table(commands.GroupCog, name="table", description="Any table, built-in or homebrew"):
    @app_commands.command(description="Roll on a table, and on any that it leads to")
    @app_commands.describe(table="Which table", dice=DICE, secret=SECRET)
    @app_commands.autocomplete(table=completing("table"))
    async def roll(
        self, interaction: Interaction, table: Name, dice: Entered | None = None, secret: bool | None = None
    ) -> None:
        await run(interaction)

    @app_commands.command(description="A table's rows, or the list of tables")
    @app_commands.describe(table="Which table (default: list them all)")
    @app_commands.autocomplete(table=completing("table"))
    async def show(self, interaction: Interaction, table: Name | None = None) -> None:
        await run(interaction)

    @app_commands.command(description="A table as a file, to edit or to import elsewhere")
    @app_commands.describe(table="Which table")
    @app_commands.autocomplete(table=completing("table"))
    async def export(self, interaction: Interaction, table: Name) -> None:
        await run(interaction)
