"""/campaign forget, judged by searching all that is stored or exported for the player's id and names."""

from pathlib import Path

import pytest
from sqlalchemy import select

from bot.store import archive, player_erasure
from bot.store.schema import metadata
from rules.battle_companies.roster.company import Company
from rules.controls import call
from rules.names import MAX_NAME
from rules.records import Model
from rules.refusal import Refusal

pytestmark = pytest.mark.slow

NAME = "Zoë Quillfeather"


@pytest.fixture
def leaver(club):
    """The player called `zoe` in tests, whose display name is NAME. Returns their id."""
    club.members["zoe"] = club.guild.add_member(club.env.create_user(NAME))
    return club.members["zoe"].id


async def forget(club, by="zoe"):
    return await club.click(await club.run("/campaign forget", by=by), "Erase my id and name", by=by)


async def all_that_is_kept(club):
    exported = await club.download(await club.run("/campaign export"))
    await club.store.deferred_writes.finish(within=30)
    async with club.store.database.reading() as connection:
        rows = [(await connection.execute(select(table))).all() for table in metadata.sorted_tables]
    file = club.store.database.file
    on_disk = [path.read_bytes() for path in Path(file).parent.glob(f"{file.name}*")] if file else []
    return repr([list(map(tuple, table)) for table in rows]).encode() + exported + b"".join(on_disk)


async def assert_forgotten(club, player):
    kept = await all_that_is_kept(club)
    assert [trace for trace in (str(player), "Quillfeather") if trace.encode() in kept] == []


@pytest.mark.smoke
@pytest.mark.parametrize("page", [2, 100], ids=["a long log", "a short log"])
async def test_a_retinue_forgets_a_player_and_keeps_their_models_and_results(club, leaver, page, monkeypatch):
    monkeypatch.setattr(archive, "_PAGE", page)
    await club.run("/campaign start game:acolyte", by="zoe")
    await club.run("/roster add name:Vex kind:follower", by="zoe")
    await club.run("/roster add name:Mara kind:follower", by="ann")
    await club.run("/scenario generate secret:true", by="zoe")
    await club.run("/casualty name:Vex dice:6", by="zoe")
    await club.run("/casualty name:Vex dice:6", by="zoe")
    await club.run("/undo")
    (campaign_id,) = await campaign_ids(club)
    await club.store.keep_calls(club.guild.id, campaign_id, {"key": call("roster edit", player=leaver)})

    asked = await club.run("/campaign forget", by="zoe")
    assert asked.private
    assert str(leaver).encode() in await all_that_is_kept(club), "asking erases nothing"
    done = await club.click(asked, "Erase my id and name", by="zoe")
    assert (done.private, "are erased" in done.text) == (True, True)

    await assert_forgotten(club, leaver)
    (campaign,) = await club.campaigns()
    assert (campaign.find(Model, "Vex").xp, campaign.settings.masters) == (1, ())
    assert campaign.find(Model, "Mara").player == club.members["ann"].id
    assert "Former player 1" in (await club.run("/log")).text
    assert "another player's" in (await club.run("/casualty name:Vex dice:6", by="ann")).text
    assert "Undone" in (await club.run("/undo")).text
    assert (await club.roster())["Vex"]["xp"] == "0"
    await assert_forgotten(club, leaver)


async def campaign_ids(club):
    async with club.store.reading(club.guild.id) as transaction:
        return list(transaction.servers[club.guild.id])


async def test_a_company_that_was_named_after_its_player_is_renamed_and_undo_brings_no_id_back(club, leaver):
    await club.run("/roster add name:Beren kind:hero", by="zoe")
    await club.run("/roster add name:Huor kind:warrior", by="zoe")
    await club.run(f"/roster edit name:Huor field:player value:<@{club.members['ann'].id}>")
    assert f"{NAME}'s Company".encode() in await all_that_is_kept(club)
    await forget(club)
    assert "Undone" in (await club.run("/undo")).text
    assert "Former player 1's Company" in (await club.run("/roster show")).text
    await assert_forgotten(club, leaver)


async def test_a_season_and_its_story_forget_a_player_and_keep_the_results(club, leaver):
    await club.run("/campaign start game:battle-companies")
    await club.run("/roster add name:Beren kind:hero", by="zoe")
    await club.run("/roster add name:Gorbag kind:hero", by="ann")
    await club.run("/season start rounds:3", by="zoe")
    await club.run("/scenario generate", by="zoe")
    await club.run("/scenario finish result:win down:Beren dice:2", by="zoe")
    await club.run("/roster epitaph name:Beren text:Farewell", by="zoe")
    await club.run("/campaign note text:Costly", by="zoe")
    await club.run("/season next", by="ann")
    await club.click(await club.run("/season show", by="ann"), "Remind", by="ann")
    await club.click(await club.run("/season finish", by="zoe"), "Ask to finish", by="zoe")
    await club.run("/season leave", by="zoe")
    await forget(club)
    assert "Former player 1's Company (left): 3 pts" in (await club.run("/season show")).text
    assert "Former player 1: “Costly”" in (await club.run("/campaign recap")).text
    assert "Farewell" in (await club.run("/campaign fallen")).text
    await assert_forgotten(club, leaver)


async def test_a_model_that_shares_its_players_name_keeps_it(club):
    await club.run("/roster add name:ann kind:follower", by="ann")
    await club.run("/roster add name:Vex kind:follower", by="bob")
    await forget(club, by="ann")
    await forget(club, by="bob")
    (campaign,) = await club.campaigns()
    assert {model.name: campaign.players[model.player] for model in campaign.all(Model)} == {
        "ann": "Former player 1",
        "Vex": "Former player 2",
    }


async def test_what_is_left_can_be_exported_and_imported(club, leaver):
    await club.run("/roster add name:Vex kind:follower", by="zoe")
    await forget(club)
    await assert_export_imports(club)


@pytest.mark.parametrize("by", ["zoe", "bob"], ids=["its company cut short", "its company whole"])
async def test_a_model_with_its_players_company_in_its_name_loses_that_and_still_imports(club, leaver, by):
    name = "W" * (MAX_NAME - 20)
    for player in ("ann", by):
        await club.run(f"/roster add name:{name} kind:warrior", by=player)
    await forget(club, by)
    assert set(await club.roster()) == {name, f"{name} (Player 1)"}
    await assert_forgotten(club, club.members[by].id)
    await assert_export_imports(club)


async def test_someone_who_never_played_is_told_so_and_leaves_no_entry(club, leaver):
    await club.run("/roster add name:Vex kind:follower", by="ann")
    assert "neither your id nor your name" in (await forget(club)).text
    assert (await club.campaigns())[0].entries == 1


BEARER = "Tom's Company Standard Bearer of Lossarnach"


def join(club, key, name):
    club.members[key] = club.guild.add_member(club.env.create_user(name))


async def assert_export_imports(club):
    exported = await club.download(await club.run("/campaign export"))
    arrived = await club.run("/campaign import", where=club.lounge, file=("campaign.json", exported))
    assert "is imported" in arrived.text


async def company_names(club):
    return [company.name for company in (await club.campaigns())[0].all(Company)]


async def test_someone_who_never_played_changes_nothing_though_their_name_was_typed(club):
    join(club, "tom", "Tom")
    await club.run("/roster add", name=BEARER, kind="warrior", company="Tom's Company", by="ann")
    before = await club.download(await club.run("/campaign export"))
    assert "neither your id nor your name" in (await forget(club, "tom")).text
    assert await club.download(await club.run("/campaign export")) == before


async def test_what_another_player_typed_stays_on_the_sheet_and_in_the_log(club):
    join(club, "tom", "Tom")
    said = f"Tom says <@{club.members['tom'].id}> leads Tom's Company"
    await club.run("/roster add name:Beren kind:hero", by="tom")
    for name in (BEARER, "Spy (Tom's Company)"):
        await club.run("/roster add", name=name, kind="warrior", by="ann")
    await club.run("/roster edit", name=BEARER, field="notes", value=said, by="ann")
    await forget(club, "tom")
    assert await company_names(club) == ["Former player 1's Company", "ann's Company"]
    assert set(await club.roster()) == {"Beren", BEARER, "Spy (Tom's Company)"}
    assert (await club.roster())[BEARER]["notes"] == said
    assert f"{BEARER} joins" in (await club.run("/log")).text
    await assert_export_imports(club)


async def test_a_player_of_the_same_name_keeps_their_company_and_their_bylines(club):
    for key in ("tom", "other"):
        join(club, key, "Tom")
        await club.run(f"/roster add name:{key} kind:hero", by=key)
    await club.run("/roster add name:Huor kind:warrior", by="other")
    await club.run("/undo")
    await forget(club, "tom")
    assert await company_names(club) == ["Former player 1's Company", "Tom's Company 2"]
    assert b"By Tom." in await club.download(await club.run("/campaign export"))


async def test_a_company_gets_a_number_if_its_new_name_is_taken(club, leaver):
    await club.run("/company add", name="former player 1’s company", by="ann")
    await club.run("/roster add name:Beren kind:hero", by="zoe")
    await forget(club)
    assert await company_names(club) == ["former player 1’s company", "Former player 1's Company 2"]
    await assert_export_imports(club)


async def test_an_erasure_that_was_cut_short_is_finished_by_doing_it_again(club, leaver, monkeypatch):
    await club.run("/roster add name:Beren kind:hero", by="zoe")
    await club.run("/roster add name:Huor kind:warrior", by="zoe")
    await club.run("/undo")

    async def stop(*_):
        raise Refusal("The database is down.")

    with monkeypatch.context() as patched:
        patched.setattr(player_erasure, "_rewrite_records", stop)
        assert "is down" in (await forget(club)).text
    assert "are erased" in (await forget(club)).text
    assert await company_names(club) == ["Former player 1's Company"]
    await assert_forgotten(club, leaver)


async def test_a_removed_companys_games_forget_its_player_too(club, leaver):
    await club.run("/roster add name:Beren kind:hero", by="zoe")
    await club.run("/roster add name:Gorbag kind:hero", by="ann")
    await club.run("/scenario generate", by="zoe")
    await club.run("/scenario finish result:win", by="zoe")
    await club.run("/roster remove name:Beren", by="zoe")
    await club.run("/company remove", company=f"{NAME}'s Company", by="zoe")
    assert await company_names(club) == ["ann's Company"]
    await forget(club)
    await assert_forgotten(club, leaver)


async def test_agreeing_to_an_old_request_to_become_master_brings_no_id_back(club, leaver):
    await club.run("/roster add name:Vex kind:acolyte", by="zoe")
    await club.run("/roster add name:Mara kind:acolyte", by="ann")
    refused = await club.run("/campaign export", by="zoe")
    request = await club.click(refused, "Become Campaign Master", by="zoe")
    await forget(club)
    assert "must ask again" in (await club.click(request, "Agree", by="ann")).text
    await assert_forgotten(club, leaver)
