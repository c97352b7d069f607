"""The pictures of datacards and of a board plan, as the bot attaches them."""

import asyncio
import io

from camera import save
from PIL import Image

from bot.demo import empty_club
from rules.dice import RandomDice

STORIES = {
    "datacard-acolyte": [
        "roster add name:'Vex Tarrant' kind:acolyte dv:12 xp:180 apl:2 move:6 hit:4 save:5 wounds:9"
        " conditions:'Maimed Leg' items:'Lasgun; Power sword; Medkit'",
        "roster show name:'Vex Tarrant'",
    ],
    "datacard-hero": [
        "company add name:'The Grey Wardens' army:'Minas Tirith'",
        "company enlist profile:'Warrior of Minas Tirith with Shield' name:Berendir kind:hero",
        "roster edit name:Berendir field:xp value:3",
        "roster edit name:Berendir field:conditions value:'Leg Wound'",
        "roster show name:Berendir",
    ],
    "board-plan": [
        "company add name:'The Grey Wardens' army:'Minas Tirith'",
        "scenario generate mission:'Seize Ground'",
        "scenario show",
    ],
}


async def main() -> None:
    for name, lines in STORIES.items():
        async with empty_club(RandomDice(1)) as club:
            for line in lines:
                await club.play("You", line)
            save(Image.open(io.BytesIO(await club.channel.last_message.attachments[0].read())), name)


asyncio.run(main())
