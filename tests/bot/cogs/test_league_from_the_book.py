"""A league of four plain members through the real process, with every figure worked out from the book."""

import csv
import io
import re

ARMIES = {"ann": "Minas Tirith", "bob": "Mordor", "cat": "Rohan", "dan": "Moria"}
PURCHASES = {"ann": "Horse", "bob": "Warg", "cat": "Horse", "dan": "Concealing Cloak"}


async def read_rosters(wire):
    """Each player's models, as /roster export gives them."""
    (file,) = (await wire.slash("roster export", by="ann")).files.values()
    rows = list(csv.DictReader(io.StringIO(file.decode("utf-8-sig"))))
    return {player: [row for row in rows if row["company"] == f"{player}'s men"] for player in ARMIES}


def rate(rosters):
    return [(sum(int(row["rating"]) for row in rows), len(rows)) for rows in rosters.values()]


async def start_game(wire, home, away):
    briefing = await wire.slash("scenario generate", by=home, opponent=f"{away}'s men", mission="Recovery")
    await wire.click(briefing, "Start", by=away)


async def test_four_players_muster_in_four_commands_and_play_three_rounds_with_no_figure_typed(wire):
    await wire.start_bot()
    for player, army in ARMIES.items():
        await wire.slash("company add", by=player, name=f"{player}'s men", army=army)
    mustered = await read_rosters(wire)
    assert rate(mustered) == [(95, 6), (99, 9), (98, 7), (100, 11)]
    leaders = {player: rows[0]["name"] for player, rows in mustered.items()}
    warriors = {player: rows[3]["name"] for player, rows in mustered.items()}

    # Round 1. Each leader reaches 5 XP and rolls a 7 on its new path. A draw pays for one recruit.
    for pair in [("ann", "bob"), ("cat", "dan")]:
        await start_game(wire, *pair)
        wounds = ", ".join(f"{leaders[player]} 4, {warriors[player]} 1" for player in pair)
        finish = await wire.slash("scenario finish", by=pair[0], result="draw", wounds=wounds)
        for player in pair:
            form = await wire.click(finish, f"{leaders[player]}'s path", by=player)
            await wire.submit(form, {"Path": "Path of the Warrior", "2D6": "7"}, by=player)
            await wire.slash("company reinforce", by=player, dice="2")

    # Round 2. Each player buys its leader something from the list that appears as they type.
    for pair in [("cat", "ann"), ("dan", "bob")]:
        await start_game(wire, *pair)
        await wire.slash("scenario finish", by=pair[0], result="draw")
    for player, item in PURCHASES.items():
        typing = await wire.slash("company buy", by=player, item=item[:4], typing="item")
        offered = typing.messages[0]["choices"][0]
        assert re.fullmatch(rf"{item} · \d Influence", offered["name"])
        asked = await wire.slash("company buy", by=player, item=offered["value"])
        await wire.choose(asked, leaders[player], by=player)

    # Round 3. A Warrior reaches 5 XP only by its own player's report, and is promoted on that player's 4.
    for pair in [("bob", "cat"), ("dan", "ann")]:
        await start_game(wire, *pair)
        for player in pair:
            own = {"wounds": f"{warriors[player]} 1", "dice": f"{warriors[player]} 4"}
            finish = await wire.slash("scenario finish", by=player, result="draw", **own)
        await wire.click(finish, "Add", by=pair[1])

    rosters = await read_rosters(wire)
    assert [(rows[0]["increases"], rows[3]["profile"]) for rows in rosters.values()] == [
        ("Fight", "Citadel Guard"),
        ("Fight", "Morannon Orc"),
        ("Fight", "Rider of Rohan"),
        ("Fight", "Moria Blackshield"),
    ]
    # Each sum has the muster, the advance, the recruit, the purchase and the promotion.
    assert rate(rosters) == [
        (95 + 5 + 8 + 5 + (9 - 9), 7),
        (99 + 5 + 6 + 5 + (8 - 6), 10),
        (98 + 5 + 7 + 5 + (16 - 9), 8),
        (100 + 5 + 5 + 3 + (8 - 5), 12),
    ]
    assert not wire.faults
