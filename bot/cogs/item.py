from discord import Interaction, app_commands
from discord.ext import commands

from bot.cogs.options import Name
from bot.interactions.autocomplete import completing
from bot.interactions.dispatcher import run

_MODEL, _CARRIED = completing("living model"), completing("carried item")


class Items(commands.GroupCog, name="item", description="Who carries what"):
    @app_commands.command(description="Hand an item to another model")
    @app_commands.describe(name="Who has it", item="Which item", to="Who gets it")
    @app_commands.autocomplete(name=_MODEL, item=_CARRIED, to=_MODEL)
    async def give(self, interaction: Interaction, name: Name, item: Name, to: Name) -> None:
        await run(interaction)

    @app_commands.command(description="Drop an item. In an ACOLYTE scenario it stays on the board")
    @app_commands.describe(name="Who has it", item="Which item")
    @app_commands.autocomplete(name=_MODEL, item=_CARRIED)
    async def drop(self, interaction: Interaction, name: Name, item: Name) -> None:
        await run(interaction)

    @app_commands.command(description="ACOLYTE: pick an item up from the board, or take it from the stash")
    @app_commands.describe(name="Who takes it", item="Which item")
    @app_commands.autocomplete(name=_MODEL, item=completing("loose item"))
    async def take(self, interaction: Interaction, name: Name, item: Name) -> None:
        await run(interaction)

    @app_commands.command(description="Use an item up")
    @app_commands.describe(name="Who has it", item="Which item")
    @app_commands.autocomplete(name=_MODEL, item=_CARRIED)
    async def use(self, interaction: Interaction, name: Name, item: Name) -> None:
        await run(interaction)

    @app_commands.command(description="ACOLYTE: put an item in the retinue's stash")
    @app_commands.describe(name="Who has it", item="Which item")
    @app_commands.autocomplete(name=_MODEL, item=_CARRIED)
    async def stash(self, interaction: Interaction, name: Name, item: Name) -> None:
        await run(interaction)

    @app_commands.command(description="Give a model a new item")
    @app_commands.describe(item="What it is", name="Who gets it (ACOLYTE: leave out for the stash)")
    @app_commands.autocomplete(name=_MODEL, item=completing("known item"))
    async def add(self, interaction: Interaction, item: Name, name: Name | None = None) -> None:
        await run(interaction)

    @app_commands.command(description="ACOLYTE: throw away an item that is in the stash or on the board")
    @app_commands.describe(item="Which item")
    @app_commands.autocomplete(item=completing("loose item"))
    async def discard(self, interaction: Interaction, item: Name) -> None:
        await run(interaction)

    @app_commands.command(name="list", description="What everyone carries, and ACOLYTE's stash")
    async def list_items(self, interaction: Interaction) -> None:
        await run(interaction)
