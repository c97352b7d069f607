from typing import Literal

from discord import Interaction, app_commands
from discord.ext import commands

from bot.cogs.options import DICE, Entered, Name, Shift
from bot.interactions.autocomplete import completing
from bot.interactions.dispatcher import run

_DESCRIPTIONS = {
    "name": "Who went down",
    "dice": DICE,
    "modifier": "Added to the roll, for gear or a scenario",
}


class Injuries(commands.Cog):
    @app_commands.command(description="A model went down: roll all that follows and put it on the sheet")
    @app_commands.describe(**_DESCRIPTIONS)
    @app_commands.autocomplete(name=completing("living model"))
    async def casualty(
        self, interaction: Interaction, name: Name, dice: Entered | None = None, modifier: Shift | None = None
    ) -> None:
        await run(interaction)

    @app_commands.command(
        description="Roll on a Battle Companies injury chart, or go straight to an ACOLYTE scar"
    )
    @app_commands.describe(**_DESCRIPTIONS, test="ACOLYTE: which test (default battle-scar)")
    @app_commands.autocomplete(name=completing("living model"))
    async def injury(
        self,
        interaction: Interaction,
        name: Name,
        dice: Entered | None = None,
        modifier: Shift | None = None,
        test: Literal["battle-scar", "permanent-injury"] | None = None,
    ) -> None:
        await run(interaction)
