"""What the welcome card offers. A tour is a few real commands, each behind a button."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from bot.demo import samples
from bot.demo.backstory import Backstory


class Stop(NamedTuple):
    label: str  # of the button that leads here
    command: str
    remark: str  # what the guide says under the bot's answer


class Tour(NamedTuple):
    sample: Callable[[Backstory], Awaitable[None]]
    stops: tuple[Stop, ...]


class Showcase(NamedTuple):
    """All that the demo has of one game."""

    title: str
    sample: Callable[[Backstory], Awaitable[None]]
    situation: str
    example: str  # a command to paste
    tours: tuple[Tour, ...]


_CASUALTY = Tour(
    samples.play_mission,
    (
        Stop(
            "Roll a casualty",
            "/casualty name:Vex",
            "Vex went down. The bot rolled every test that follows, and Undo takes it all back.",
        ),
        Stop(
            "See the datacard",
            "/roster show name:Vex",
            "Every scar stays on the sheet. A photo of your own model can be its portrait.",
        ),
        Stop("Visit the memorial", "/campaign fallen", "The dead keep their story, and your epitaph."),
    ),
)
_ODDS = Tour(
    samples.play_mission,
    (
        Stop("See the odds", "/odds name:Vex", "These are exact, and allow for the wounds that Vex has."),
        Stop("Chance it", "/casualty name:Vex", "That was a real roll. A card also says how likely it was."),
        Stop("Read the log", "/log", "Every die is on record, so nobody has to take a roll on trust."),
    ),
)
_MISSION = Tour(
    samples.play_adventure,
    (
        Stop(
            "Run a mission",
            "/scenario generate mission:Saboteurs",
            "The next chapter, with an enemy force drawn to match your retinue.",
        ),
        Stop("Start the mission", "/scenario start", "The tracker keeps count as you play. Try its buttons."),
        Stop(
            "Skip to the debrief",
            "/scenario finish vp:8 slain_dv:12 down:Zoë",
            "Casualties, XP, levels and recovery were all settled in one pass.",
        ),
        Stop("Read the story", "/campaign recap", "Next week, this is where the group picks it up."),
    ),
)
_MUSTER = Tour(
    samples.play_league_to_join,
    (
        Stop(
            "Muster a company",
            "/company add name:The Eastfold Riders army:Rohan influence:6",
            "One command made a legal company from the book. Its menus choose the Heroes.",
        ),
        Stop("Roll for a recruit", "/company reinforce", "The bot paid for it and rolled on Rohan's chart."),
        Stop("See the company", "/company show", "Stats and points are worked out from the book."),
    ),
)
_BATTLE = Tour(
    samples.play_league,
    (
        Stop(
            "Run a battle",
            "/scenario generate opponent:The Red Eye mission:Seize Ground",
            "The season's last game, against its leader. The plan shows how to set up the board.",
        ),
        Stop("Start the battle", "/scenario start", "Both players keep count on this card. Try its menus."),
        Stop(
            "Skip to the finish",
            "/scenario finish result:win down:Odo, Skarn, Nub wounds:Brandor 2, Hal 1",
            "Injuries, XP, advances and Influence were settled for both sides in one pass.",
        ),
        Stop("See the standings", "/company standings", "The table and the ratings follow every game."),
    ),
)
_SEASON = Tour(
    samples.play_league,
    (
        Stop("Follow a season", "/season show", "The bot draws the fixtures, and knows who has to play."),
        Stop("Meet your leader", "/roster show name:Brandor", "Every model has a datacard, and a story."),
        Stop("Visit the memorial", "/campaign fallen", "The dead keep their story, and your epitaph."),
    ),
)

ACOLYTE = Showcase(
    "ACOLYTE",
    samples.play_mission,
    "Your retinue is in the third chapter of an adventure, and has buried one of its own.",
    "/casualty name:Zoë",
    (_CASUALTY, _ODDS, _MISSION),
)
BATTLE_COMPANIES = Showcase(
    "Battle Companies",
    samples.play_league,
    "You lead The Tower Watch, with one round of the season left to play.",
    "/injury name:Hal",
    (_MUSTER, _BATTLE, _SEASON),
)
SHOWCASES = (ACOLYTE, BATTLE_COMPANIES)
