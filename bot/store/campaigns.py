"""Campaigns to and from their rows, and the cache that spares most actions the reading."""

import asyncio
import json
from collections import OrderedDict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, cast
from weakref import WeakValueDictionary

from sqlalchemy import Row, bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.schema import campaigns, records
from rules.campaign import Campaign
from rules.games import RECORDS
from rules.ledger import UNUSED, Event
from rules.records import Model, Record, Settings
from rules.refusal import Refusal

_CAMPAIGN = select(campaigns).where(campaigns.c.id == bindparam("id"))
_OWN = records.c.campaign_id == bindparam("id")
_RECORDS = select(records.c.tag, records.c.data).where(_OWN, records.c.moment.is_(None))
_EVENTS = select(records.c.tag, records.c.data).where(
    _OWN, records.c.moment >= bindparam("since"), records.c.moment < bindparam("before")
)
_MOMENTS = select(records.c.moment).where(_OWN, records.c.moment < UNUSED).order_by(records.c.moment.desc())
_MOST_ON_THE_LOOP = 500  # events. More are read in a thread

# Records' rows by their ids, without the campaign's id. One that is to be deleted has None.
Serialised = Mapping[int, dict[str, Any] | None]


class CampaignGone(Refusal):
    """The campaign that a button or a command is for has been deleted."""

    def __init__(self) -> None:
        super().__init__("That campaign no longer exists.")


async def load(connection: AsyncConnection, campaign_id: int) -> Campaign:
    row = (await connection.execute(_CAMPAIGN, {"id": campaign_id})).one()
    tally = {
        int(sides): {int(face): count for face, count in faces.items()}
        for sides, faces in json.loads(row.tally).items()
    }
    players = {int(user): name for user, name in json.loads(row.players).items()}
    settings = Settings.model_validate_json(row.settings)
    if row.outdated:
        return replace(Campaign.of([settings], row.next_id, row.entries, tally, players), is_outdated=True)
    held = _parse(await connection.execute(_RECORDS, {"id": campaign_id}))
    campaign = Campaign.of([settings, *held], row.next_id, row.entries, tally, players, since=UNUSED + 1)
    oldest = await connection.scalar(_MOMENTS.offset(_count_recent(campaign)).limit(1), {"id": campaign_id})
    return await with_past(connection, campaign_id, campaign, min(campaign.open_since, oldest or 0))


async def with_past(
    connection: AsyncConnection, campaign_id: int, campaign: Campaign, since: int
) -> Campaign:
    """A campaign with its events from a moment on."""
    ledger = campaign.ledger
    if since >= ledger.start:
        return campaign
    rows = (
        await connection.execute(_EVENTS, {"id": campaign_id, "since": since, "before": ledger.start})
    ).all()

    def extend() -> Campaign:
        events = cast(list[Event], _parse(rows))
        return replace(campaign, ledger=replace(ledger.changed(events), start=since))

    return await asyncio.to_thread(extend) if len(rows) > _MOST_ON_THE_LOOP else extend()


def _parse(rows: Iterable[Row[str, str]]) -> list[Record]:
    return [RECORDS[tag].model_validate_json(data) for tag, data in rows]


def _count_recent(campaign: Campaign) -> int:
    """How many of its newest events are kept at hand. They usually reach back past each model's last game."""
    return 50 + 2 * sum(model.status != "dead" for model in campaign.all(Model))


def _without_past(campaign: Campaign) -> Campaign:
    """A campaign with only the events that `load` reads. It may gather half as many again before that."""
    ledger, most = campaign.ledger, _count_recent(campaign)
    used = len(ledger.events) - len(ledger.since(UNUSED))
    if used <= most * 3 // 2:
        return campaign
    since = max(min(campaign.open_since, ledger.events[used - most].moment), ledger.start)
    return campaign if since == ledger.start else replace(campaign, ledger=ledger.starting_at(since))


def campaign_row(campaign_id: int, guild_id: int, campaign: Campaign) -> dict[str, Any]:
    return {
        "id": campaign_id,
        "guild_id": guild_id,
        "settings": campaign.settings.model_dump_json(),
        "next_id": campaign.next_id,
        "entries": campaign.entries,
        "tally": json.dumps(campaign.tally),
        "players": json.dumps(campaign.players),
    }


def record_row(campaign_id: int, record: Record) -> dict[str, Any]:
    return {"campaign_id": campaign_id, **_serialise(record)}


def serialise(campaign: Campaign, record_ids: Iterable[int]) -> Serialised:
    """The settings are left out, since they are in the campaign's own row."""
    found = {key: campaign.get(Record, key) for key in record_ids if key != campaign.settings.id}
    return {key: _serialise(record) if record else None for key, record in found.items()}


def _serialise(record: Record) -> dict[str, Any]:
    moment = record.moment if isinstance(record, Event) else None
    data = record.model_dump_json(exclude_defaults=True)  # which also makes it smaller in memory, once read
    return {"id": record.id, "tag": record.tag, "data": data, "moment": moment}


class Cache:
    """The campaigns used most lately, as committed.

    One is served only to a caller who has just read the same version from the database, so it can't be stale.
    """

    def __init__(self, most_records: int = 30_000) -> None:
        """That is room for 50 leagues of eight companies, at about 2 kB a record."""
        self._most, self._held = most_records, 0
        self._campaigns: OrderedDict[int, Campaign] = OrderedDict()
        # This also has those that were pushed out while a command still uses them, so none is loaded twice.
        self._in_memory: WeakValueDictionary[int, Campaign] = WeakValueDictionary()

    def get(self, campaign_id: int, entries: int) -> Campaign | None:
        campaign = self._in_memory.get(campaign_id)
        if campaign is None or campaign.entries != entries:
            return None
        if campaign_id in self._campaigns:
            self._campaigns.move_to_end(campaign_id)
        return campaign

    def put(self, campaign_id: int, campaign: Campaign) -> None:
        self.forget(campaign_id)
        campaign = _without_past(campaign)
        self._campaigns[campaign_id] = self._in_memory[campaign_id] = campaign
        self._held += len(campaign)
        while self._held > self._most and len(self._campaigns) > 1:
            _, oldest = self._campaigns.popitem(last=False)
            self._held -= len(oldest)

    def forget(self, campaign_id: int) -> None:
        self._held -= len(self._campaigns.pop(campaign_id, ()))
        self._in_memory.pop(campaign_id, None)
