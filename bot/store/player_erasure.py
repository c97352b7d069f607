"""Erasing one player's id and name from a campaign. This is all that ever rewrites the journal."""

from collections.abc import Callable
from dataclasses import replace

from sqlalchemy import bindparam, delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.archive import campaign_in
from bot.store.campaigns import CampaignGone, campaign_row, load
from bot.store.journal import entry_row, subject_rows
from bot.store.pseudonym import Pseudonym
from bot.store.schema import campaigns, journal, journal_subjects, long_calls, records
from bot.store.store import Store
from rules.campaign import Campaign
from rules.journal import Entry
from rules.records import Settings

_PAGE = 100  # journal entries in one transaction


async def erase_player(
    store: Store,
    guild_id: int,
    campaign_id: int,
    player: int,
    name: str,
    interaction_id: int,
    make_entry: Callable[[int, int, str], Entry],
) -> bool:
    """Put a pseudonym in a player's place, and return whether the campaign held anything of theirs.

    If it is cut short, doing it again finishes it.
    `make_entry` gives the log's entry for this, from its number and the pseudonym's id and name.

    The journal goes a page at a time, so that a long one holds nobody up. The last transaction takes the
    entries made meanwhile and the campaign as it stands, so no undo in between can bring the id back.
    """
    campaign = await campaign_in(store, guild_id, campaign_id)
    pseudonym = Pseudonym(player, campaign.players)
    pseudonym.learn_name(name)
    pseudonym.learn_name(campaign.players.get(player, ""))
    found, done = False, 0
    while done + _PAGE < campaign.entries:
        async with store.database.writing([guild_id]) as connection:
            found |= await _rewrite_journal(connection, campaign_id, pseudonym, done, done + _PAGE)
        done += _PAGE
    await store.deferred_writes.finish(within=store.database.patience)
    async with store.database.writing([guild_id]) as connection:
        if (
            await connection.scalar(select(campaigns.c.guild_id).where(campaigns.c.id == campaign_id))
            != guild_id
        ):
            raise CampaignGone
        campaign = await load(connection, campaign_id)
        found |= await _rewrite_journal(connection, campaign_id, pseudonym, done, campaign.entries)
        found |= await _rewrite_records(connection, campaign_id, pseudonym)
        await _delete_long_calls(connection, guild_id, campaign_id, pseudonym)
        if not (found or player in campaign.players or player in campaign.settings.masters):
            return False
        # The new entry also raises the campaign's version, so that no process serves it from its cache.
        entry = make_entry(campaign.entries + 1, pseudonym.id, pseudonym.name)
        await connection.execute(insert(journal), entry_row(campaign_id, entry, interaction_id))
        await connection.execute(insert(journal_subjects), subject_rows(campaign_id, entry))
        row = campaign_row(
            campaign_id, guild_id, replace(_without(campaign, pseudonym), entries=entry.number)
        )
        await connection.execute(update(campaigns).where(campaigns.c.id == campaign_id).values(row))
    store.cache.forget(campaign_id)
    await store.database.scrub()
    return True


def _without(campaign: Campaign, pseudonym: Pseudonym) -> Campaign:
    """The campaign with the player out of its own row, which holds the settings and the names."""
    masters = [master for master in campaign.settings.masters if master != pseudonym.player]
    settings = pseudonym.replace_in(campaign.settings.but(masters=masters).model_dump(mode="json"))
    players = {player: name for player, name in campaign.players.items() if player != pseudonym.player}
    players[pseudonym.id] = pseudonym.name
    return replace(campaign.with_record(Settings.model_validate(settings)), players=players)


async def _rewrite_journal(
    connection: AsyncConnection, campaign_id: int, pseudonym: Pseudonym, after: int, last: int
) -> bool:
    ours = journal.c.campaign_id == campaign_id
    page = select(journal).where(ours, journal.c.number.between(after + 1, last)).order_by(journal.c.number)
    rows = [
        {"key": row.number, "actor": pseudonym.replace_in(row.actor), "entry": entry}
        for row in await connection.execute(page)
        if (entry := pseudonym.rewrite(row.entry))
    ]
    if rows:
        await connection.execute(update(journal).where(ours, journal.c.number == bindparam("key")), rows)
    return bool(rows)


async def _rewrite_records(connection: AsyncConnection, campaign_id: int, pseudonym: Pseudonym) -> bool:
    ours = records.c.campaign_id == campaign_id
    rows = [
        {"key": row.id, "data": data}
        for row in await connection.execute(select(records).where(ours))
        if (data := pseudonym.rewrite(row.data))
    ]
    if rows:
        await connection.execute(update(records).where(ours, records.c.id == bindparam("key")), rows)
    return bool(rows)


async def _delete_long_calls(
    connection: AsyncConnection, guild_id: int, campaign_id: int, pseudonym: Pseudonym
) -> None:
    """Delete the stored calls that name the player. A call's key is its hash, so it can't be rewritten."""
    ours = long_calls.c.guild_id == guild_id
    stored = await connection.execute(select(long_calls).where(ours))
    # A prompt from before any campaign was chosen has none, and may hold a whole upload.
    doomed = [
        {"doomed": row.key}
        for row in stored
        if (row.campaign_id or campaign_id) == campaign_id and pseudonym.is_named_in(row.call)
    ]
    if doomed:
        await connection.execute(
            delete(long_calls).where(ours, long_calls.c.key == bindparam("doomed")), doomed
        )
