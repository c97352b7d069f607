"""What an ACOLYTE campaign's ledger holds, and how to look it up."""

from typing import Literal

from pydantic import AwareDatetime

from rules.acolyte.injury.charts import Patient, Test
from rules.acolyte.roster.model import Down, Operative, Settled
from rules.campaign import Campaign
from rules.frozen import Frozen
from rules.item import Item
from rules.ledger import Decision, Event, Phase
from rules.records import Scenario


class Casualty(Event):
    """An operative went down, and takes a test."""

    tag = "acolyte.casualty"
    derived = Event.derived | {"result", "learnt", "dice", "as_acolyte", "old_wounds", "promoted"}

    model: int
    at: AwareDatetime
    test: Test = "casualty"
    modifier: int = 0
    penalty_on_all_tests: bool = False  # the house rule, as it was when the test was reported
    reporter: int | None = None  # the player who reported it, where that wasn't the operative's own
    misadventure: bool = False  # An Investigation called for it, so it can be no scenario's.

    result: str = ""  # empty while it lies dormant, as it does if the operative was slain before
    learnt: int = 0  # XP
    dice: tuple[int, ...] = ()
    as_acolyte: bool = False
    old_wounds: tuple[str, ...] = ()
    promoted: int | None = None  # the Follower who became an Acolyte at once, for a fall outside any scenario

    @property
    def purpose(self) -> str:
        return f"test in {self.scenario}" if self.scenario else f"test {self.id}"

    @property
    def patient(self) -> Patient:
        return Patient(self.as_acolyte, frozenset(self.old_wounds), self.modifier, self.penalty_on_all_tests)


class SwiftRecovery(Event):
    """An Investigation rids an operative of a Battle Scar."""

    tag = "acolyte.swift_recovery"
    derived = Event.derived | {"patient", "healed"}

    model: int | None = None  # the one who was picked, if anyone was known to have a scar
    lot: int = 0  # a random number that picks another, should that one prove to have had none
    patient: int | None = None
    healed: str = ""


class Find(Event):
    """An operative's search turned something up."""

    tag = "acolyte.find"
    derived = Event.derived | {"dormant"}

    model: int
    item: str  # empty if it was to be the scenario's own item, and the scenario has none
    is_scenarios_own: bool = False
    dormant: bool = False


class Advance(Event):
    """A player settled something that an operative is owed."""

    tag = "acolyte.advance"
    derived = Event.derived | {"unused"}

    model: int
    settled: Settled
    unused: bool = False  # The operative wasn't owed it by then, so it waits on the sheet until it is.


class Gains(Event):
    """A player asked for the gains of whichever levels an edit passes. It shares that edit's moment."""

    tag = "acolyte.gains"

    model: int


class Heir(Decision):
    """Who takes a slain Acolyte's place from its fall onwards, wherever that fall proves to have been."""

    tag = "acolyte.heir"

    heir: int
    newcomer: Operative | None = None  # a new Acolyte as it was created; with none, the heir is a Follower


class Succession(Event):
    """A place is taken, or a Follower promoted, at a time that doesn't depend on any test."""

    tag = "acolyte.succession"
    derived = Event.derived | {"promoted"}

    heir: int
    slain: int | None = None
    newcomer: Operative | None = None
    promoted: bool = False  # It became an Acolyte at once, since no scenario was running.


class Award(Frozen):
    """What the end of a scenario did to an operative. It brings no XP until the scenario has a result."""

    operative: int
    kind: Literal["acolyte", "follower"]  # as which it played
    played: bool
    resting: bool = False
    down: Down | None = None
    slain: bool = False
    unhurt_xp: int = 0  # what it would have earned if it hadn't gone down
    xp: int = 0
    total_xp: int = 0
    level_before: int = 0
    level: int = 0
    recovered: bool | None = None  # whether it passed its Recovery test, if it took one
    healed: str = ""
    promoted: bool = False
    finds: tuple[Item, ...] = ()  # as it carried them when the scenario ended
    stashed: bool = False  # whether the finds that were free in this scenario went to the stash


class Ending(Event):
    """A scenario ended. Its own record says how, with what score, and who was deployed."""

    tag = "acolyte.ending"
    phase = Phase.END
    derived = Event.derived | {"awards", "stash_finds"}

    living: tuple[int, ...] = ()  # the operatives who were known to be alive when it was reported
    keeps_unused_finds: bool = False  # the house rule, as it was at the time
    awards: tuple[Award, ...] = ()  # one for each operative who was on the roster for it
    stash_finds: tuple[Item, ...] = ()  # the finds that lay in the stash


EVENTS = (Casualty, SwiftRecovery, Find, Advance, Gains, Heir, Succession, Ending)


def awards_in(campaign: Campaign, scenario: Scenario) -> dict[int, Award]:
    """A scenario's awards, by their operatives' ids. One that is open has none."""
    endings = campaign.ledger.during(scenario, Ending) if scenario.ended else ()
    return {award.operative: award for ending in endings for award in ending.awards}


def down_in(campaign: Campaign, scenario: Scenario, operative: Operative) -> Down | None:
    """What became of an operative who went down in a scenario, whether it was rolled or entered by hand."""
    if scenario.is_open:
        return operative.down
    award = awards_in(campaign, scenario).get(operative.id)
    return award.down if award else None


def casualty_in(campaign: Campaign, scenario: Scenario, operative: Operative) -> Casualty | None:
    tests = campaign.ledger.during(scenario, Casualty)
    return next((test for test in tests if test.model == operative.id), None)
