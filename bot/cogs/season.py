from typing import Literal

from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.cogs.options import Name
from bot.interactions.autocomplete import completing
from bot.interactions.dispatcher import run

_COMPANY = "Which company (default: yours)"


class Season(
    commands.GroupCog, name="season", description="Battle Companies: fixtures, rounds and a champion"
):
    @app_commands.command(description="Draw a round robin for the companies here, and open its first round")
    @app_commands.describe(
        name="What to call it", rounds="Fewer shorten it, and more repeat it (default: every pair meets once)"
    )
    async def start(
        self, interaction: Interaction, name: Name | None = None, rounds: Range[int, 1, 100] | None = None
    ) -> None:
        await run(interaction)

    @app_commands.command(description="This round's fixtures, who has still to play, and the table")
    @app_commands.describe(name="A past season (default: the latest)")
    @app_commands.autocomplete(name=completing("season"))
    async def show(self, interaction: Interaction, name: Name | None = None) -> None:
        await run(interaction)

    @app_commands.command(description="Open the next round, and mention its players")
    @app_commands.describe(unplayed="What becomes of this round's unplayed games (default: ask)")
    async def next(self, interaction: Interaction, unplayed: Literal["postpone"] | None = None) -> None:
        await run(interaction)

    @app_commands.command(description="End the season, and name its champion and honours")
    async def finish(self, interaction: Interaction) -> None:
        await run(interaction)

    @app_commands.command(description="Bring your company into the season now, or back into it")
    @app_commands.describe(company=_COMPANY)
    @app_commands.autocomplete(company=completing("company"))
    async def join(self, interaction: Interaction, company: Name | None = None) -> None:
        await run(interaction)

    @app_commands.command(description="Take your company out of the season. It forfeits the games it owes")
    @app_commands.describe(company=_COMPANY)
    @app_commands.autocomplete(company=completing("company"))
    async def leave(self, interaction: Interaction, company: Name | None = None) -> None:
        await run(interaction)

    @app_commands.command(description="Give up a fixture. Your opponent gets the points")
    @app_commands.describe(company=_COMPANY)
    @app_commands.autocomplete(company=completing("company"))
    async def forfeit(self, interaction: Interaction, company: Name | None = None) -> None:
        await run(interaction)
