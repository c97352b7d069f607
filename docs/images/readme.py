"""The README's picture."""

import asyncio

from camera import shoot

from bot.demo import empty_club, samples
from bot.demo.backstory import Backstory
from rules.dice import RandomDice


async def main() -> None:
    async with empty_club(RandomDice(1)) as club:
        await samples.play_mission(Backstory(club))
        await club.play("You", "/casualty name:Vex")
        await shoot(club, "results")


asyncio.run(main())
