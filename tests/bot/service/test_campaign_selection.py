import discord

from tests.support.club import Club, text_of


async def test_used_elsewhere_the_result_goes_to_the_group_channel_and_the_caller_gets_a_link(club):
    await club.run("/roster add name:Vex kind:acolyte")
    link = await club.run("/casualty name:Vex dice:3", where=club.lounge)
    assert link.private
    assert f"/{club.table.id}/{club.table.last_message.id}" in link.text
    assert "Vex: Full Recovery" in text_of(club.table.last_message)


async def test_a_thread_counts_as_its_parent(club):
    await club.run("/campaign start game:acolyte name:Other", where=club.lounge)
    await club.run("/campaign start game:acolyte name:Sarum")
    with club.env.time_context():
        await club.env.bot.get_channel(club.table.id).create_thread(
            name="night", type=discord.ChannelType.public_thread
        )
    found = await club.run("/loot dice:4", where=club.table.threads[0])
    assert not found.private
    assert "Sarum" in found.text


async def test_with_the_group_channel_gone_the_roll_stands_and_the_campaign_can_move(club):
    await club.run("/roster add name:Vex kind:acolyte")
    with club.env.time_context():
        await club.env.bot.get_channel(club.table.id).delete()
    rolled = await club.run('/casualty name:Vex dice:"1 5"', where=club.lounge)
    assert not rolled.private
    assert "Lingering Ailment" in rolled.text
    assert "group channel is gone" in rolled.text
    await club.run("/campaign settings", channel=club.lounge, where=club.lounge)
    assert "is gone" not in (await club.run("/loot", where=club.lounge)).text


async def test_without_permission_to_post_the_result_shows_in_place_with_the_reason(club):
    denied = {club.env.bot.user: discord.PermissionOverwrite(embed_links=False)}
    quiet = club.guild.create_text_channel("quiet", overwrites=denied)
    await club.run("/campaign start game:acolyte", where=quiet)
    found = await club.run("/loot dice:4")
    assert "Lasgun" in found.text
    assert "Embed Links" in found.text


async def test_with_several_campaigns_the_bot_asks_and_one_answer_counts(club):
    await club.run("/campaign start game:acolyte name:First")
    await club.run("/campaign start game:acolyte name:Second", where=club.lounge)
    question = await club.run("/loot dice:4", where=club.guild.create_text_channel("elsewhere"))
    assert (question.private, question.buttons) == (True, ["First", "Second"])
    await club.click(question, "Second")
    assert "Lasgun" in text_of(club.lounge.last_message)
    assert "settled" in (await club.click(question, "First")).text


async def test_a_campaign_that_never_had_a_model_switches_game(club):
    await club.run("/scenario generate")
    assert "is now Battle Companies" in (await club.run("/roster add name:Beren kind:hero")).text
    assert [campaign.settings.game for campaign in await club.campaigns()] == ["battle-companies"]


async def test_the_other_game_is_offered_a_campaign_of_its_own_and_names_tell_the_two_apart(club):
    await club.run("/roster add name:Beren kind:hero")
    offer = await club.run("/roster add name:Vex kind:acolyte")
    assert offer.private
    await club.click(offer, "Start ACOLYTE")
    assert "Arm Wound" in (await club.run("/casualty name:Beren dice:4")).text
    assert "Full Recovery" in (await club.run("/casualty name:Vex dice:4")).text
    assert "Lasgun" in (await club.run("/loot dice:4")).text
    assert await club.suggested("casualty", "name") == ["Beren", "Vex"]


async def test_no_server_sees_anothers_campaign(club):
    await club.run("/roster add name:Vex kind:acolyte")
    other = Club(club.env, club.url, club.dice, "Other club")
    assert "Nobody on the roster" in (await other.run("/casualty name:Vex")).text
    assert await other.suggested("casualty", "name") == []


async def test_a_server_holds_25_campaigns(club):
    for number in range(25):
        await club.run("/campaign start game:acolyte", where=club.guild.create_text_channel(f"room-{number}"))
    assert "at most 25 campaigns" in (await club.run("/campaign start game:acolyte")).text


async def test_campaigns_of_one_name_are_told_apart_by_their_channels(club):
    for channel in (club.table, club.lounge):
        await club.run("/campaign start game:acolyte", where=channel)
    elsewhere = club.guild.create_text_channel("elsewhere")
    question = await club.run("/roster show", where=elsewhere)
    assert question.buttons == ["1. ACOLYTE campaign", "2. ACOLYTE campaign"]
    assert f"2. ACOLYTE campaign: {club.lounge.mention}" in question.text
    assert "in no campaign's log" in (await club.run("/roll expression:d6", where=elsewhere)).text


async def test_free_rolls_are_logged_in_a_channel_with_a_campaign_of_each_game(club):
    await club.run("/campaign start game:acolyte name:Sarum")
    await club.run("/roster add name:Vex kind:acolyte")
    await club.run("/campaign start game:battle-companies name:Bree")
    assert "log 3 · Sarum" in (await club.run("/table roll table:Loot")).text
    assert "log 2 · Bree" in (await club.run("/roll expression:d6")).text


async def test_an_option_of_the_other_game_is_named(club):
    await club.run("/roster add name:Beren kind:hero")
    assert "The option test is for ACOLYTE" in (await club.run("/injury name:Beren test:battle-scar")).text


async def test_a_forum_takes_no_post_so_the_result_shows_in_place(club):
    await club.run("/campaign start game:acolyte")
    moved = await club.run("/campaign settings", channel=club.guild.create_forum_channel("games"))
    assert not moved.private
    assert "is a forum" in moved.text


async def test_one_member_cannot_fill_the_servers_campaigns(club):
    rooms = [club.guild.create_text_channel(f"room-{number}") for number in range(11)]
    for room in rooms[:10]:
        await club.run("/campaign start game:acolyte", by="bob", where=room)
    await club.run("/campaign settings remove_master:bob", by="bob", where=rooms[0])
    refused = await club.run("/campaign start game:acolyte", by="bob", where=rooms[10])
    assert "10 is the most for one member" in refused.text
    assert "begins" in (await club.run("/campaign start game:acolyte", by="ann", where=rooms[10])).text
