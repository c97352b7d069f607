"""The pictures of the guide to a game night, at a phone's width."""

import asyncio

from camera import shoot

from bot.demo import empty_club
from rules.dice import RandomDice

# Each picture is of the last of its commands.
NIGHT = {
    "night-briefing": (
        "campaign start game:acolyte name:'The Sarum Conspiracy'",
        "roster add name:Vex kind:acolyte dv:3 xp:88 apl:2 move:6 hit:3 wounds:8",
        "roster add name:Ishka kind:acolyte dv:3 xp:12 apl:2 move:6 hit:4 wounds:8",
        "roster add name:Zoë kind:follower dv:1 xp:4 move:6 hit:4 wounds:7 conditions:'Lingering Ailment'",
        "scenario generate mission:Saboteurs dice:52",
    ),
    "night-muster": (
        "scenario investigate dice:'9 3'",
        "scenario deploy weapons:'Shotgun, Flamer' extra_ep:4",
    ),
    "night-tracker": ("scenario start", "scenario event dice:5"),
    "night-debrief": (
        "loot name:Vex dice:'7 2'",
        "scenario finish vp:5 slain_dv:19 down:Ishka dice:'1 5 5'",
    ),
}


async def main() -> None:
    async with empty_club(RandomDice(4)) as club:
        for picture, lines in NIGHT.items():
            for line in lines:
                await club.play("You", line)
            await shoot(club, picture, width=440)


asyncio.run(main())
