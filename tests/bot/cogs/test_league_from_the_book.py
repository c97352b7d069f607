from rules.battle_companies.roster.company import Company, living
from rules.battle_companies.roster.rating import rating
from rules.games import GAMES
from rules.invariants import violations

ARMIES = {"ann": "Minas Tirith", "bob": "Mordor", "cat": "Rohan", "dan": "Moria"}
ROUNDS = [
    [("ann", "bob"), ("cat", "dan")],
    [("cat", "ann"), ("dan", "bob")],
    [("bob", "cat"), ("dan", "ann")],
]


async def find_models(club, player):
    (campaign,) = await club.campaigns()
    return living(campaign, campaign.find(Company, f"{player}'s men"))


async def settle(club, player):
    """Press whatever the company's card has outstanding. Only a Hero's path is asked for in a form."""
    for _ in range(10):
        card = await club.run("/company show", by=player)
        if not card.buttons:
            return
        pressed = await club.click(card, card.buttons[0], by=player)
        if pressed.form:
            club.dice.rolls.append(7)
            await club.submit(pressed, by=player, path=["Path of the Warrior"])
    raise AssertionError(f"{player} can't settle {card.buttons}")


async def test_four_players_muster_in_four_commands_and_play_three_rounds_with_no_figure_typed(club):
    for player, army in ARMIES.items():
        await club.run("/company add", by=player, name=f"{player}'s men", army=army)
    mustered = {player: await find_models(club, player) for player in ARMIES}
    assert [(rating(models), len(models)) for models in mustered.values()] == [
        (95, 6),
        (99, 9),
        (98, 7),
        (100, 11),
    ]

    for number, games in enumerate(ROUNDS, 1):
        for home, away in games:
            briefing = await club.run(
                "/scenario generate", by=home, opponent=f"{away}'s men", mission="Recovery"
            )
            await club.click(briefing, "Start", by=away)
            # Each leader and one Warrior a side cause a Wound, so all four reach 5 XP by the third round.
            scorers = [mustered[player][place].name for player in (home, away) for place in (0, 3)]
            club.dice.rolls.clear()
            club.dice.rolls.extend([4, 4] if number == 3 else [])
            await club.run(
                "/scenario finish result:draw", by=home, wounds=", ".join(f"{name} 1" for name in scorers)
            )
            club.dice.rolls.clear()
        for player in ARMIES:
            await settle(club, player)
            if number == 1:
                await club.run("/company reinforce dice:2", by=player)
            if number == 2:
                leader = mustered[player][0].name
                ware, *_ = await club.suggested("company buy", "item", by=player, name=leader)
                assert "buys" in (await club.run("/company buy", by=player, item=ware, name=leader)).text

    for player, before in mustered.items():
        after = await find_models(club, player)
        assert (after[0].path, after[0].increases) == ("Path of the Warrior", ("Fight",))
        assert after[0].items != before[0].items
        assert after[3].profile != before[3].profile
        assert len(after) > len(before)
    (campaign,) = await club.campaigns()
    assert violations(GAMES["battle-companies"], campaign) == []


async def test_an_army_is_exported_corrected_imported_and_taken_along_with_the_campaign(club):
    assert "Rohan (army)" in await club.suggested("table export", "table", "roh")
    exported = await club.download(await club.run("/table export", table="Rohan (army)"))
    wrong = exported.replace(b"son-of-eorl", b"son-of-earl")
    assert "Line 28" in (await club.run("/table import", file=("rohan.toml", wrong))).text
    corrected = (
        exported.replace(b"count = 3", b"count = 4").decode().replace("\n", "\r\n").encode("utf-8-sig")
    )
    assert "Rohan imported" in (await club.run("/table import", file=("rohan.toml", corrected))).text
    await club.restart()
    await club.run("""/company add name:"ann's men" army:Rohan""", by="ann")
    assert len(await find_models(club, "ann")) == 8
    whole = await club.download(await club.run("/campaign export"))
    await club.run("/campaign import", where=club.lounge, file=("league.json", whole))
    assert "4 × Warrior of Rohan" in (await club.run("/table show table:Rohan", where=club.lounge)).text
