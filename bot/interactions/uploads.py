"""A command that comes with a roster or a table: the file is read first, and then dispatched as usual."""

from collections.abc import Callable
from typing import Any

import discord

from bot.cards.presses import Press
from bot.files.uploads import read_upload
from bot.interactions.dispatcher import dispatcher_of, typed_call
from rules.formats.grid import Grid


async def run_with_file(
    interaction: discord.Interaction,
    file: discord.Attachment,
    options_in: Callable[[str | list[Grid]], dict[str, Any]],
) -> None:
    dispatcher = dispatcher_of(interaction)
    async with dispatcher.replying(interaction) as reply:
        if reply is not None:
            options = await read_upload(file, options_in)
            await dispatcher.execute(reply, Press(typed_call(interaction).given(**options)))
