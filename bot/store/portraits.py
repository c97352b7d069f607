"""Models' portraits. They have their own rows, so that neither the journal nor the cache carries a photo."""

import hashlib
from collections.abc import AsyncIterator, Collection
from typing import Any

from sqlalchemy import delete, exists, func, insert, select

from bot.store.campaigns import CampaignGone
from bot.store.schema import campaigns, portraits
from bot.store.store import Store
from rules.campaign import Campaign
from rules.records import MAX_MODELS, Model

KEPT_FOR_UNDO = 50  # of those that no model has any longer
MOST_STORED = MAX_MODELS + KEPT_FOR_UNDO + 1
_PAGE = 16

_columns = portraits.c


def key_of(photo: bytes) -> str:
    return hashlib.sha256(photo).hexdigest()[:32]


def portrait_row(campaign_id: int, number: int, photo: bytes) -> dict[str, Any]:
    return {"campaign_id": campaign_id, "key": key_of(photo), "number": number, "photo": photo}


async def save_portrait(
    store: Store, guild_id: int, campaign_id: int, campaign: Campaign, photo: bytes
) -> str:
    """Store a photo and return its key. The oldest of those that no model has make room for it."""
    key, own = key_of(photo), _columns.campaign_id == campaign_id
    in_use = {model.portrait for model in campaign.all(Model)}
    async with store.database.writing([guild_id]) as connection:
        still_here = exists().where(campaigns.c.id == campaign_id, campaigns.c.guild_id == guild_id)
        if not await connection.scalar(select(still_here)):
            raise CampaignGone
        newest_first = await connection.scalars(
            select(_columns.key).where(own).order_by(_columns.number.desc())
        )
        spare = [each for each in newest_first if each not in in_use and each != key]
        last = await connection.scalar(select(func.max(_columns.number)).where(own))
        await connection.execute(
            delete(portraits).where(own, _columns.key.in_([key, *spare[KEPT_FOR_UNDO:]]))
        )
        await connection.execute(insert(portraits), portrait_row(campaign_id, (last or 0) + 1, photo))
    return key


async def load_portraits(store: Store, campaign_id: int | None, keys: Collection[str]) -> dict[str, bytes]:
    """The photos with those keys. One that is no longer kept is left out."""
    if campaign_id is None or not keys:
        return {}
    wanted = (_columns.campaign_id == campaign_id, _columns.key.in_(keys))
    async with store.database.reading() as connection:
        rows = await connection.execute(select(_columns.key, _columns.photo).where(*wanted))
        return {row.key: row.photo for row in rows}


async def each_portrait(store: Store, campaign_id: int) -> AsyncIterator[bytes]:
    """All of a campaign's photos, the oldest first. They are read a few at a time."""
    listing = select(_columns.key).where(_columns.campaign_id == campaign_id).order_by(_columns.number)
    async with store.database.reading() as connection:
        keys = list(await connection.scalars(listing))
    for start in range(0, len(keys), _PAGE):
        page = keys[start : start + _PAGE]
        found = await load_portraits(store, campaign_id, page)
        for key in page:
            if key in found:
                yield found[key]
