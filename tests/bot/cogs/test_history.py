from tests.support.club import text_of


async def test_the_undo_button_announces_it_and_stops_the_cards_other_buttons(club):
    await club.run("/roster add name:Beren kind:hero", by="ann")
    scratch = await club.run("/injury name:Beren dice:9", by="ann")
    await club.restart()
    assert (await club.click(scratch, "Undo", by="bob")).private
    undone = await club.click(scratch, "Undo", by="ann")
    assert (undone.private, undone.text.splitlines()[0]) == (False, "Undone: Beren: Just a Scratch")
    for label in ("Roll again", "Undo"):
        assert "was undone" in (await club.click(scratch, label, by="ann")).text


async def test_undo_used_elsewhere_is_announced_in_the_group_channel_and_walks_back(club):
    await club.run("/roster add name:Vex kind:acolyte items:Auspex", by="ann")
    await club.run("/roster add name:Hob kind:follower", by="bob")
    before = await club.roster()
    await club.run('/loot name:Vex dice:"7 2"', by="ann")
    await club.run('/casualty name:Vex dice:"1 1 1"', by="ann")
    await club.run("/casualty name:Hob dice:3", by="bob")
    await club.run("/undo", by="ann", where=club.lounge)
    assert "Undone: Vex: Slain" in text_of(club.table.last_message)
    await club.run("/undo", by="ann")
    await club.restart()
    assert await club.roster() == before
    await club.run("/roster edit name:Vex field:xp value:5")
    assert "Vex: XP edited" in (await club.run("/undo", by="ann")).text


async def test_the_log_turns_its_pages_in_place_filters_and_downloads(club):
    await club.run("/roster add name:*Ash* kind:acolyte")
    for _ in range(9):
        await club.run("/casualty name:*Ash* dice:3")
    newest = await club.run("/log")
    assert "1 to 8 of 10 entries" in newest.text
    older = await club.click(newest, "Older")
    assert older.message.id == newest.message.id
    assert "joins the roster" in older.text
    assert "of 9 entries" in (await club.run("/log name:*ash* kind:injury")).text
    chronicle = (await club.download(await club.run("/log every_die:true"))).decode()
    assert chronicle.startswith("# ACOLYTE campaign\n\n## 1\\. \\*Ash\\* joins the roster\n\n- gm · ")
    assert chronicle.count("**3** (entered)") == 9
    assert "no dice" in (await club.run("/tally")).text


async def test_a_secret_roll_is_seen_only_by_its_master_until_it_is_revealed(club):
    await club.run("/campaign start game:acolyte")
    secret = await club.run('/table roll table:loot dice:"7 1" secret:true')
    assert (secret.private, "Meltagun" in secret.text) == (True, True)
    await club.restart()
    await club.env.advance_time(60)
    await club.run("/log", by="ann")
    assert await club.suggested("reveal", "entry", by="ann") == []
    assert not any(
        "Meltagun" in text_of(message) for message in club.table.history(viewer=club.members["ann"])
    )
    assert await club.suggested("reveal", "entry") == ["2: Loot: Meltagun"]
    revealed = await club.click(secret, "Reveal")
    assert (revealed.private, "Meltagun" in revealed.text) == (False, True)
