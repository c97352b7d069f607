"""Autocomplete, from the values that the rules suggest for a topic."""

from collections.abc import Callable, Coroutine, Iterable
from typing import Any

import discord
from discord.app_commands import Choice

from bot.interactions.dispatcher import dispatcher_of, request_for, typed_call
from rules.names import containing
from rules.perform import suggest

MAX_CHOICES, MAX_LENGTH = 25, 100

Completer = Callable[[discord.Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]


def completing(topic: str, *, many: bool = False) -> Completer:
    """Completes an option from `@suggests(topic)`. With `many`, the last name in a list."""

    async def complete(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        request = request_for(interaction, typed_call(interaction))
        options = request.call.options
        campaigns = await dispatcher_of(interaction).service.likely_campaigns(
            request.guild_id, request.channel_id, request.call
        )
        values = [
            value for each in campaigns for value in suggest(each, topic, options, request.actor, request.at)
        ]
        done, comma, last = typed.rpartition(",") if many else ("", "", typed)
        lead = f"{done}, " if comma else ""
        return choices(lead + value for value in containing(last, values) if f", {value}," not in f", {lead}")

    return complete


def choices(values: Iterable[str]) -> list[Choice[str]]:
    fitting = [value for value in values if 0 < len(value.encode("utf-16-le")) <= 2 * MAX_LENGTH]
    return [Choice(name=value, value=value) for value in fitting[:MAX_CHOICES]]
