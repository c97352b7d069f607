"""The pictures of undo, the log and odds."""

import asyncio

from camera import shoot

from bot.demo import SAMPLE, empty_club
from rules.dice import RandomDice


async def main() -> None:
    async with empty_club(RandomDice(1)) as club:
        for who, line in SAMPLE[:-1]:
            await club.play(who, line)
        await club.play("You", "odds name:Vex")
        await shoot(club, "odds", width=420)
        await club.play("You", "casualty name:Zoë dice:'1 1'")
        await club.members["You"].click(club.channel.last_message, label="Undo")
        await shoot(club, "undo", last=2, width=420)


asyncio.run(main())
