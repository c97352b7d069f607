"""/help and the lists of tables lead with the game that the channel's campaign plays."""

import pytest


def before(text, first, second):
    return text.index(first) < text.index(second)


@pytest.mark.parametrize(
    ("game", "own", "other", "own_command", "other_command"),
    [
        ("acolyte", "ACOLYTE", "Battle Companies", "/loot", "/season"),
        ("battle-companies", "Battle Companies", "ACOLYTE", "/season", "/loot"),
    ],
)
async def test_the_other_games_commands_and_tables_come_last(
    club, game, own, other, own_command, other_command
):
    await club.run(f"/campaign start game:{game}", by="ann")
    ours, theirs = (await club.run("/help", by="bob")).text.split(f"Only in {other}")
    assert before(ours, own, "Before a game")
    assert (own_command in ours, other_command in ours) == (True, False)
    assert (own_command in theirs, other_command in theirs) == (False, True)
    assert before((await club.run("/help command:'scenario finish'")).text, f"{own}:", f"{other}:")
    assert before((await club.run("/help command:scenario")).text, f"{own}:", f"{other}")
    assert before((await club.run("/table show")).text, own, other)
    offered = await club.suggested("help", "command", "scenario")
    assert before(offered, "scenario turn", "scenario deploy") == (game == "battle-companies")


async def test_each_channel_gets_the_help_of_its_own_campaign_and_a_new_server_gets_both(club):
    assert (await club.run("/help")).text.count("Before a game") == 2
    await club.run("/company add name:Rangers", by="ann")
    await club.run("/campaign start game:acolyte", where=club.lounge)
    assert "Only in ACOLYTE" in (await club.run("/help")).text
    assert "Only in Battle Companies" in (await club.run("/help", where=club.lounge)).text


@pytest.mark.parametrize("game", [None, "acolyte", "battle-companies"])
async def test_the_overview_fits_on_its_one_page(club, game):
    if game:
        await club.run(f"/campaign start game:{game}")
    assert "/help with a command's name explains it." in (await club.run("/help")).text
