"""The life of a scenario in any game: planned, running, and then finished, closed or cancelled.

A closed or cancelled scenario can still be finished. It keeps its place in the order of play.
"""

from collections.abc import Callable, Iterable
from contextlib import nullcontext
from datetime import datetime, timedelta
from typing import Any, Literal, TypeVar

from rules.campaign import Campaign
from rules.ledger import UNUSED, Event
from rules.play import Play
from rules.records import Scenario
from rules.refusal import Refusal

S = TypeVar("S", bound=Scenario)
E = TypeVar("E", bound=Event)

# A report that comes this soon after a finish, with nothing planned since, lands on the finished scenario.
LATELY = timedelta(hours=24)


def require_scenario(play: Play, kind: type[S], card: int) -> S:
    """The scenario whose id is on a pressed button, whether it is open or over."""
    scenario = play.campaign.get(kind, card)
    if scenario is None:
        raise Refusal("That card's game was undone. /scenario show has the current one.")
    play.about(scenario)
    return scenario


def start(play: Play, scenario: S, *, in_passing: bool = False) -> S:
    """Put a scenario under way. It starts `in_passing` if a roll or a count shows that play has begun."""
    if in_passing:
        play.about(scenario)
        if scenario.status != "planned":
            return scenario
    began = play.clock if scenario.began is None else scenario.began
    with play.incidentally() if in_passing else nullcontext():
        return play.put(
            scenario.but(status="running", began=began, started_in_passing=in_passing), quietly=True
        )


def open_books(play: Play, scenario: S) -> S:
    """Let a planned scenario take events, such as a model's absence, although it hasn't started."""
    scenario = play.campaign.get(type(scenario), scenario.id) or scenario
    if scenario.began is not None:
        return scenario
    with play.incidentally():
        return play.put(scenario.but(began=play.clock), quietly=True)


def unstart_if_empty(play: Play, scenario: Scenario) -> bool:
    """Make a scenario planned again, if it started in passing and what started it has since been moved."""
    is_empty = scenario.status == "running" and not play.campaign.ledger.during(scenario, Event)
    if is_empty and scenario.started_in_passing:
        play.put(scenario.but(status="planned", began=None, started_in_passing=False), quietly=True)
    return is_empty and scenario.started_in_passing


def end(
    play: Play,
    scenario: S,
    status: Literal["finished", "closed", "cancelled"],
    ending: type[Event],
    **fields: Any,
) -> S:
    """End a scenario, or change how it ended. Its first end records an event of the class `ending`."""
    if scenario.ended is None:
        moment = play.record(ending, scenario, **fields).moment
        scenario = scenario.but(began=moment if scenario.began is None else scenario.began, ended=moment)
    finished_at = (scenario.finished_at or play.now) if status == "finished" else None
    return play.put(scenario.but(status=status, finished_at=finished_at), quietly=True)


def ending_of(campaign: Campaign, scenario: Scenario, kind: type[E]) -> E | None:
    """The event that ended a scenario."""
    return next(iter(campaign.ledger.during(scenario, kind)), None) if scenario.ended else None


def move(play: Play, event: E, scenario: Scenario | None) -> E:
    """File an event under another scenario, which must have begun, or as the newest outside any."""
    if scenario and scenario.ended is not None:
        moment = scenario.ended
    elif (
        scenario and scenario.began is not None and event.scenario is None and event.moment >= scenario.began
    ):
        moment = event.moment  # It was in that scenario all along, so later edits stay after it.
    else:
        moment = play.tick()
    return play.put(event.but(scenario=scenario and scenario.id, moment=moment))


def in_order_of_play(scenarios: Iterable[S]) -> list[S]:
    """Those that are over in the order in which they ended, then the running ones, and then the planned."""
    return sorted(scenarios, key=lambda each: (each.ended or UNUSED, each.began or UNUSED, each.id))


def finished_lately(scenario: Scenario, now: datetime) -> bool:
    return scenario.finished_at is not None and now - scenario.finished_at <= LATELY


def likeliest(
    current: S | None, last: S | None, now: datetime, may_be_meant: Callable[[S], bool]
) -> S | None:
    """The scenario that a report is for unless a button says otherwise. None is one off the books.

    It is the open scenario or, with none, the last one played, if that has just finished and the report
    `may_be_meant` for it.
    """
    if current is None and last and finished_lately(last, now) and may_be_meant(last):
        return last
    return current
