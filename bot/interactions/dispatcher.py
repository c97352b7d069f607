"""From an interaction to its answer. Cogs and buttons name a call; all else happens here."""

import asyncio
import hashlib
import logging
from collections import OrderedDict
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Any, cast

import discord

from bot.cards.attachments import files_for
from bot.cards.card import Card, Setting, card
from bot.cards.forms import modal
from bot.cards.presses import Press
from bot.interactions.errors import refusal_for
from bot.interactions.posting import Poster
from bot.interactions.redelivery import Redelivery
from bot.interactions.reply import UNREACHABLE, Reply, describe_error, is_rejection
from bot.service.requests import Request, Response
from bot.service.service import Service
from bot.store.journal import Repeated
from rules.controls import Call, Offer, call
from rules.perform import action_for
from rules.play import Actor
from rules.refusal import Refusal
from rules.report import Step

log = logging.getLogger(__name__)

_REMEMBERED = 10_000  # interactions; the journal catches an older repeat
_POLL = 0.05  # seconds


class Dispatcher:
    def __init__(self, client: discord.AutoShardedClient, service: Service) -> None:
        self.service, self.store = service, service.store
        self.poster = Poster(client, self.store, self.draw)
        self.redelivery = Redelivery(client, self.store, self.poster, self.draw)
        # The handlers, by verb, of commands that work on the store itself, such as erasing a campaign.
        self.store_commands: dict[str, Callable[[Reply, Request], Awaitable[None]]] = {}
        self._seen: OrderedDict[int, None] = OrderedDict()

    async def dispatch(self, interaction: discord.Interaction, press: Press, **options: Any) -> None:
        """Answer a command, or a press with the options that its menu or form filled in."""
        private = isinstance(press.call, Call) and is_private(press.call)
        async with self.replying(interaction, private=private, turning=press.page is not None) as reply:
            if reply is not None:
                await self.execute(reply, press, **options)

    @asynccontextmanager
    async def replying(
        self, interaction: discord.Interaction, *, private: bool = False, turning: bool = False
    ) -> AsyncIterator[Reply | None]:
        """The reply to an interaction, or None for a repeat. Whatever is raised, the caller is told."""
        if interaction.id in self._seen:
            yield None
            return
        self._seen[interaction.id] = None
        if len(self._seen) > _REMEMBERED:
            self._seen.popitem(last=False)
        reply = Reply(interaction, private=private, turning=turning)
        self.store.outbox.in_flight.add(interaction.id)
        try:
            yield reply
        except Repeated:
            pass
        except Exception as error:
            await self._report_error(reply, error)
        finally:
            reply.close()
            self.store.outbox.in_flight.discard(interaction.id)

    async def finish(self, within: float) -> None:
        """Wait up to that many seconds for every interaction in flight to be answered."""
        for _ in range(round(within / _POLL)):
            await asyncio.sleep(_POLL)
            if not self.store.outbox.in_flight:
                return

    async def execute(self, reply: Reply, press: Press, **options: Any) -> None:
        request = await self._request(reply.interaction, press, options)
        if store_command := self.store_commands.get(request.call.verb):
            await store_command(reply, request)
            return
        response = await self.service.respond(request)
        try:
            await self._show(reply, request, response, press.page)
        except Exception as error:
            if response.entry is None:
                raise
            # It is in the outbox. Saying that it failed would only have the player roll again.
            if isinstance(error, UNREACHABLE) and not is_rejection(error):
                log.warning("A result is saved, and will be posted later: %s", describe_error(error))
                return
            log.warning("A result is saved, but its card could not be shown", exc_info=error)
            raise Refusal(
                f"That is saved as log {response.entry.number}, so don't repeat it. Its card could not be "
                "shown, and the bot will try again."
            ) from error

    async def draw(
        self,
        guild_id: int,
        response: Response,
        remarks: tuple[Step, ...] = (),
        again: Call | None = None,
        page: int = 0,
    ) -> Card:
        """A response's card, with any long calls on its buttons stored."""
        setting = Setting(
            response.campaign_id, again=again, footer=response.settings.name if response.settings else ""
        )
        if entry := response.entry or response.recalled:
            footer = f"{entry.actor_name} · log {entry.number} · {setting.footer}"
            setting = Setting(response.campaign_id, entry.number, call("recall", number=entry.number), footer)
        report = response.report.but(steps=response.report.steps + remarks) if remarks else response.report
        drawn = card(report, setting, page, await files_for(report))
        if drawn.long_calls:
            await self.store.keep_calls(guild_id, response.campaign_id, drawn.long_calls)
        return drawn

    async def _request(
        self, interaction: discord.Interaction, press: Press, options: dict[str, Any]
    ) -> Request:
        named = press.call
        if isinstance(named, str):
            kept = await self.store.kept_call(guild_of(interaction), named)
            if kept is None:
                raise Refusal("That button's campaign no longer exists.")
            named = kept
        request = request_for(interaction, named.given(**options) if options else named)
        origin = _origin(interaction) if press.once else None
        return replace(request, campaign_id=press.campaign_id, source=press.source, origin=origin)

    async def _show(self, reply: Reply, request: Request, response: Response, page: int | None) -> None:
        if response.form and not await reply.is_late():
            long_calls: dict[str, Call] = {}
            custom_id = Press(response.form.call, response.campaign_id, request.source).encode(0, long_calls)
            if long_calls:
                await self.store.keep_calls(request.guild_id, response.campaign_id, long_calls)
            await reply.interaction.response.send_modal(modal(response.form, custom_id))
        elif response.refused:
            if response.form:  # a form can only be the first answer, so a late one becomes a button
                opener = Offer(label="Open the form", call=request.call, primary=True, repeatable=True)
                response = replace(response, report=response.report.but(controls=[opener]))
            await reply.send(await self.draw(request.guild_id, response), private=True)
        elif response.entry and response.entry.secret:
            peek = call("peek", entry=response.entry.number)
            await reply.send(
                await self.draw(request.guild_id, replace(response, entry=None), again=peek), private=True
            )
            self.store.outbox.remove(request.id)
        elif response.entry:
            await self.poster.publish(reply, request, response)
        else:
            again = request.call if action_for(request.call).read_only else None
            drawn = await self.draw(request.guild_id, response, again=again, page=page or 0)
            await (reply.send(drawn, private=is_private(request.call)) if page is None else reply.turn(drawn))

    async def _report_error(self, reply: Reply, error: Exception) -> None:
        try:
            drawn = await self.draw(reply.interaction.guild_id or 0, Response.refusing(refusal_for(error)))
            await reply.send(drawn, private=True)
        except UNREACHABLE as failure:
            log.warning("Discord would not take a reply: %s", describe_error(failure))


def dispatcher_of(interaction: discord.Interaction) -> Dispatcher:
    return cast(Dispatcher, cast(Any, interaction.client).dispatcher)


async def run(interaction: discord.Interaction, /, **options: Any) -> None:
    """All that a cog's command does: run the action of its own name, with the options as typed."""
    await dispatcher_of(interaction).dispatch(interaction, Press(typed_call(interaction).given(**options)))


def typed_call(interaction: discord.Interaction) -> Call:
    """A command as a call. A user, role or channel becomes its id; a file is left for the cog to read."""
    assert interaction.command
    typed = {key: value for key, value in interaction.namespace if not isinstance(value, discord.Attachment)}
    return call(
        interaction.command.qualified_name,
        **{key: getattr(value, "id", value) for key, value in typed.items()},
    )


def request_for(interaction: discord.Interaction, named: Call) -> Request:
    channel, user = interaction.channel, interaction.user
    here = interaction.channel_id or 0
    # From the payload: `Member.roles` leaves out any role that isn't cached yet.
    roles = frozenset(getattr(user, "_roles", ())) | {guild_of(interaction)}
    manages = interaction.permissions.manage_guild or interaction.permissions.administrator
    return Request(
        id=interaction.id,
        guild_id=guild_of(interaction),
        channel_id=channel.parent_id if isinstance(channel, discord.Thread) else here,
        actor=Actor(user.id, user.display_name, roles, manages),
        call=named,
        at=interaction.created_at,
        reply_channel_id=here,
        token=interaction.token,
    )


def guild_of(interaction: discord.Interaction) -> int:
    if interaction.guild_id is None:
        raise Refusal("Aftermath keeps a server's campaigns, so use it in a server.")
    return interaction.guild_id


def is_private(named: Call) -> bool:
    try:
        return action_for(named).private
    except Refusal:
        return True


def _origin(interaction: discord.Interaction) -> int | None:
    """An id for a press, so that a double click acts once. All of a private prompt's buttons share one."""
    if (message := interaction.message) is None:
        return None
    data: Any = interaction.data
    pressed = "" if message.flags.ephemeral else f"{data['custom_id']}{data.get('values')}"
    return int.from_bytes(hashlib.sha256(f"{message.id}{pressed}".encode()).digest()[:8], signed=True)
