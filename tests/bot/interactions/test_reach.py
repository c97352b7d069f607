"""Every control of a running game is on each of its cards, or behind that card's More."""

import pytest
import simcord

from tests.support.club import Seen, walk

ACOLYTES = {"End Turning Point 1", "Shoot", "Fight", "Next enemy", "+1 VP", "Wounds", "+1 CP", "Finish"}
ACOLYTES |= {"Tracker", "Stats and rules", "Vex searches", "Vex goes down", "#2 Thug", "#30 Thug"}
LEAGUES = {"Shoot", "Fight", "End turn", "Tracker", "Finish", "Rules and set-up"}
LEAGUES |= {"Tower: fled, injury rolls…", "Eye: fled, injury rolls…", "Eye: a Wound, a point, down…"}


async def brief_acolytes(club):
    await club.run("/roster muster name:Vex", by="ann")
    briefing = await club.run("/scenario generate mission:Escort environment:none faction:none", by="ann")
    await club.run("/enemy add operative:Thug dv:1 count:30", by="ann")
    await club.run('/enemy add operative:"Cultist Fighter"', by="ann")
    commands = ['/shoot name:Vex target:"Cultist Fighter"', "/roster show name:Vex", "/enemy show"]
    return briefing, commands, "/scenario score vp:1", "/scenario finish vp:1 slain_dv:0"


async def brief_a_league(club):
    for by, name, army in (("ann", "Tower", "Minas Tirith"), ("bob", "Eye", "Mordor")):
        await club.run("/company add", by=by, name=name, army=army)
    briefing = await club.run("/scenario generate", by="ann", mission="Chance Encounter")
    roster = list(await club.roster())
    club.dice.rolls.extend([6, 1, 1])
    commands = [f'/fight name:"{roster[3]}" target:"{roster[-1]}"', f'/roster show name:"{roster[0]}"']
    return (
        briefing,
        commands,
        f'/company spend name:"{roster[0]}" point:might',
        "/scenario finish result:draw",
    )


class Posted(Seen):
    """A message that the bot sent to a channel, and not in answer to anything."""

    def __init__(self, club, channel):
        self.message = simcord.ResponseMessage(
            club.env, club.env.backend.get_message(channel.id, channel.history()[-1].id)
        )


async def reach(club, card):
    """The labels of all the buttons, menus and picks on a card and behind its More."""
    parts = [part async for shown in club.with_more(card, "ann") for part in walk(shown.message.components)]
    picks = [pick for part in parts for pick in part.get("options", [])]
    return {each.get("label") or each.get("placeholder") for each in (*parts, *picks)}


@pytest.mark.slow
@pytest.mark.parametrize(("brief", "wanted"), [(brief_acolytes, ACOLYTES), (brief_a_league, LEAGUES)])
async def test_each_card_reaches_the_whole_foot_until_the_finish(club, brief, wanted):
    briefing, commands, count, finish = await brief(club)
    cards = {"start": await club.click(briefing, "Start", by="ann")}
    await club.click(briefing, "Play in a thread", by="ann")
    thread = simcord.ChannelHandle(club.env, club.guild, club.env.backend.get_channel(briefing.message.id))
    cards["thread"] = Posted(club, thread)
    for command in ["/scenario show", "/roll expression:d6", "/roster show", "/log", *commands]:
        cards[command] = await club.run(command, by="ann")
    cards["scoreboard"] = await club.run(count, by="ann")
    assert not any(card.private for card in cards.values())
    for _ in range(2):
        missing = {name: wanted - await reach(club, card) for name, card in cards.items()}
        assert missing == {name: set() for name in cards}
        await club.restart()
    assert not (await club.run(finish, by="ann")).private
    for card in cards.values():
        assert "Finish" not in await reach(club, card)
    assert "Odds" in await reach(club, cards[commands[1]])


async def test_only_the_trackers_more_has_everyones_stats(club):
    briefing, _, count, _ = await brief_acolytes(club)
    start, scoreboard = await club.click(briefing, "Start", by="ann"), await club.run(count, by="ann")
    assert "APL" not in start.text
    assert ["APL" in await club.read_with_more(card) for card in (start, scoreboard)] == [True, False]
