from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.cogs.options import Name, Shift
from bot.interactions.autocomplete import completing
from bot.interactions.dispatcher import run
from rules.journal import Kind


class History(commands.Cog):
    @app_commands.command(description="Take back your latest action. A Campaign Master takes back anyone's")
    @app_commands.describe(entry="Take back this entry of the log instead")
    async def undo(self, interaction: Interaction, entry: Range[int, 1, 10**9] | None = None) -> None:
        await run(interaction)

    @app_commands.command(description="The campaign's history, newest first, with every die")
    @app_commands.describe(
        name="Only what concerns this model",
        scenario="Only what happened in this scenario",
        kind="Only this kind of action",
        download="Send it as a Markdown chronicle",
    )
    @app_commands.autocomplete(name=completing("model"), scenario=completing("scenario"))
    async def log(
        self,
        interaction: Interaction,
        name: Name | None = None,
        scenario: Name | None = None,
        kind: Kind | None = None,
        download: bool | None = None,
    ) -> None:
        await run(interaction)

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

    @app_commands.command(description="Every face that the bot has rolled, beside what is expected")
    async def tally(self, interaction: Interaction) -> None:
        await run(interaction)

    @app_commands.command(
        description="Campaign Masters: show the group a secret roll, and let it take effect"
    )
    @app_commands.describe(entry="Which one, by its entry in the log (default: the latest)")
    @app_commands.autocomplete(entry=completing("secret"))
    async def reveal(self, interaction: Interaction, entry: Name | None = None) -> None:
        await run(interaction)
