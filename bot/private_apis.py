"""Every use of a dependency's private or undocumented parts. These are why pyproject.toml pins both tightly.

`check` runs at start-up, so that an upgrade which moves one of them stops the bot with a plain line. Nothing
here falls back to a default, since that would switch a feature off without a word.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import aiohttp
import aiosqlite
import discord
from discord.webhook.async_ import AsyncWebhookAdapter, async_context


class UnsupportedDependency(Exception):
    """The message names what is missing."""


def check(client: discord.Client) -> None:
    needed: list[tuple[object, str, str]] = [
        (discord.Member, "_roles", "discord.py"),
        (discord.ui.View, "to_components", "discord.py"),
        (getattr(client, "_connection", None), "parsers", "discord.py"),
        (client.http, "get_bot_gateway", "discord.py"),
        (client.http, "get_global_commands", "discord.py"),
        (AsyncWebhookAdapter, "get_original_interaction_response", "discord.py"),
        (AsyncWebhookAdapter, "delete_original_interaction_response", "discord.py"),
        (aiosqlite.Connection, "_execute", "aiosqlite"),
    ]
    for owner, name, package in needed:
        if not hasattr(owner, name):
            raise UnsupportedDependency(f"this version of {package} has no {name}")


class WrittenView(discord.ui.View):
    """Rows of components that are already JSON. The bot reads presses itself, so it needs no items."""

    def __init__(self, rows: list[dict[str, Any]]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()  # A stopped view isn't tracked. discord.py would time a private one out.

    def to_components(self) -> list[dict[str, Any]]:
        return self._rows


def silence_voice_warnings() -> None:
    """A new client warns that the voice libraries are missing, and the bot has no use for them."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def role_ids(user: discord.User | discord.Member) -> frozenset[int]:
    """The roles that the interaction's payload lists. `Member.roles` leaves out any that isn't cached."""
    return frozenset(user._roles) if isinstance(user, discord.Member) else frozenset()


def replay_missed_removals(client: discord.Client) -> None:
    """Have `on_guild_remove` fire for each server that removed the bot while the gateway was down.

    A new session's READY lists the servers that have the bot, but discord.py keeps the others cached and has
    no event for them.
    """
    parsers = client._connection.parsers
    parse_ready, parse_removal = parsers["READY"], parsers["GUILD_DELETE"]

    def replay_removals(ready: Any) -> None:
        present = {int(guild["id"]) for guild in ready["guilds"]}
        for guild in client.guilds:
            if guild.shard_id == ready["shard"][0] and guild.id not in present:
                parse_removal({"id": guild.id})
        parse_ready(ready)

    parsers["READY"] = replay_removals


async def fetch_login_allowance(client: discord.Client) -> tuple[int, Any]:
    """The number of shards that Discord advises, and its `session_start_limit` object."""
    advised, _, logins = await client.http.get_bot_gateway()
    return advised, logins


async def fetch_raw_commands(client: discord.Client, application_id: int) -> list[Any]:
    """The commands as Discord's own JSON, which can be compared with what the bot would send."""
    return await client.http.get_global_commands(application_id)


async def fetch_reply(application_id: int, token: str, session: aiohttp.ClientSession) -> Any:
    """An interaction's reply. discord.py offers it only on an Interaction, which ends with the process."""
    return await async_context.get().get_original_interaction_response(application_id, token, session=session)


async def delete_reply(application_id: int, token: str, session: aiohttp.ClientSession) -> None:
    await async_context.get().delete_original_interaction_response(application_id, token, session=session)


@contextmanager
def without_its_thread(driver: Any) -> Iterator[None]:
    """Have an aiosqlite connection run its statements where they are awaited."""
    driver._execute = _at_once
    try:
        yield
    finally:
        del driver._execute


async def _at_once(function: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    return function(*args, **kwargs)
