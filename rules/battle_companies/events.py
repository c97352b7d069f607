"""What can happen in a league. An event's `derived` fields are the fold's result, and the rest are inputs.

Payments, recruits, bounties and corrections by hand are the engine's edits.
"""

from typing import Literal

from pydantic import AwareDatetime

from rules.battle_companies.book import Result
from rules.frozen import Frozen
from rules.journal import Change
from rules.ledger import Decision, Event, Phase

REROLLS = "Re-rolls"  # Those against the odds count as spent by the model whose die it was.


class Lasting(Frozen):
    """What a roll or an item has left a model with for a while, such as being Prone."""

    name: str
    turn: int | None = None  # With none, it lasts for the game.
    amount: int = 1


class Tally(Event):
    """What the players have counted and marked for one model in one scenario, whose end reads it."""

    tag = "battle-companies.tally"

    model: int
    wounds: int = 0  # that it caused
    tallied: bool = False  # Its own player has counted its Wounds, so that even 0 is a tally.
    mark: Literal["", "fled", "down"] = ""
    absent: str = ""  # why the players left it out
    counted_in: bool = False  # Its player says that it took part, although the bot had it as missing.
    # The Might, Will, Fate, Re-rolls and Wounds that it used up or lost. "Mount" is its mount's Wounds.
    spent: dict[str, int] = {}
    kills: int = 0
    lasting: tuple[Lasting, ...] = ()
    old_wound_rolls: tuple[int, ...] = ()
    rewarded: bool = False  # Its player named it for the scenario's own reward.
    points_used: int = 0  # those of the Equipment that it used up there, which still count in the rating
    struck_off: bool = False  # It was edited to dead or lost during play, so it had taken the field.

    @property
    def shows_fighting(self) -> bool:
        """Whether it holds anything that the model could only have done on the field."""
        return bool(self.mark or self.wounds or self.spent or self.rewarded)


class UnplannedTally(Tally):
    """A tally for a game that nobody planned. A finish that follows within a day takes it over."""

    tag = "battle-companies.unplanned-tally"

    at: AwareDatetime


class Injury(Event):
    """A model's injury roll. With no scenario, it was made in a game that nobody planned."""

    tag = "battle-companies.injury"
    derived = Event.derived | {
        *("dormant", "result", "as_hero", "wounds_before", "healed", "unanswered", "points_lost", "herbs")
    }

    model: int
    at: AwareDatetime
    rolls: tuple[int, ...] = ()  # the dice and the modifier, and a second total after Just a Scratch
    modifier: int = 0
    includes_herbs: bool = False  # Its totals were imported with whatever Herbs added to them.
    influence_roll: int | None = None  # the D6 of The Wounds of a Hero
    waybread: bool = False  # It ate its Waybread in place of a roll.
    rests: bool = False  # Its player answered Just a Scratch by missing the next game.
    overruled: bool = False  # An edit has brought the model back from the death that these dice gave.
    any_recovery_heals: bool = True  # the house rule at the time

    dormant: bool = False  # The model was dead by then.
    result: str = ""
    herbs: int = 0  # what its company's Herbs add to each total
    as_hero: bool = False
    wounds_before: tuple[str, ...] = ()
    healed: str = ""
    unanswered: bool = False  # It is Just a Scratch, and waits for the player.
    points_lost: int = 0  # What befalls a model in a scenario doesn't change that scenario's rating.

    @property
    def is_fatal(self) -> bool:
        return self.result in ("Dead", "Retired")


class Herbs(Event):
    """A player's word on a model's Healing Herbs, which holds for all its company's injuries in one game."""

    tag = "battle-companies.herbs"
    derived = Event.derived | {"dormant", "points_lost"}

    model: int
    at: AwareDatetime
    bonus: int = 0  # With none, it kept them.

    # The model had none, fell, fled or missed that game, or its company had used some already.
    dormant: bool = False
    points_lost: int = 0

    @property
    def is_used(self) -> bool:
        return bool(self.bonus) and not self.dormant


class Participant(Frozen):
    """A model that was in one of a scenario's companies when it ended, whether or not it took the field."""

    model: int
    company: int
    absent: str = ""  # why it didn't
    as_hero: bool = False
    wounds_held: tuple[str, ...] = ()
    had_herbs: bool = False
    worth: int = 0  # its points in that scenario's rating
    xp: int = 0
    reward: Literal["", "xp", "roll", "hero"] = ""  # what it got of the scenario's own reward
    wage: int = 0
    previous: int | None = None  # the scenario that it was in before


class Income(Frozen):
    company: int
    amount: int
    reason: str  # in words that follow the amount: "for the win"


class Advance(Frozen):
    """How something that a model was owed was settled."""

    model: int
    key: str  # of the roll, such as "warrior roll 2"
    outcome: Literal["gain", "promotion", "hero", "no change", "no promotion", "nothing left", "declined"]
    name: str = ""  # of the gain or the new profile, or the kind of thing that was declined
    effect: str = ""


class Rescued(Frozen):
    """How a lost Hero's rescue ended."""

    model: int
    result: Result
    healed: str = ""
    healing_barred: bool = False  # A wound would have healed, but for the house rule.


class GameEnd(Event):
    """The end of a scenario. The scenario's own record says how it ended."""

    tag = "battle-companies.game-end"
    phase = Phase.END
    derived = Event.derived | {"participants", "rescued", "creatures_lost", "advances", "income", "unpaid"}

    # The models that the players knew to be alive. One that comes back from the dead was left out.
    roster: tuple[int, ...] = ()
    # By how much the ratings on record for an imported game differ from the sums of its two sides' points.
    rating_corrections: tuple[int, int] = (0, 0)
    was_started: bool = False  # by its players, and so with the rolls for Old Battle Wounds
    rescue_waits: tuple[int, ...] = ()  # the lost Heroes that it wasn't played for, or their companies
    reported_against: tuple[int, ...] = ()  # the companies whose result is only the other side's word
    any_recovery_heals: bool = True  # the house rule at the time

    participants: tuple[Participant, ...] = ()
    rescued: Rescued | None = None
    creatures_lost: tuple[int, ...] = ()
    advances: tuple[Advance, ...] = ()
    income: tuple[Income, ...] = ()
    unpaid: tuple[str, ...] = ()  # the names of the Wanderers that left for want of pay


class UnplannedRescue(Event):
    """The rescue of a Hero whose group doesn't track its games."""

    tag = "battle-companies.unplanned-rescue"
    derived = Event.derived | {"rescued"}

    model: int
    result: Result
    any_recovery_heals: bool = True

    rescued: Rescued | None = None  # None if the Hero wasn't lost after all


class RestServed(Event):
    """A resting model has missed a game that nobody tracked."""

    tag = "battle-companies.rest-served"

    model: int


class Ransom(Event):
    tag = "battle-companies.ransom"
    derived = Event.derived | {"dormant"}

    model: int
    amount: int

    dormant: bool = False  # The Hero wasn't lost after all.


class GearBought(Event):
    """Wargear or Equipment that was bought for a model. An edit that needs that model pays for it."""

    tag = "battle-companies.gear-bought"
    derived = Event.derived | {"dormant"}

    model: int
    piece: str  # its key in the armoury, or in the company's army
    name: str  # as it goes on the sheet

    dormant: bool = False  # The model was dead by then.


class AdvanceChoice(Decision):
    """A player's word on one thing that a model is owed. With no other field set, it says to go ahead.

    The engine's `pick` names one of the options of an advance or a promotion.
    """

    tag = "battle-companies.advance-choice"
    derived = Decision.derived | {"advances"}

    # The moment of the correction to the model's sheet that the player had before them, if that came after
    # the thing was earned. The choice isn't read any earlier.
    not_before: int = 0
    path: str = ""  # the key of the path that the Hero joins
    table: str = ""  # or the title of the plain table that it takes as its path
    row: str = ""  # what such a table gave
    typed: str = ""  # the name of a gain or a profile that the player typed in
    change: Change | None = None  # and what that does to the sheet
    declines: bool = False

    advances: tuple[Advance, ...] = ()  # what it settled, unless a scenario's end did that

    @property
    def goes_ahead(self) -> bool:
        return not (self.pick or self.path or self.table or self.row or self.change or self.declines)


EVENTS = (
    Tally,
    UnplannedTally,
    Injury,
    Herbs,
    GameEnd,
    UnplannedRescue,
    RestServed,
    Ransom,
    GearBought,
    AdvanceChoice,
)
