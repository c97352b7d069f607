"""A command that comes with a roster or a table: the file is read first, and then it takes the one road."""

from collections.abc import Callable
from typing import Any

import discord

from bot.cards.presses import Press
from bot.files.uploads import read_upload
from bot.interactions.dispatcher import as_typed, road_of
from rules.formats.grid import Grid


async def run_with_file(
    interaction: discord.Interaction,
    file: discord.Attachment,
    options_in: Callable[[str | list[Grid]], dict[str, Any]],
) -> None:
    road = road_of(interaction)
    async with road.answering(interaction) as reply:
        if reply is not None:
            options = await read_upload(file, options_in)
            await road.carry_out(reply, Press(as_typed(interaction).given(**options)))
