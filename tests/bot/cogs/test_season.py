"""A season through the real process and the simulated Discord, played by members with no master's rights."""

from itertools import combinations

import pytest

from tests.support.payloads import user

# The strongest first: each beats all those after it.
ARMIES = {"Rohan": "ann", "Mordor": "bob", "Arnor": "cat", "Moria": "dan", "Isengard": "eve"}


async def play_fixture(wire, card, label):
    winner, loser = sorted(label.split(" v "), key=list(ARMIES).index)
    briefing = await wire.click(card, label, by=ARMIES[loser])
    assert "the fixture of round" in briefing.text
    await wire.slash("scenario start", by=ARMIES[winner])
    finished = await wire.slash("scenario finish", by=ARMIES[winner], result="win")
    assert f"{winner} beat {loser}" in finished.text
    return winner, loser


async def test_five_companies_play_a_season_to_its_end_across_a_restart(wire):
    await wire.start_bot()
    for army, player in ARMIES.items():
        await wire.slash("company add", by=player, name=army, army=army)
    card = await wire.slash("season start", by="cat", name="The Long Winter")
    played, byes = [], []
    for number in range(1, 6):
        assert f"The Long Winter: round {number} of 5" in card.text
        fixtures = [label for label in card.buttons if " v " in label]
        playing = {name for label in fixtures for name in label.split(" v ")}
        byes += [name for name in ARMIES if f"**Bye:** {name}" in card.text]
        pinged = {name for name, by in ARMIES.items() if user(by)["id"] in card.messages[0]["content"]}
        assert pinged == playing - {"Arnor"}
        if number == 3:  # The buttons of a round outlive the process that posted them.
            await wire.stop_bots()
            await wire.start_bot()
        if number == 2:  # One game is left until the next round.
            fixtures.pop()
        played += [await play_fixture(wire, card, label) for label in fixtures]
        card = await wire.slash("season next", by="cat")
        if number == 2:
            assert card.private
            assert "to play" in (await wire.click(card, "Remind", by="cat")).text
            card = await wire.click(card, "Postpone", by="cat")
    assert sorted(played) == sorted(combinations(ARMIES, 2))
    assert sorted(byes) == sorted(ARMIES)

    ended = await wire.click(card, "Finish the season", by="cat")
    assert "The Long Winter is won by Rohan" in ended.text
    for place, name in enumerate(ARMIES, 1):
        assert f"{place}) {name}:** {3 * (5 - place)} pts" in ended.text
    assert "Greatest Hero" in ended.text
    assert "Season 2: round 1 of 5" in (await wire.click(ended, "Start the next season", by="eve")).text
    assert "won by Rohan, on 12 points" in (await wire.slash("campaign show", by="dan")).text
    assert not wire.faults


@pytest.mark.slow
async def test_a_season_with_its_bounty_and_its_players_words_survives_an_export(club):
    await club.run("/campaign start game:battle-companies")
    await club.run("/campaign settings bounties:on")
    for name, by in (("Beren", "ann"), ("Hal", "ann"), ("Gorbag", "bob")):
        await club.run(f"/roster add name:{name} kind:hero points:10", by=by)
    await club.run("/season start name:Winter rounds:3", by="ann")
    await club.run("/scenario generate mission:Recovery", by="bob")
    await club.run("/scenario finish result:loss down:Hal dice:2", by="ann")
    await club.run("/roster epitaph name:Hal text:'He held the ford.'", by="ann")
    await club.run("/campaign note text:'Meat is back.'", by="bob")
    await club.run("/company bounty name:Gorbag amount:2", by="ann")
    await club.run("/season next", by="bob")
    await club.run("/season forfeit", by="ann")

    exported = await club.download(await club.run("/campaign export"))
    await club.run("/campaign import", where=club.lounge, file=("winter.json", exported))
    for line, words in {
        "/season show": "by forfeit",
        "/campaign recap": "Meat is back.",
        "/campaign fallen": "He held the ford.",
    }.items():
        here, there = [await club.run(line, by="ann", where=room) for room in (club.table, club.lounge)]
        assert words in there.text
        assert here.message.embeds[0].description == there.message.embeds[0].description
    assert "2 Influence on Gorbag" in (await club.run("/campaign show", where=club.lounge)).text

    for undone in ("is forfeited", "round 2 of 3", "The bounty", "A line on", "In memory", "Recovery"):
        assert (
            undone
            in (await club.run("/undo", where=club.lounge)).text.partition("Undone: ")[2].splitlines()[0]
        )
    assert "Recovery, planned" in (await club.run("/season show", where=club.lounge)).text
