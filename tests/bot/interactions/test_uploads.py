import pytest

from tests.support.uploads import sample, xlsx

pytestmark = pytest.mark.slow


def upload(name):
    return name, sample(name)


@pytest.mark.smoke
async def test_a_roster_import_starts_a_campaign_and_is_undone_by_its_button(club):
    imported = await club.run("/roster import", by="ann", file=upload("retinue-as-saved.csv"))
    assert not imported.private
    assert "4 added" in imported.text
    assert "has started in this channel" in imported.text
    assert (await club.roster())["Sabine Orlo"]["items"] == "Bolt pistol; Auspex"
    await club.click(imported, "Undo", by="ann")
    assert await club.roster() == {}


async def test_an_import_that_has_to_ask_which_campaign_outlives_a_restart(club):
    await club.run("/roster add name:Beren kind:hero")
    asked = await club.run("/roster import", where=club.lounge, file=upload("retinue.csv"))
    await club.restart()
    await club.click(asked, "Start ACOLYTE")
    assert len(await club.roster(where=club.lounge)) == 4


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (b"x" * (2 * 2**20 + 1), "at most 2 MB"),
        (xlsx(S='<row r="9999"><c r="ZZ9999"><v>1</v></c></row>'), "spreads over"),
        (
            xlsx(S='<row><c><v>1</v></c></row><row r="999999"><c r="CA999999"><v>1</v></c></row>'),
            "more memory than the bot's limit of 512 MB",
        ),
        (xlsx(S=[["name"]])[:200], "Save it again"),
        (b"\xd0\xcf\x11\xe0" + bytes(500), "isn't text or an xlsx"),
    ],
    ids=["large", "far from A1", "sparse", "cut short", "xls"],
)
async def test_an_upload_that_cannot_be_read_is_refused_by_name(club, file, cause):
    refused = await club.run("/roster import", file=("roster.xlsx", file))
    assert refused.private
    assert cause in refused.text
    assert await club.campaigns() == []


async def test_a_table_is_not_read_for_someone_who_may_not_import_it(club):
    await club.run("/campaign start game:acolyte")
    refused = await club.run("/table import", by="ann", file=("a.pdf", b"%PDF"))
    assert "Only a Campaign Master" in refused.text


async def test_a_table_is_imported_rolled_shown_exported_and_removed(club):
    imported = await club.run("/table import", file=upload("homebrew-table.txt"))
    assert "8-9: Grenade → roll on Grenades" in imported.text
    assert "UNDERHIVE SCRAP" in (await club.click(imported, "Roll on it", by="ann")).text
    assert await club.suggested("table roll", "table", "scrap") == ["UNDERHIVE SCRAP"]
    assert "Krak grenade" in (await club.run('/table roll table:"underhive scrap" dice:"8 2"', by="ann")).text
    assert "UNDERHIVE SCRAP" in (await club.run("/table show")).text
    exported = await club.download(await club.run('/table export table:"underhive scrap"'))
    await club.run('/table remove table:"underhive scrap"')
    assert await club.suggested("table remove", "table") == []
    assert (await club.run("/table import", file=("a.toml", exported))).text.startswith(imported.text[:120])


async def test_a_table_is_pasted_into_a_form_and_mended_there(club):
    form = await club.run("/table import name:Bombs")
    refused = await club.submit(
        form, text="D6 Result\n1-3 @everyone\n5-6 Dud", name="Bombs", use=["Grenades"]
    )
    assert refused.private
    assert "no row covers 4" in refused.text
    again = await club.click(refused, "Back to the form")
    await club.submit(again, text="D6 Result\n1-4 Pipe bomb\n5-6 Dud", name="Bombs", use=["Grenades"])
    assert "Pipe bomb" in (await club.run('/loot dice:"3 4"')).text


async def test_a_built_in_table_needs_no_campaign(club):
    assert "Full Recovery" in (await club.run('/table show table:"Hero Injury chart"', by="ann")).text
    assert "Boltgun" in (await club.run('/table roll table:"Special weapons" dice:3', by="ann")).text
    assert await club.campaigns() == []


async def test_a_homebrew_table_tells_which_campaign_is_meant(club):
    await club.run("/campaign start game:acolyte")
    await club.run("/table import", file=("Our_finds.txt", b"Rope\nRope"))
    await club.run("/campaign start game:battle-companies")
    assert "Our finds: Rope" in (await club.run('/table roll table:"our finds"')).text


async def test_an_imported_faction_is_offered_for_a_scenario(club):
    orks = b"Range;DV;Operative;Limit;Keyword\n1;2;Boss Nob;1;LEADER\n2-6;1;Ork Boy;;WARRIOR"
    await club.run("/table import", file=("Orks.csv", orks))
    assert "Orks" in await club.suggested("scenario generate", "faction")
    assert "Ork Boy" in (await club.run("/scenario generate faction:Orks dv:6")).text


async def test_a_question_about_an_uploaded_table_is_answered_by_its_button(club):
    asked = await club.run("/table import", file=("a.txt", b"Finds\nRope\nLamp"))
    assert "2 rows" in (await club.click(asked, "It is the title")).text


async def test_a_file_name_outside_ascii_names_its_table(wire, tmp_path):
    file = tmp_path / "Находки в улье.txt"
    file.write_text("1 Rope\n2 Lamp")
    await wire.start_bot()
    assert "Находки в улье imported" in (await wire.slash("table import", file=file)).text


async def test_a_rosters_questions_are_answered_by_their_buttons_in_a_new_channel(club):
    file = b"Name,Type,Points,Save\nOsric,Leader,52,-\nTolly,Warrior,7,-"
    asked = await club.run("/roster import", by="ann", file=("band.csv", file))
    asked = await club.click(asked, "Battle Companies", by="ann")
    assert "2 added" in (await club.click(asked, "Its whole worth", by="ann")).text
    assert (await club.roster())["Osric"]["rating"] == "52"


async def test_a_plain_member_becomes_master_from_the_refusal_of_an_import(club):
    await club.run("/roster add name:Vex kind:acolyte", by="ann")
    await club.run("/roster add name:Ishka kind:acolyte", by="bob")
    refused = await club.run("/table import", by="ann", file=upload("homebrew-table.txt"))
    request = await club.click(refused, "Become Campaign Master", by="ann")
    assert not request.private
    await club.click(request, "Agree", by="bob")
    assert not (await club.run("/table import", by="ann", file=upload("homebrew-table.txt"))).private
