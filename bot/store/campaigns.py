"""Campaigns to and from their rows, and the cache that spares most actions the reading."""

import json
from collections import OrderedDict
from typing import Any
from weakref import WeakValueDictionary

from sqlalchemy import bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.schema import campaigns, records
from rules.campaign import Campaign
from rules.games import RECORDS
from rules.records import Record, Settings
from rules.refusal import Refusal

_CAMPAIGN = select(campaigns).where(campaigns.c.id == bindparam("id"))
_RECORDS = select(records.c.tag, records.c.data).where(records.c.campaign_id == bindparam("id"))


class CampaignGone(Refusal):
    """The campaign that a button or a command is for has been deleted."""

    def __init__(self) -> None:
        super().__init__("That campaign no longer exists.")


async def load(connection: AsyncConnection, campaign_id: int) -> Campaign:
    row = (await connection.execute(_CAMPAIGN, {"id": campaign_id})).one()
    stored = await connection.execute(_RECORDS, {"id": campaign_id})
    held = [RECORDS[tag].model_validate_json(data) for tag, data in stored]
    tally = {
        int(sides): {int(face): count for face, count in faces.items()}
        for sides, faces in json.loads(row.tally).items()
    }
    players = {int(user): name for user, name in json.loads(row.players).items()}
    settings = Settings.model_validate_json(row.settings)
    return Campaign.of([settings, *held], row.next_id, row.entries, tally, players)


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
    return {"campaign_id": campaign_id, "id": record.id, "tag": record.tag, "data": record.model_dump_json()}


class Cache:
    """The campaigns used most lately, as committed.

    One is served only to a caller who has just read the same version from the database, so it can't be stale.
    """

    def __init__(self, most_records: int = 1200) -> None:
        """A model takes about 5 kB here, and reading a club's campaign afresh about a millisecond."""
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
        self._campaigns[campaign_id] = self._in_memory[campaign_id] = campaign
        self._held += len(campaign)
        while self._held > self._most and len(self._campaigns) > 1:
            _, oldest = self._campaigns.popitem(last=False)
            self._held -= len(oldest)

    def forget(self, campaign_id: int) -> None:
        self._held -= len(self._campaigns.pop(campaign_id, ()))
        self._in_memory.pop(campaign_id, None)
