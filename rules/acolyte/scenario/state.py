"""What is stored about a scenario, from its briefing to its end."""

from datetime import datetime, timedelta
from typing import Literal

from rules import records
from rules.frozen import Frozen
from rules.item import Item
from rules.records import Sheet

Difficulty = Literal["easy", "normal", "hard"]

SAME_NIGHT = timedelta(hours=12)


class Militia(Frozen):
    heavy: bool = False
    weapon: str = ""  # empty where the players didn't say


class Enemy(Frozen):
    name: str
    dv: int


class Effect(Frozen):
    name: str
    text: str
    until: int | None = None  # the last Turning Point in which it is in force


class Leads(Frozen):
    """What Investigations, and the last scenario's Events, bring to a scenario."""

    rolled: tuple[Effect, ...] = ()  # each Investigation
    cp: int = 0
    follower_dv: int = 0
    auxiliary_dv: int = 0
    requisitions: int = 0  # assets that are still to be named
    assets: tuple[str, ...] = ()
    lucky: tuple[int, ...] = ()  # a Follower's id for each free EP
    barred: tuple[int, ...] = ()
    forewarned_dv: int = 0  # reinforcements that are still to come


class Result(Frozen):
    at: datetime
    by: int | None = None
    vp: int
    slain_dv: int
    final: bool


class Scenario(records.Scenario):
    """Its name is the mission's title. One that is closed ended with no debrief."""

    tag = "acolyte.scenario"

    briefings: int = 0  # how often a mission was generated for it; with none, the players bring their own
    book: str = ""
    killzone: str = ""
    role: str = ""
    role_rolled: bool = False
    rules: tuple[str, ...] = ()
    difficulty: Difficulty = "normal"
    environment: str = ""
    environment_effect: str = ""
    item: str | None = None  # what a loot roll of 9 finds
    setup: tuple[Effect, ...] = ()

    deployed: tuple[int, ...] | None = None  # None is everyone fit
    militia: tuple[Militia, ...] = ()
    extra_ep: int = 0
    dv: int | None = None  # the retinue's, where it was typed in place of the roster's sum
    leads: Leads = Leads()

    faction: str | None = None  # a table's key; with none, only the budget is given
    budget: int = 0  # that the enemy were drawn to
    enemies: tuple[Enemy, ...] = ()
    reinforcements: tuple[Enemy, ...] = ()
    specialist: str = ""
    god: str = ""

    tracked: bool = False  # the players started it themselves, or have ended a Turning Point
    turning_point: int = 1
    cp: int | None = None  # the count, once the players have entered one
    cp_gained: int = 0  # from Events
    effects: tuple[Effect, ...] = ()
    subsided: bool = False
    dropped: tuple[Item, ...] = ()
    contacts: int = 0  # free DV of Auxiliaries for the next scenario

    result: Result | None = None

    def finished_tonight(self, now: datetime) -> bool:
        return self.result is not None and now - self.result.at <= SAME_NIGHT

    def has_rule(self, name: str) -> bool:
        return any(rule.partition(":")[0].casefold() == name.casefold() for rule in self.rules)

    def sheet(self) -> Sheet:
        return {
            "Status": self.status,
            "Role": self.role,
            "Difficulty": self.difficulty,
            "Environment": self.environment,
            "Scenario item": self.item or "",
            "Retinue DV": str(self.dv or ""),
            "Turning Point": str(self.turning_point),
            "CP": "" if self.cp is None else str(self.cp),
        }


def operatives_named_in(scenario: Scenario) -> set[int]:
    return {*(scenario.deployed or ()), *scenario.leads.lucky, *scenario.leads.barred}
