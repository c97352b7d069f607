"""Telling Discord about the commands, but only when they changed: it allows few creations a day."""

from typing import Any

import discord
from discord.ext import commands

from bot import private_apis

# What we send. Discord's copy adds ids and versions, and leaves out whatever is at its default.
_SENT = {
    *("name", "description", "type", "options", "required", "autocomplete", "choices", "value"),
    *("min_value", "max_value", "min_length", "max_length", "channel_types"),
    *("contexts", "integration_types", "default_member_permissions"),
}


class CommandsRejected(Exception):
    """Discord is up, and won't take the commands. The message is its own reason."""


async def sync_if_changed(bot: commands.AutoShardedBot) -> bool:
    assert bot.application_id
    ours = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
    theirs = await private_apis.fetch_raw_commands(bot, bot.application_id)
    if {c["name"]: essence(c) for c in ours} == {c["name"]: essence(c) for c in theirs}:
        return False
    try:
        await bot.tree.sync()
    except discord.DiscordServerError:
        raise
    except discord.HTTPException as error:
        raise CommandsRejected(str(error)) from error
    return True


def essence(payload: Any) -> Any:
    if isinstance(payload, list):
        return [essence(part) for part in payload]
    if isinstance(payload, dict):
        kept = {
            key: value for key, value in payload.items() if value is not False and value not in (None, [])
        }
        return {
            key: sorted(v) if key == "channel_types" else essence(v)
            for key, v in kept.items()
            if key in _SENT
        }
    return payload
