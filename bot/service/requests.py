"""A request to the service, and its response. Neither holds anything of discord.py."""

from datetime import datetime
from typing import NamedTuple

from bot.service.repeatable_dice import RepeatableDice
from bot.store.campaigns import Serialised
from rules.campaign import Campaign
from rules.controls import Call, Form
from rules.journal import Entry
from rules.ledger import UNUSED
from rules.perform import Outcome
from rules.play import Actor
from rules.records import Settings
from rules.refusal import FormNeeded, Refusal
from rules.report import Report, note


class Precomputed(NamedTuple):
    """A lengthy action, worked out away from the event loop so that the writer has only to save it."""

    before: Campaign
    outcome: Outcome
    written: Serialised


class Request(NamedTuple):
    id: int  # the interaction's
    guild_id: int
    channel_id: int  # for a thread, its parent
    actor: Actor
    call: Call
    at: datetime
    campaign_id: int | None = None  # set if the pressed button names its campaign
    source: int | None = None  # the journal entry whose card had that button
    # The ids of the pressed button, if it acts only once. It is stored under the first, and known by any.
    origins: tuple[int, ...] = ()
    reply_channel_id: int = 0
    token: str = ""
    # The service sets the rest.
    since: int = UNUSED  # the earliest moment in the ledger that it is known to need
    dice: RepeatableDice | None = None
    # It is used if the campaign is still the one that it started from.
    precomputed: Precomputed | None = None


class Response(NamedTuple):
    report: Report
    campaign_id: int | None = None
    settings: Settings | None = None
    entry: Entry | None = None  # if it was journalled
    refused: bool = False
    form: Form | None = None
    recalled: Entry | None = None  # if it is an earlier entry's card, turned to another page
    campaign: Campaign | None = None  # as the request left it

    @staticmethod
    def refusing(refusal: Refusal, campaign_id: int | None = None) -> "Response":
        report = Report(title="", steps=(note(refusal.message), *refusal.lines), controls=refusal.controls)
        form = refusal.form if isinstance(refusal, FormNeeded) else None
        return Response(report, campaign_id, refused=True, form=form)
