"""From an interaction to its answer. Cogs and buttons name a call; all else happens here."""

import asyncio
import hashlib
import json
import logging
from collections import OrderedDict
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import asynccontextmanager, suppress
from typing import Any, cast

import discord

from bot import private_apis
from bot.cards.presses import PATTERN, Press, without_mark, without_stamp
from bot.interactions.discord_errors import UNREACHABLE, describe_error, is_rejection
from bot.interactions.errors import refusal_for
from bot.interactions.expiry import Expiry
from bot.interactions.presenter import Presenter, is_private
from bot.interactions.redelivery import Redelivery
from bot.interactions.reply import Reply
from bot.interactions.threads import play_in_thread
from bot.service.requests import Request, Response
from bot.service.service import Service
from bot.store.campaigns import CampaignGone
from bot.store.database import Unavailable
from bot.store.journal import Repeated
from rules.controls import Call, Form, Offer, call
from rules.names import tidy
from rules.play import Actor
from rules.refusal import Refusal

log = logging.getLogger(__name__)

_REMEMBERED = 10_000  # interactions; the journal catches an older repeat
_POLL = 0.05  # seconds


class Dispatcher:
    def __init__(
        self, client: discord.AutoShardedClient, service: Service, left_out: Collection[str] = ()
    ) -> None:
        self.service, self.store = service, service.store
        self.presenter = Presenter(client, self.store, left_out)
        self.redelivery = Redelivery(client, self.store, self.presenter.poster)
        # The handlers, by verb, of commands that work on the store itself, such as erasing a campaign.
        self.store_commands: dict[str, Callable[[Reply, Request], Awaitable[None]]] = {}
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._expiry = Expiry()

    async def dispatch(self, interaction: discord.Interaction, press: Press, **options: Any) -> None:
        """Answer a command, or a press with the options that its menu or form filled in."""
        private = press.more or (isinstance(press.call, Call) and is_private(press.call))
        turning = not press.opens_more and (
            press.page is not None or press.live is not None or bool(press.option)
        )
        async with self.replying(interaction, private=private, turning=turning) as reply:
            if reply is not None:
                await self.execute(reply, press, **options)

    @asynccontextmanager
    async def replying(
        self, interaction: discord.Interaction, *, private: bool = False, turning: bool = False
    ) -> AsyncIterator[Reply | None]:
        """The reply to an interaction, or None if it is a repeat or has expired.

        Whatever is raised, the caller is told.
        """
        if interaction.id in self._seen:
            yield None
            return
        self._seen[interaction.id] = None
        if len(self._seen) > _REMEMBERED:
            self._seen.popitem(last=False)
        reply = Reply(interaction, private=private, turning=turning)
        self.store.outbox.in_flight.add(interaction.id)
        try:
            in_time = await self._expiry.is_in_time(reply)
            yield reply if in_time else None
            if not in_time and await reply.is_late():  # the player may be looking at a placeholder
                raise Refusal("That reached the bot too late, so nothing was rolled. Try again.")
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
        await self._check_stamp(reply.interaction, press)
        named, form = await self._call_of(reply.interaction, press), None
        if named.verb == "form" and reply.interaction.type is discord.InteractionType.modal_submit:
            form = Form.model_validate(named.options["form"]).filled_in(options)
        if press.option and press.live is not None and press.campaign_id:
            self.presenter.live_cards.renew_menu(press.campaign_id, named)
        if options or form:
            named = form.answered(options) if form else named.given(**options)
        request = _request_for_press(reply.interaction, press, named)
        if store_command := self.store_commands.get(request.call.verb):
            await store_command(reply, request)
            return
        response = await (self._submit(request, form, options) if form else self.service.respond(request))
        if request.call.verb == "thread" and not response.refused:
            await play_in_thread(self.presenter, reply, request, response, press)
            return
        await self._show(reply, request, response, press)
        if press.settling is not None and response.entry:
            await self._settle_next(reply, request, press.settling)

    async def _settle_next(self, reply: Reply, answered: Request, skip: int) -> None:
        request = answered._replace(call=call("settle", skip=skip), source=None, origins=())
        with suppress(*UNREACHABLE, Unavailable):  # The answer is saved, and Settle can be pressed again.
            response = await self.service.respond(request)
            await self.presenter.show_next_matter(reply, request.guild_id, response, request.call)

    async def _show(self, reply: Reply, request: Request, response: Response, press: Press) -> None:
        try:
            await self.presenter.show(reply, request, response, press)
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

    async def _check_stamp(self, interaction: discord.Interaction, press: Press) -> None:
        key, stamp = press.campaign_id, press.stamp
        if not (key and stamp) or self.presenter.live_cards.knows_stamp(key, stamp):
            return
        if await self.store.knows_stamp(key, stamp):
            return
        if await self.store.campaign(guild_of(interaction), press.campaign_id) is None:
            raise CampaignGone
        raise Refusal(
            "The campaign was restored from a backup that is older than that card, so its buttons no longer "
            "work. /log shows where the campaign stands."
        )

    async def _call_of(self, interaction: discord.Interaction, press: Press) -> Call:
        if isinstance(press.call, Call):
            return press.call
        kept = await self.store.kept_call(guild_of(interaction), press.call)
        if kept is None:
            raise Refusal("That button no longer works, since what it was for has been erased.")
        return kept

    async def _submit(self, request: Request, form: Form, answers: dict[str, Any]) -> Response:
        """Carry out a form's call. If it is refused, a button opens the form again as it was sent."""
        # Discord lets a required box through with nothing but spaces in it.
        given = form.call.given(**answers).options
        empty = [blank for blank in form.blanks if blank.required and blank.option not in given]
        if empty:
            response = Response.refusing(Refusal(f"“{empty[0].label}” can't be empty."), request.campaign_id)
        else:
            response = await self.service.respond(request)
        if not response.refused or response.form:
            return response
        back = Offer(label="Back to the form", call=form.as_call(), repeatable=True)
        return response._replace(report=response.report.but(controls=(*response.report.controls, back)))

    async def _report_error(self, reply: Reply, error: Exception) -> None:
        try:
            await self.presenter.show_privately(reply, Response.refusing(refusal_for(error)))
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
    roles = private_apis.role_ids(user) | {guild_of(interaction)}
    manages = interaction.permissions.manage_guild or interaction.permissions.administrator
    users = (value for _, value in interaction.namespace if isinstance(value, discord.User | discord.Member))
    mentions = tuple((each.id, _name_of(each)) for each in users)
    return Request(
        id=interaction.id,
        guild_id=guild_of(interaction),
        channel_id=channel.parent_id if isinstance(channel, discord.Thread) else here,
        actor=Actor(user.id, _name_of(user), roles, manages, mentions),
        call=named,
        at=interaction.created_at,
        reply_channel_id=here,
        token=interaction.token,
    )


def guild_of(interaction: discord.Interaction) -> int:
    if interaction.guild_id is None:
        raise Refusal("Aftermath keeps a server's campaigns, so use it in a server.")
    return interaction.guild_id


def _request_for_press(interaction: discord.Interaction, press: Press, named: Call) -> Request:
    origins: tuple[int, ...] = ()
    if press.once:
        # Earlier releases stored every press under its message, so that id is looked up too.
        both = _origin_in_entry(interaction, press, named), _origin_in_message(interaction, press)
        origins = tuple(origin for origin in both if origin is not None)
    return request_for(interaction, named)._replace(
        campaign_id=press.campaign_id, source=press.source, origins=origins
    )


def _name_of(user: discord.User | discord.Member) -> str:
    """A display name, cleaned as typed text is. One that is all invisible gives way to the user name."""
    return tidy(user.display_name) or user.name


def _origin_in_entry(interaction: discord.Interaction, press: Press, named: Call) -> int | None:
    """An id for a press on a journal entry's card, which is the same on every copy of that card."""
    if press.source is None:
        return None
    data: Any = interaction.data
    found = PATTERN.fullmatch(data["custom_id"])
    assert found
    pressed = [press.campaign_id, press.source, found["slot"], named.model_dump(mode="json")]
    return _digest(json.dumps(pressed, sort_keys=True))


def _origin_in_message(interaction: discord.Interaction, press: Press) -> int | None:
    """An id for a press, so that a double click acts once.

    A refusal's buttons are answers to one question, so they all share an id. Only a refusal has no title.
    A button behind More belongs to the card that has the More, however often that is opened.
    """
    if (message := interaction.message) is None:
        return None
    data: Any = interaction.data
    is_refusal = message.flags.ephemeral and not any(embed.title for embed in message.embeds)
    values = [without_mark(value) for value in data["values"]] if "values" in data else None
    pressed = "" if is_refusal else f"{without_stamp(data['custom_id'])}{values}"
    return _digest(f"{press.card or message.id}{pressed}")


def _digest(text: str) -> int:
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:8], signed=True)
