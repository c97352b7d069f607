"""A response as a card that is ready to send."""

from dataclasses import replace

from bot.cards.attachments import files_for
from bot.cards.card import Card, Setting, card
from bot.cards.presses import SteadyStamps
from bot.service.requests import Response
from bot.store.stamps import stamp_of
from bot.store.store import Store
from rules.controls import Call, call
from rules.journal import Entry
from rules.report import Step


async def draw(
    store: Store,
    guild_id: int,
    response: Response,
    remarks: tuple[Step, ...] = (),
    again: Call | None = None,
    page: int = 0,
    latest: Entry | None = None,
    steady: SteadyStamps | None = None,
) -> Card:
    """Any call too long for its button is stored.

    `again` gives the same report, for its other pages. `latest` is the journal's last entry, which is looked
    up unless the caller has it.
    """
    footer = response.settings.name if response.settings else ""
    names = response.campaign.players if response.campaign else {}
    setting = Setting(response.campaign_id, again=again, footer=footer, names=names, steady=steady)
    if entry := response.entry or response.recalled:
        footer = f"{entry.actor_name} · log {entry.number} · {footer}"
        again = call("recall", number=entry.number)
        setting = Setting(response.campaign_id, entry.number, again, footer, names, stamp_of(entry))
    elif latest:
        setting = replace(setting, stamp=stamp_of(latest))
    elif response.report.controls:
        setting = replace(setting, stamp=await store.latest_stamp(response.campaign_id))
    report = response.report.but(steps=response.report.steps + remarks) if remarks else response.report
    drawn = card(report, setting, page, await files_for(report))
    if drawn.long_calls:
        await store.keep_calls(guild_id, response.campaign_id, drawn.long_calls)
    return drawn
