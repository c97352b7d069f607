"""The README's picture."""

import asyncio

from camera import shoot

from bot.demo import SAMPLE, empty_club
from rules.dice import RandomDice


async def main() -> None:
    async with empty_club(RandomDice(1)) as club:
        for who, line in SAMPLE[:-1]:
            await club.play(who, line)
        await shoot(club, "results", last=2)


asyncio.run(main())
