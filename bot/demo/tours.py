"""What the welcome card offers. A tour is a few real commands, each behind a button."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from discord import ButtonStyle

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
    style: ButtonStyle  # of its buttons on the welcome card, to match its pictures
    tours: tuple[Tour, ...]


_CASUALTY = Tour(
    samples.play_adventure,
    (
        Stop(
            "Roll a casualty",
            "/casualty name:Vex",
            "Vex went down. The bot rolled, wrote the result to the sheet, and can undo it.",
        ),
        Stop(
            "Use real dice",
            "/casualty name:Ishka dice:1 1 5",
            "Rolled at the table? Give the bot your dice, and it follows the whole chain of tests.",
        ),
        Stop(
            "See the datacard",
            "/roster show name:Ishka",
            "Every scar stays on the sheet. A photo of your own model can be its portrait.",
        ),
        Stop("Visit the memorial", "/campaign fallen", "The dead keep their story, and your epitaph."),
    ),
)
_ODDS = Tour(
    samples.play_adventure,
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
            "The next chapter, with an enemy force drawn to match your retinue. A group enters its own DVs.",
        ),
        Stop("Start the mission", "/scenario start", "The tracker keeps count as you play. Try its buttons."),
        Stop(
            "Take a shot",
            "/shoot name:Vex target:1 cover:True",
            "The bot rolled both sides from their sheets, and counted the wounds.",
        ),
        Stop("The enemy's turn", "/enemy next", "You move the model, and the bot says what it tries to do."),
        Stop(
            "Fight",
            "/fight name:Vex target:2",
            "Where you could trade blows for blocks, the card lets you pick the outcome.",
        ),
        Stop(
            "Skip to the debrief",
            "/scenario finish vp:8 slain_dv:5 down:Zoë",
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
        Stop(
            "Roll for a recruit",
            "/company reinforce",
            "The bot paid the Influence and rolled on Rohan's chart.",
        ),
        Stop("See the company", "/company show", "Stats and points are worked out from the book."),
        Stop(
            "Print it",
            "/roster print",
            "That is a PDF for the table, with a card and tick boxes for each model.",
        ),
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
        Stop("Start the battle", "/scenario start", "Players keep count on the newest card. Try a kill."),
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
    "Your retinue is in chapter 3 of an adventure.",
    "/casualty name:Zoë",
    ButtonStyle.red,
    (_CASUALTY, _ODDS, _MISSION),
)
BATTLE_COMPANIES = Showcase(
    "Battle Companies",
    samples.play_league,
    "You lead The Tower Watch, in a season's last round.",
    "/injury name:Hal",
    ButtonStyle.green,
    (_MUSTER, _BATTLE, _SEASON),
)
SHOWCASES = (ACOLYTE, BATTLE_COMPANIES)
