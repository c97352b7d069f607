def pinged(club, seen):
    return club.env.backend.get_message(club.table.id, seen.message.id).ping_user_ids


async def test_a_player_is_shown_by_name_even_before_their_first_command(club):
    await club.run("/roster add name:Vex kind:acolyte player:bob")
    await club.restart()
    shown = await club.run("/roster show name:Vex", by="ann")
    assert "Player: bob" in shown.text
    assert "<@" not in shown.raw


async def test_only_a_player_who_must_act_is_pinged(club):
    await club.run("/roster add name:Beren kind:hero", by="ann")
    await club.run("/roster add name:Mablung kind:hero", by="ann")
    theirs = await club.run("/injury name:Beren dice:9", by="gm")
    assert theirs.message.content == f"<@{club.members['ann'].id}>"
    assert list(pinged(club, theirs)) == [club.members["ann"].id]
    for quiet in (
        await club.run("/injury name:Mablung dice:9", by="ann"),
        await club.run("/roster show name:Beren", by="bob"),
    ):
        assert not quiet.message.content


async def test_a_display_name_is_cleaned_and_stays_text(club):
    user = club.env.create_user("\u202e**Eve**\u200b <@1>")
    club.members["eve"] = club.guild.add_member(user)
    shown = await club.run("/roster add name:Vex kind:acolyte", by="eve")
    assert r"**Player:** \*\*Eve\*\* \<@1>" in shown.raw
    assert "\u202e" not in shown.raw
