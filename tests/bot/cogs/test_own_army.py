import pytest


@pytest.mark.slow
async def test_an_army_is_exported_corrected_imported_and_taken_along_with_the_campaign(club):
    assert "Rohan (army)" in await club.suggested("table export", "table", "roh")
    exported = await club.download(await club.run("/table export", table="Rohan (army)"))
    wrong = exported.replace(b"son-of-eorl", b"son-of-earl", 1)
    assert (
        "no profile called “son-of-earl”"
        in (await club.run("/table import", file=("rohan.toml", wrong))).text
    )
    corrected = (
        exported.replace(b"count = 3", b"count = 4").decode().replace("\n", "\r\n").encode("utf-8-sig")
    )
    assert "Rohan imported" in (await club.run("/table import", file=("rohan.toml", corrected))).text
    await club.restart()
    await club.run("""/company add name:"ann's men" army:Rohan""", by="ann")
    assert len(await club.roster()) == 8
    whole = await club.download(await club.run("/campaign export"))
    await club.run("/campaign import", where=club.lounge, file=("league.json", whole))
    assert "4 × Warrior of Rohan" in (await club.run("/table show table:Rohan", where=club.lounge)).text
