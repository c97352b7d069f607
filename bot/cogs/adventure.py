from typing import Literal

from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.cogs.options import Name, Text
from bot.interactions.autocomplete import completing
from bot.interactions.dispatcher import run

_God = Literal["Khorne", "Nurgle", "Slaanesh", "Tzeentch"]
_Difficulty = Literal["easy", "normal", "hard"]
_Chapter = Range[int, 1, 50]

_FACTION = "Who the enemy are in every chapter, or None for the budget alone"
_GOD = "Whose Lesser Daemons the cult has"
_DIFFICULTY = "The enemy gets 1, 1.5 or 2 times your DV"


class Adventure(commands.GroupCog, name="adventure", description="ACOLYTE: scenarios linked as chapters"):
    @app_commands.command(description="ACOLYTE: begin an adventure. Each scenario is then its next chapter")
    @app_commands.describe(
        name="What to call it",
        faction=_FACTION,
        god=_GOD,
        difficulty=_DIFFICULTY,
        chapters="How many chapters it has, if you know",
    )
    @app_commands.autocomplete(faction=completing("faction"))
    async def start(
        self,
        interaction: Interaction,
        name: Name,
        faction: Name | None = None,
        god: _God | None = None,
        difficulty: _Difficulty | None = None,
        chapters: _Chapter | None = None,
    ) -> None:
        await run(interaction)

    @app_commands.command(description="ACOLYTE: the adventure's chapters so far")
    @app_commands.describe(name="An earlier adventure")
    @app_commands.autocomplete(name=completing("adventure"))
    async def show(self, interaction: Interaction, name: Name | None = None) -> None:
        await run(interaction)

    @app_commands.command(description="ACOLYTE: end the adventure, and post its summary")
    async def finish(self, interaction: Interaction) -> None:
        await run(interaction)

    @app_commands.command(
        description="ACOLYTE: change the adventure. Chapters that have begun stay as they are"
    )
    @app_commands.describe(
        name="Rename it",
        faction=_FACTION,
        god=_GOD,
        difficulty=_DIFFICULTY,
        chapters="How many chapters it has, or 0 if you don't know",
    )
    @app_commands.autocomplete(faction=completing("faction"))
    async def edit(
        self,
        interaction: Interaction,
        name: Name | None = None,
        faction: Name | None = None,
        god: _God | None = None,
        difficulty: _Difficulty | None = None,
        chapters: Range[int, 0, 50] | None = None,
    ) -> None:
        await run(interaction)

    @app_commands.command(
        description="ACOLYTE, Campaign Masters: write or correct a chapter in secret. Opens a form by itself"
    )
    @app_commands.describe(
        chapter="Its number (default: the next that isn't prepared)",
        title="What it is called",
        text="What to read out at its briefing",
        objective="What the retinue must do",
        enemy="A faction, or a list like: 4 Cultist Fighters, Magus Orlo 5 DV",
        mission="A mission from the book, for its role and special rules",
    )
    @app_commands.autocomplete(mission=completing("mission"))
    async def prepare(
        self,
        interaction: Interaction,
        chapter: _Chapter | None = None,
        title: Name | None = None,
        text: Text | None = None,
        objective: Text | None = None,
        enemy: Text | None = None,
        mission: Name | None = None,
    ) -> None:
        await run(interaction)

    @app_commands.command(description="ACOLYTE, Campaign Masters: see, correct or remove the secret chapters")
    async def prepared(self, interaction: Interaction) -> None:
        await run(interaction)

    @app_commands.command(description="ACOLYTE, Campaign Masters: give a secret chapter another number")
    @app_commands.describe(chapter="Its number now", to="Its new number")
    async def move(self, interaction: Interaction, chapter: _Chapter, to: _Chapter) -> None:
        await run(interaction)
