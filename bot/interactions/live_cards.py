"""Keeping live cards up to date: at once when one is pressed, and afterwards when anything else happens."""

import asyncio
import logging
from collections import OrderedDict, defaultdict, deque
from dataclasses import dataclass, field

import discord

from bot.cards.card import Card
from bot.cards.presses import SteadyStamps
from bot.interactions.drawing import draw
from bot.interactions.reply import UNREACHABLE, Reply, describe_error
from bot.service.requests import Request, Response
from bot.store.database import Unavailable
from bot.store.store import Store
from rules.campaign import Campaign
from rules.journal import Entry
from rules.perform import draw_live_card, live_card_call, with_latest_count
from rules.report import Report

log = logging.getLogger(__name__)

_MOST_CAMPAIGNS = 1000
_MOST_IN_A_CAMPAIGN = 10
_EDIT_WITHIN = 10.0  # seconds


@dataclass
class _Copy:
    """The newest message that shows a live card."""

    channel_id: int
    message_id: int
    entries: int  # the length of the journal when it was last drawn
    shown: int | None  # the fingerprint of what it shows, if that is certain
    count: Entry | None = None  # the count that heads it


@dataclass
class _Watched:
    copies: dict[int, _Copy] = field(default_factory=dict)  # by the id of the record shown
    # The latest copies whose scenario, or other record, has ended. Only an undo or a redo brings one back.
    ended: deque[tuple[int, _Copy]] = field(default_factory=lambda: deque(maxlen=_MOST_IN_A_CAMPAIGN))
    stamps: SteadyStamps = field(default_factory=SteadyStamps)
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    queued: bool = False  # a refresh is waiting for the lock, and will see any further change too


class LiveCards:
    def __init__(self, client: discord.Client, store: Store) -> None:
        self._client, self._store = client, store
        self._campaigns: OrderedDict[int, _Watched] = OrderedDict()
        self._tasks: set[asyncio.Task[None]] = set()
        # For each message that is being redrawn, the presses in flight, and whether each overlaps another.
        self._pressing: dict[int, dict[int, bool]] = defaultdict(dict)

    def stop(self) -> None:
        for task in self._tasks:
            task.cancel()

    def watch(self, request: Request, response: Response, channel_id: int, message_id: int) -> None:
        """Note where a response was posted, if it is a live card."""
        record_id, campaign_id = response.report.live, response.campaign_id
        if record_id is not None and campaign_id and response.campaign:
            card = draw_live_card(response.campaign, record_id, request.actor, request.at)
            copy = _Copy(channel_id, message_id, response.campaign.entries, _fingerprint(card))
            self._remember(campaign_id, record_id, copy)

    def knows_stamp(self, campaign_id: int, stamp: str) -> bool:
        """Whether this process drew a live card with that stamp, which saves looking it up in the journal.

        The journal still has its entry, since a backup is restored only while the bot is stopped.
        """
        watched = self._campaigns.get(campaign_id)
        return watched is not None and stamp in watched.stamps

    async def redraw_pressed(
        self, reply: Reply, request: Request, response: Response, record_id: int
    ) -> None:
        """Answer a press by redrawing the message that it was on."""
        message, campaign_id = reply.interaction.message, response.campaign_id
        campaign = response.campaign or await self._store.campaign(request.guild_id, campaign_id)
        if not (message and campaign_id and campaign):
            return
        count = response.entry if response.entry and response.entry.report.is_count else None
        card = draw_live_card(campaign, record_id, request.actor, request.at)
        presses = self._pressing[message.id]
        presses.update(dict.fromkeys([*presses, request.id], bool(presses)))
        try:
            await reply.turn(await self._draw(request, campaign_id, campaign, record_id, card, count))
        finally:
            overlapped = presses.pop(request.id)
            if not presses:
                del self._pressing[message.id]
        if message.flags.ephemeral or not reply.is_seen_in(campaign.settings.channel):
            return  # the group can't see this copy, so it is theirs that is kept up to date
        # Discord may apply two edits that are sent together in either order, so the card is then drawn again.
        shown = None if overlapped else _fingerprint(card)
        self._remember(
            campaign_id, record_id, _Copy(message.channel.id, message.id, campaign.entries, shown, count)
        )
        self.refresh_later(request, campaign_id)  # also in case the campaign has changed since it was read

    async def show_count(self, request: Request, campaign_id: int, count: Entry) -> bool:
        """Put a count that was made elsewhere on its live card. False if no card could show it."""
        watched = self._campaigns.get(campaign_id, _Watched())
        concerned = {key: copy for key, copy in watched.copies.items() if key in count.subjects}
        if not concerned:
            return False
        for copy in concerned.values():
            copy.shown, copy.count = None, count
        await self._refresh(request, campaign_id, watched)
        return any(copy.shown is not None for copy in concerned.values())

    def refresh_later(self, request: Request, campaign_id: int) -> None:
        """Edit each of a campaign's live cards that is out of date. Nobody waits for it."""
        watched = self._campaigns.get(campaign_id)
        while watched and watched.ended and request.call.verb in ("undo", "redo"):
            watched.copies.setdefault(*watched.ended.pop())
        if watched and watched.copies and not watched.queued:
            watched.queued = True
            task = asyncio.create_task(self._refresh(request, campaign_id, watched))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    async def _refresh(self, request: Request, campaign_id: int, watched: _Watched) -> None:
        async with watched.lock:
            watched.queued = False
            try:
                campaign = await self._store.campaign(request.guild_id, campaign_id)
            except Unavailable:  # the next press draws them
                return
            for record_id, copy in list(watched.copies.items()):
                stays = campaign is not None and await self._edit(
                    request, campaign_id, campaign, record_id, copy
                )
                newest = watched.copies.get(record_id)
                if newest is copy and not stays:
                    watched.ended.append((record_id, watched.copies.pop(record_id)))
                elif newest and newest is not copy and newest.message_id == copy.message_id:
                    newest.shown = None  # it was pressed during the edit
                    self.refresh_later(request, campaign_id)

    async def _edit(
        self, request: Request, campaign_id: int, campaign: Campaign, record_id: int, copy: _Copy
    ) -> bool:
        """Bring one message up to date. False once there is no point in watching it."""
        # A copy that was drawn after the campaign was read is ahead of it, and must not be set back.
        if copy.entries > campaign.entries or (copy.entries == campaign.entries and copy.shown is not None):
            return True
        card = draw_live_card(campaign, record_id, request.actor, request.at)
        if _fingerprint(card) != copy.shown:
            count = copy.count if copy.count and copy.count.number == campaign.entries else None
            channel = self._client.get_partial_messageable(copy.channel_id, guild_id=request.guild_id)
            try:
                drawn = await self._draw(request, campaign_id, campaign, record_id, card, count)
                async with asyncio.timeout(_EDIT_WITHIN):
                    await channel.get_partial_message(copy.message_id).edit(**drawn.edit())
            except (*UNREACHABLE, Unavailable) as error:
                log.debug("A live card will be out of date until it is pressed: %s", describe_error(error))
                return False
            copy.shown, copy.entries = _fingerprint(card), campaign.entries
        return card.live is not None

    async def _draw(
        self,
        request: Request,
        campaign_id: int,
        campaign: Campaign,
        record_id: int,
        card: Report,
        count: Entry | None,
    ) -> Card:
        report = with_latest_count(card, count) if count else card
        response = Response(report, campaign_id, campaign.settings, campaign=campaign)
        again, stamps = live_card_call(record_id), self._watching(campaign_id).stamps
        return await draw(self._store, request.guild_id, response, again=again, latest=count, steady=stamps)

    def _remember(self, campaign_id: int, record_id: int, copy: _Copy) -> None:
        copies = self._watching(campaign_id).copies
        known = copies.pop(record_id, copy)
        copies[record_id] = known if known.message_id > copy.message_id else copy  # ids tell the time
        if len(copies) > _MOST_IN_A_CAMPAIGN:
            del copies[next(iter(copies))]

    def _watching(self, campaign_id: int) -> _Watched:
        """What is known of a campaign's cards. The campaign that was longest unused may be forgotten."""
        watched = self._campaigns.setdefault(campaign_id, _Watched())
        self._campaigns.move_to_end(campaign_id)
        if len(self._campaigns) > _MOST_CAMPAIGNS:
            self._campaigns.popitem(last=False)
        return watched


def _fingerprint(card: Report) -> int:
    return hash(card.model_dump_json())
