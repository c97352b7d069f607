"""The league guide's pictures."""

import asyncio

from camera import shoot

from bot.demo import empty_club
from rules.dice import RandomDice

MUSTER = (
    ("You", "campaign start game:battle-companies name:'The Road to Bree'"),
    ("You", "company add name:Rangers"),
    ("You", "roster add name:Beren kind:hero points:10 move:6 fight:4 xp:3"),
    ("You", "roster add name:Mablung kind:hero points:10 move:6 conditions:'Old Battle Wound'"),
    ("You", "roster add name:Damrod kind:hero points:10 move:6"),
    ("You", "roster add name:Hal kind:warrior points:8 move:6 xp:4"),
    ("You", "roster add name:Tom kind:warrior points:7 move:6"),
    ("Rival", "company add name:'The Red Eye'"),
    ("Rival", "roster add name:Grishnak kind:hero points:6 move:6"),
    ("Rival", "roster add name:Gorbag kind:hero points:6 move:6"),
    ("Rival", "roster add name:Shagrat kind:hero points:6 move:6"),
    ("Rival", "roster add name:Snaga kind:warrior points:6 move:6"),
    ("Rival", "injury name:Gorbag dice:3"),
)
PHONE = 460


async def main() -> None:
    async with empty_club(RandomDice(1)) as club:
        for who, line in MUSTER:
            await club.play(who, line)
        await club.play("You", "injury name:Tom dice:4")
        await club.play("You", "scenario generate opponent:'The Red Eye'")
        await shoot(club, "league-briefing", width=PHONE)
        await club.play("You", "scenario start dice:4")
        await club.play(
            "You", "scenario finish result:draw down:'Damrod, Snaga' wounds:'Beren 2, Hal 1' dice:'2+3 4+4 6'"
        )
        await shoot(club, "league-finish", width=PHONE)


asyncio.run(main())
