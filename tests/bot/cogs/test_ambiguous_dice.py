"""The button for the other reading of entered dice, through the store."""

import pytest


@pytest.mark.slow
async def test_the_other_reading_replaces_the_first_in_the_store_and_in_an_export(club):
    await club.run("/roster add name:Vex kind:acolyte", by="ann")
    first = await club.run('/loot name:Vex dice:"3 4"', by="ann")
    assert "another player's" in (await club.click(first, "I meant “3+4”", by="bob")).text
    second = await club.click(first, "I meant “3+4”", by="ann")
    assert "takes the place of entry 2" in second.text
    assert (await club.click(first, "I meant “3+4”", by="ann")).private
    await club.restart()
    assert "Smoke grenade" not in (await club.roster())["Vex"]["items"]
    assert "entry 3" in (await club.run("/undo entry:1", by="ann")).text
    await club.click(second, "Undo", by="ann")
    assert (await club.roster())["Vex"]["items"] == ""
    exported = await club.download(await club.run("/campaign export"))
    imported = await club.run("/campaign import", where=club.lounge, file=("ours.json", exported))
    assert not imported.private, imported.text
