"""A scenario, from its briefing to its end."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Literal, cast

from rules import records
from rules.acolyte.roster.model import Operative
from rules.campaign import Campaign
from rules.controls import Offer, call
from rules.frozen import Frozen
from rules.item import Item
from rules.play import Play
from rules.records import Sheet
from rules.refusal import Refusal
from rules.report import note
from rules.rights import is_among, require_among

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


def newest_first(campaign: Campaign) -> Iterator[Scenario]:
    """Lazily, so that a long history costs a casualty nothing."""
    return reversed(cast(dict[int, Scenario], campaign.shelves.get(Scenario, {})).values())


def latest(campaign: Campaign) -> Scenario | None:
    return next(newest_first(campaign), None)


def current(campaign: Campaign) -> Scenario | None:
    """The scenario that is planned or running. Only the latest can be."""
    scenario = latest(campaign)
    return scenario if scenario and scenario.is_open else None


def running(campaign: Campaign) -> Scenario | None:
    scenario = latest(campaign)
    return scenario if scenario and scenario.status == "running" else None


def upcoming(play: Play) -> Scenario:
    """A new scenario with no mission yet, and with what the last one left for it. It isn't saved."""
    last = latest(play.campaign)
    leads = Leads(auxiliary_dv=last.contacts if last else 0)
    if last and last.status == "cancelled" and last.turning_point == 1:
        leads = last.leads
    played = sum(scenario.status != "cancelled" for scenario in newest_first(play.campaign))
    return Scenario(id=play.new_id(), name=f"Scenario {played + 1}", leads=leads)


def meant(play: Play, card: int | None) -> Scenario | None:
    """The current scenario. `card` is the one that a button was made for, which may be over by now."""
    scenario = current(play.campaign)
    if card is not None and (scenario is None or scenario.id != card):
        raise Refusal("That card's scenario is over. /scenario show has the current one.")
    play.about(scenario)
    return scenario


def existing(play: Play, card: int | None) -> Scenario:
    if scenario := meant(play, card):
        return scenario
    raise Refusal(
        "No scenario is planned or running. /scenario generate plans one.",
        Offer(label="Generate a scenario", call=call("scenario generate"), primary=True),
    )


def current_or_new(play: Play, card: int | None) -> Scenario:
    """For the steps that can come before a mission is generated, or do without one."""
    if scenario := meant(play, card):
        return scenario
    with play.incidentally():
        return play.put(upcoming(play))


def under_way(play: Play) -> Scenario | None:
    """The running scenario. One that was only planned is started, since play has plainly begun."""
    scenario = current(play.campaign)
    if scenario and scenario.status == "planned":
        with play.incidentally():
            scenario = play.put(scenario.but(status="running"), quietly=True)
        play.aside(note(f"{scenario.name} is now under way."))
    play.about(scenario)
    return scenario


def in_retinue(play: Play) -> bool:
    return is_among(play, _players(play))


def require_retinue(play: Play, deed: str) -> None:
    require_among(play, _players(play), deed)


def _players(play: Play) -> list[int | None]:
    """Who plays in the retinue. With no models it is anyone's."""
    return [operative.player for operative in play.campaign.all(Operative)] or [None]


def button(
    label: str, verb: str, scenario: Scenario, *, primary: bool = False, **options: int | str
) -> Offer:
    """A button that can be pressed again, since its action only asks, or knows when it is done."""
    return Offer(
        label=label, call=call(verb, scenario=scenario.id, **options), primary=primary, repeatable=True
    )


def operatives_named_in(scenario: Scenario) -> set[int]:
    return {*(scenario.deployed or ()), *scenario.leads.lucky, *scenario.leads.barred}
