"""/campaign export, import and delete, and the erasure of a server that removed the bot."""

import gzip
import json
import sys
from datetime import timedelta
from pathlib import Path
from random import Random

import discord
import pytest
from sqlalchemy import func, select

from bot.files import parts
from bot.store import erasure
from bot.store.schema import metadata
from tests.support.club import Club, text_of
from tests.support.costly import padded_export
from tests.support.uploads import sample

pytestmark = pytest.mark.slow

DAY = 24 * 3600


@pytest.fixture
async def played(club):
    await club.run('/campaign start game:acolyte name:"Night Watch"', by="ann")
    await club.run("/roster add name:Zyxwvu kind:acolyte move:6", by="bob")
    await club.run("/table import", file=("scrap.txt", sample("homebrew-table.txt")))
    await club.run('/injury name:Zyxwvu dice:"2"', by="bob")
    return club


@pytest.fixture
def abroad(club):
    return Club(club.env, club.url, club.dice, "Abroad")


async def export(club, **options):
    return await club.download(await club.run("/campaign export", **options))


async def bring(club, file, **options):
    return await club.run("/campaign import", file=("campaign.json", file), **options)


async def rows_in(club):
    await club.store.deferred_writes.finish(within=30)
    async with club.store.database.reading() as connection:
        counts = {
            t.name: await connection.scalar(select(func.count()).select_from(t))
            for t in metadata.sorted_tables
        }
    return {name: count for name, count in counts.items() if count}


@pytest.mark.smoke
async def test_a_campaign_moves_to_another_server_with_its_log_homebrew_and_undo(played, abroad):
    exported = await export(played)
    arrived = await bring(abroad, exported)
    assert not arrived.private
    assert "Night Watch is imported" in arrived.text
    assert "Manage Server, ann" in arrived.text
    assert await export(abroad) == exported.replace(b"%d" % played.table.id, b"%d" % abroad.table.id, 1)
    assert "Zyxwvu joins" in (await abroad.run("/log name:Zyxwvu")).text
    await abroad.run("/undo")
    assert (await abroad.roster())["Zyxwvu"]["conditions"] == ""
    assert (await played.roster())["Zyxwvu"]["conditions"] != ""
    assert "Krak" in (await abroad.run('/table roll table:"Underhive Scrap" dice:"8 2"')).text


async def test_a_master_who_deleted_their_campaign_can_import_it_again_and_nobody_else_can(played):
    asked = await played.run("/campaign delete", by="ann")
    exported = await played.download(asked)
    await played.click(asked, "for good", by="ann")
    assert "Only a Campaign Master" in (await bring(played, exported, by="bob")).text
    assert "is imported" in (await bring(played, exported, by="ann")).text


async def test_a_version_1_file_gets_its_players_names_from_its_log(abroad):
    file = gzip.decompress(sample("version-1-acolyte.json.gz"))
    await bring(abroad, file)
    names = {entry["actor"]: entry["actor_name"] for entry in json.loads(file)["journal"]}
    assert len(names) > 1
    assert (await abroad.campaigns())[0].players == names


async def test_undo_never_sends_an_imported_campaign_back_to_its_old_channel(played, abroad):
    await played.run("/campaign settings", channel=played.lounge)
    await bring(abroad, await export(played))
    await abroad.run("/undo")
    assert (await abroad.campaigns())[0].settings.channel == abroad.table.id


async def test_only_campaign_masters_export_import_and_delete(played):
    exported = await export(played, by="ann")
    for refused in (
        await played.run("/campaign export", by="bob"),
        await played.run("/campaign delete", by="bob"),
        await bring(played, exported, by="bob", where=played.lounge),
    ):
        assert "Only a Campaign Master" in refused.text
        assert not refused.message.attachments
    assert "is imported" in (await bring(played, exported, by="ann", where=played.lounge)).text


async def test_an_import_never_overwrites(played):
    before = await played.campaigns()
    assert "never overwrites" in (await bring(played, await export(played))).text
    assert await played.campaigns() == before


@pytest.mark.parametrize(
    "stray", [["/loot"], ["/scenario generate"], ["/roster add name:Vex kind:follower", "/undo"]]
)
async def test_an_import_replaces_the_empty_campaign_that_a_stray_command_began(played, stray):
    exported = await export(played)
    await played.click(await played.run("/campaign delete"), "for good")
    for command in stray:
        await played.run(command, by="bob")
    assert len(await played.campaigns()) == 1
    assert "Night Watch is imported" in (await bring(played, exported, by="ann")).text
    assert await export(played) == exported
    assert (await rows_in(played))["campaigns"] == 1


async def test_an_empty_campaign_stays_if_it_is_anothers_or_the_file_is_refused(played):
    exported = await export(played)
    await played.run("/campaign start game:acolyte name:Soon", by="bob", where=played.lounge)
    before = await played.campaigns()
    assert "never overwrites" in (await bring(played, exported, by="ann", where=played.lounge)).text
    assert "cut short" in (await bring(played, exported[:-9], by="bob", where=played.lounge)).text
    assert await played.campaigns() == before


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
async def test_a_record_that_is_vast_once_read_is_refused_by_the_workers_cap(club):
    assert "more memory" in (await bring(club, padded_export(b'"records": [[', b"]]", megabytes=30))).text


async def test_a_file_that_is_refused_halfway_leaves_nothing_behind(played, abroad):
    written, before = json.loads(await export(played)), await rows_in(played)
    written["journal"].pop()
    assert "has 3 entries, and should have 4" in (await bring(abroad, json.dumps(written).encode())).text
    assert await rows_in(played) == before


async def test_with_two_campaigns_export_asks_which(played):
    await played.run("/campaign start game:battle-companies name:League")
    chosen = await played.click(await played.run("/campaign export"), "League")
    assert chosen.message.attachments[0].filename == "league.json"


async def test_a_campaign_too_large_for_one_file_goes_in_parts(played, abroad, monkeypatch):
    rows = "\n".join(Random(row).randbytes(20).hex() for row in range(200))
    await played.run("/table import name:Noise", file=("noise.txt", rows.encode()))
    whole = await export(played)
    monkeypatch.setattr(parts, "ATTACHMENT", 6400)
    result = (await played.run("/campaign export")).result
    with played.env.time_context():
        files = [await message.attachments[0].read() for message in (result.response, *result.followups)]
    assert len(files) > 1
    assert max(map(len, files)) <= 6400
    assert gzip.decompress(b"".join(files)) == whole
    for file in reversed(files[1:]):
        assert "still to come" in (await bring(abroad, file)).text
    assert "is imported" in (await bring(abroad, files[0])).text
    assert await abroad.roster() == await played.roster()


async def test_delete_asks_first_hands_over_the_export_and_really_erases(played):
    await played.run("/casualty name:Zyxwvu-the-younger-of-whom-nobody-has-heard")  # its buttons are stored
    asked = await played.run("/campaign delete")
    assert asked.private
    assert len(await played.campaigns()) == 1
    await played.run("/roster add name:Latecomer kind:follower")
    deleted = await played.click(asked, "Delete Night Watch")
    assert "Night Watch is deleted" in deleted.text
    assert await rows_in(played) == {}
    if database := played.store.database.file:
        assert not any(b"Zyxwvu" in file.read_bytes() for file in Path(database).parent.iterdir())
    assert "no longer exists" in (await played.click(asked, "Delete Night Watch")).text
    with played.env.time_context():
        await bring(played, await deleted.result.response.attachments[0].read())
    assert list(await played.roster()) == ["Zyxwvu", "Latecomer"]


async def test_deleting_from_another_channel_tells_the_group(played):
    asked = await played.run("/campaign delete", where=played.lounge)
    deleted = await played.click(asked, "Delete Night Watch")
    assert deleted.private
    assert await played.campaigns() == []
    assert "Night Watch is deleted" in text_of(played.table.last_message)
    assert "is imported" in (await bring(played, await played.download(asked))).text


async def test_a_campaign_that_changed_after_its_export_is_not_erased(played):
    async with played.store.reading(played.guild.id) as transaction:
        (key,) = transaction.servers[played.guild.id]
    assert not await erasure.erase_campaign(played.store, played.guild.id, key, entries=3)
    assert len(await played.campaigns()) == 1


async def sweep(club, days):
    """The hourly look, as it will go in so many days."""
    with club.env.time_context():
        await club.env.bot.get_cog("Retention").settle(discord.utils.utcnow() + timedelta(days=days))


async def gateway(club, event, **data):
    club.env.backend.emit(event, {"id": str(club.guild.id), **data})
    await club.env.settle()


async def test_a_server_is_erased_30_days_after_it_removes_the_bot(played, abroad):
    await abroad.run("/roster add name:Vex kind:acolyte")
    await gateway(played, "GUILD_DELETE")
    await sweep(played, 29.9)
    assert len(await played.campaigns()) == 1
    await sweep(played, 30.1)
    assert await played.campaigns() == []
    assert list(await abroad.roster()) == ["Vex"]
    assert "departures" not in await rows_in(played)


async def test_an_outage_is_no_removal(played):
    await gateway(played, "GUILD_DELETE", unavailable=True)
    await sweep(played, 0)
    await sweep(played, 31)
    assert len(await played.campaigns()) == 1


@pytest.mark.parametrize(
    ("seen", "kept"),
    [([False, False], 0), ([False, True, False], 1), ([None, None], 1), ([False, None], 1)],
    ids=["removed while the bot was down", "back in between", "another process's", "its shard is down"],
)
async def test_what_happened_unseen_is_caught_up_on(played, seen, kept):
    with played.env.time_context():
        now = int(discord.utils.utcnow().timestamp())
    for month, has_bot in enumerate(seen):
        await erasure.settle_departures(
            played.store, lambda _, answer=has_bot: answer, now + month * 30 * DAY
        )
    assert len(await played.campaigns()) == kept
