"""How each kind of response reaches the players: as a form, privately, in the channel or on a live card."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any

import discord

from bot.cards.components import with_menu_renewed
from bot.cards.forms import modal
from bot.cards.presses import Press
from bot.interactions.discord_errors import UNREACHABLE
from bot.interactions.drawing import Drawer
from bot.interactions.illustration import Illustrator
from bot.interactions.live_cards import LiveCards
from bot.interactions.posting import Posted, Poster
from bot.interactions.reply import Reply
from bot.service.requests import Request, Response
from bot.store.store import Store
from rules.controls import Call, Form, Offer
from rules.foot import scoreboard
from rules.journal import Entry
from rules.perform import action_for, draw_live_card, open_more, with_latest_count
from rules.refusal import Refusal


class Presenter:
    def __init__(self, client: discord.Client, store: Store, left_out: Collection[str] = ()) -> None:
        self._store = store
        self.drawer = Drawer(store, left_out)
        self.poster = Poster(client, store, self.drawer)
        self.live_cards = LiveCards(client, store, self.drawer)
        self._illustrator = Illustrator(client, store)

    async def show(self, reply: Reply, request: Request, response: Response, press: Press) -> None:
        # Discord takes a form only as the first answer, and never in answer to another form.
        from_form = reply.interaction.type is discord.InteractionType.modal_submit
        if response.form and not from_form and not await reply.is_late():
            await self._open_form(reply, request, response, response.form, press)
        elif response.entry:
            try:
                posted = await self._show_result(reply, request, response, response.entry, press)
            finally:
                self.live_cards.refresh_later(request, response.campaign_id or 0)
            if posted:
                await self._illustrator.illustrate(reply, response, posted)
        else:
            await self._redraw_pressed(reply, request, response, press)
            if response.refused:
                await self._show_refusal(reply, response, press)
            elif press.more:
                await self._show_more(reply, request, response, press)
            elif press.live is None or press.live != response.report.live:
                await self._show_in_place(reply, request, response, press)

    async def show_privately(self, reply: Reply, response: Response, settling: int | None = None) -> None:
        drawn = await self.drawer.draw(reply.interaction.guild_id or 0, response, settling=settling)
        await reply.send(drawn, private=True)

    async def show_next_matter(self, reply: Reply, guild_id: int, response: Response, settle: Call) -> None:
        """Go on with Settle, under the result of the matter before."""
        drawn = await self.drawer.draw(guild_id, response, again=settle, settling=settle.options["skip"])
        await reply.send(drawn, private=True)

    async def _open_form(
        self, reply: Reply, request: Request, response: Response, form: Form, press: Press
    ) -> None:
        """The whole form is stored, so that it can be opened again if its answers are refused."""
        long_calls: dict[str, Call] = {}
        stamp = press.stamp or await self._store.latest_stamp(response.campaign_id)
        submission = Press(
            form.as_call(),
            response.campaign_id,
            request.source,
            live=press.live,
            stamp=stamp,
            settling=press.settling,
        )
        custom_id = submission.encode(0, long_calls)
        await self._store.keep_calls(request.guild_id, response.campaign_id, long_calls)
        await reply.interaction.response.send_modal(modal(form, custom_id))
        # The form may be dismissed, and the same pick must then open it again. The form was the interaction's
        # response, so the menu is renewed through its channel, which can't reach a private message.
        message = reply.interaction.message
        if press.option and press.live is None and message and not message.flags.ephemeral:
            data: Any = reply.interaction.data
            with suppress(*UNREACHABLE):
                await message.edit(view=with_menu_renewed(message, data["custom_id"]))

    async def _show_result(
        self, reply: Reply, request: Request, response: Response, entry: Entry, press: Press
    ) -> Posted | None:
        """Returns the message, if the result was posted for the group."""
        is_count = entry.report.is_count
        if is_count and press.live is not None:
            await self.live_cards.redraw_pressed(reply, request, response, press.live)
            self._store.outbox.remove(request.id)
            return None
        await self._redraw_pressed(reply, request, response, press)
        foot = response.report.foot
        if is_count and foot and response.campaign:  # The tracker may be far above, so a scoreboard shows it.
            board = draw_live_card(response.campaign, scoreboard(foot.scenario), request.actor, request.at)
            response = response._replace(report=with_latest_count(board, entry))
        if entry.secret:
            peek = entry.report.controls[0].call  # A secret entry's first button shows its private card.
            drawn = await self.drawer.draw(request.guild_id, response._replace(entry=None), again=peek)
            await reply.send(drawn, private=True)
            self._store.outbox.remove(request.id)
        elif (
            is_count
            and not foot
            and await self.live_cards.show_count(request, response.campaign_id or 0, entry)
        ):
            self._store.outbox.remove(request.id)
            await self.show_privately(reply, response)
        elif posted := await self.poster.publish(reply, request, response):
            self.live_cards.watch(request, response, posted.channel_id, posted.message_id)
            # Discord can't be asked about a follow-up, so it is noted at once.
            if press.live is not None or press.option:
                self._store.deferred_writes.start()
            return posted
        return None

    async def _redraw_pressed(self, reply: Reply, request: Request, response: Response, press: Press) -> None:
        """Bring a pressed live card up to date, or ready a menu for its next pick.

        If Discord won't, the answer itself must still go out.
        """
        data: Any = reply.interaction.data
        message = reply.interaction.message
        with suppress(*UNREACHABLE):
            if press.live is not None:
                await self.live_cards.redraw_pressed(reply, request, response, press.live)
            elif message and press.option and (not press.once or not response.entry):
                await reply.edit_pressed(view=with_menu_renewed(message, data["custom_id"]))

    async def _show_more(self, reply: Reply, request: Request, response: Response, press: Press) -> None:
        assert reply.interaction.message
        message_id = reply.interaction.message.id
        if response.campaign:
            report = open_more(response.campaign, response.report, request.actor, request.at)
            response = response._replace(report=report)
        drawn = await self.drawer.draw_more(request.guild_id, response, request.call, press, message_id)
        await (reply.send(drawn, private=True) if press.opens_more else reply.edit_message(drawn))

    async def _show_refusal(self, reply: Reply, response: Response, press: Press) -> None:
        if response.form:
            opener = Offer(label="Open the form", call=response.form.as_call(), primary=True, repeatable=True)
            response = response._replace(report=response.report.but(controls=[opener]))
        await self.show_privately(reply, response, press.settling)

    async def _show_in_place(self, reply: Reply, request: Request, response: Response, press: Press) -> None:
        """Show what isn't journalled where it was asked for, or turn the pressed message to its page."""
        again = request.call if action_for(request.call).read_only else None
        page, private = press.page, is_private(request.call)
        settling = press.settling if private else None
        if request.call.verb == "settle":
            settling = request.call.options.get("skip", 0)
        drawn = await self.drawer.draw(
            request.guild_id, response, again=again, page=page or 0, settling=settling
        )
        await self._illustrator.attach_printout(request.guild_id, response, drawn)
        if page is not None and (pressed := reply.interaction.message):
            self._illustrator.call_off(pressed.id)
            await reply.edit_message(drawn)
            message_id: int | None = pressed.id
        else:
            private = is_private(request.call)
            message_id = await reply.send(drawn, private=private)
            settings = response.settings
            if message_id and not private and settings and reply.is_seen_in(settings.channel):
                self.live_cards.watch(request, response, request.reply_channel_id, message_id)
        if message_id and not page:
            await self._illustrator.illustrate(
                reply, response, Posted(request.reply_channel_id, message_id, drawn)
            )


def is_private(named: Call) -> bool:
    try:
        return action_for(named).private
    except Refusal:
        return True
