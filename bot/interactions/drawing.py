"""A response as a card that is ready to send."""

from collections.abc import Collection

from bot.cards.arrangement import is_undo
from bot.cards.attachments import files_for
from bot.cards.card import Card, card, more_card
from bot.cards.components import Setting
from bot.cards.presses import Press, SteadyStamps
from bot.service.requests import Response
from bot.store.stamps import stamp_of
from bot.store.store import Store
from rules.controls import Call, call
from rules.journal import Entry
from rules.perform import live_card_call
from rules.report import Report, Step


class Drawer:
    """Whatever it draws, any call that is too long for its button is stored."""

    def __init__(self, store: Store, left_out: Collection[str] = ()) -> None:
        """No card gets a button for a verb that is `left_out`."""
        self._store, self._left_out = store, left_out

    async def draw(
        self,
        guild_id: int,
        response: Response,
        remarks: tuple[Step, ...] = (),
        *,
        again: Call | None = None,
        page: int = 0,
        latest: Entry | None = None,
        steady: SteadyStamps | None = None,
        settling: int | None = None,
    ) -> Card:
        """`again` gives the same report, for its other pages.

        `latest` is the journal's last entry, which is looked up unless the caller has it.
        """
        report, setting = self._shown(response.report), await self._setting(response, again, latest)
        # A look may give another answer later, or to another player, so its More isn't made by repeating it.
        more = setting.again if setting.source else None
        if report.live is not None:
            more, entry = live_card_call(report.live), response.entry or latest
            if entry and not all(map(is_undo, entry.report.controls)):
                more = more.given(entry=entry.number)
        report = report.but(steps=report.steps + remarks) if remarks else report
        setting = setting._replace(more=more, steady=steady, settling=settling)
        return await self._keep(guild_id, response, card(report, setting, page, await files_for(report)))

    async def draw_more(
        self, guild_id: int, response: Response, again: Call, press: Press, message_id: int
    ) -> Card:
        """What is behind the More button of that message."""
        response = response._replace(campaign_id=press.campaign_id)
        setting = await self._setting(response, again, None)
        setting = setting._replace(again=again, settling=press.settling)
        drawn = more_card(
            self._shown(response.report), setting, press._replace(card=press.card or message_id)
        )
        return await self._keep(guild_id, response, drawn)

    async def _setting(self, response: Response, again: Call | None, latest: Entry | None) -> Setting:
        footer = response.settings.name if response.settings else ""
        names = response.campaign.players if response.campaign else {}
        setting = Setting(response.campaign_id, again=again, footer=footer, names=names)
        if entry := response.entry or response.recalled:
            footer = f"{entry.actor_name} · log {entry.number} · {footer}"
            again = call("recall", number=entry.number)
            return Setting(response.campaign_id, entry.number, again, footer, names, stamp_of(entry))
        if latest:
            return setting._replace(stamp=stamp_of(latest))
        if response.report.controls or response.report.foot or response.report.more:
            return setting._replace(stamp=await self._store.latest_stamp(response.campaign_id))
        return setting

    def _shown(self, report: Report) -> Report:
        if not self._left_out:
            return report
        return report.but(controls=[c for c in report.controls if c.call.verb not in self._left_out])

    async def _keep(self, guild_id: int, response: Response, drawn: Card) -> Card:
        if drawn.long_calls:
            await self._store.keep_calls(guild_id, response.campaign_id, drawn.long_calls)
        return drawn
