"""What happened in a campaign, in the order in which it happened at the table.

The order is kept by one clock, which is the counter that gives records their ids. An event that is reported
on time has its own id as its moment. One that is reported late has the moment at which its scenario ended.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from operator import attrgetter
from typing import Any, ClassVar, TypeVar

from rules.journal import Change
from rules.records import Record, Scenario
from rules.report import Roll

UNUSED = 2**31 - 2  # the moment of a decision that no event calls for. One more still fits an SQL integer


class Phase(IntEnum):
    """The order of the events that share the moment at which a scenario ended."""

    DURING = 1
    END = 2


class Event(Record):
    """Something that happened. Its own fields are inputs, and its `derived` ones are the fold's result."""

    derived = frozenset({"was"})
    phase: ClassVar[Phase] = Phase.DURING

    moment: int
    entry: int  # the number in the log of the action that reported it
    scenario: int | None = None
    # The fields that it changed on each sheet, as they were before, so that a fold can start from here.
    # A sheet that it made has None, and one that it removed also has its tag.
    was: dict[int, dict[str, Any] | None] = {}

    @property
    def position(self) -> tuple[int, int, int]:
        return self.moment, self.phase, self.id


class Edit(Event):
    """What an action wrote straight onto sheets: a new model, a purchase, a gift or a correction."""

    tag = "edit"
    derived = Event.derived | {"dormant"}

    verb: str
    changes: tuple[Change, ...]
    needs: tuple[int, ...] = ()  # the models that were alive for it, and without which it is dormant
    dormant: bool = False


class Decision(Event):
    """Dice that were rolled for a model, or a choice that its player made, kept under its purpose.

    It has no place of its own. It takes the moment of whichever event calls for it, and lies unused until one
    does. A game may subclass it, for a choice that is more than a word.
    """

    tag = "decision"
    derived = Event.derived | {"moment"}

    moment: int = UNUSED
    model: int
    purpose: str
    rolls: tuple[tuple[str, Roll], ...] = ()  # each with the name of the table that it was rolled on
    pick: str = ""
    was_undone: bool = False  # Its dice outlived an undo. They serve if they are needed, but show no need.
    places: tuple[str, ...] = ()  # each purpose, and each place in the order of play, that its dice served


class KeptRoll(Event):
    """Dice that an action rolled for a model. No rule reads it, since another event has the result.

    If that step is taken back by another player, the dice lie spare, and serve when it is repeated.
    """

    tag = "kept-roll"

    model: int
    purpose: str
    rolls: tuple[tuple[str, Roll], ...]

    def spare(self) -> "KeptRoll":
        return self.but(moment=UNUSED, scenario=None)


LEDGER_RECORDS: tuple[type[Record], ...] = (Edit, Decision, KeptRoll)


def count_finished(games: Iterable[Scenario], before: int | None = None) -> int:
    """How many of these games were finished before a moment, or by now.

    That is a roll's place in the order of play. Unlike an id, it holds if the games are planned afresh.
    """
    return sum(game.status == "finished" and (game.ended or 0) < (before or UNUSED) for game in games)


E = TypeVar("E", bound=Event)
_MOMENT, _POSITION = attrgetter("moment"), attrgetter("position")


class PastNeeded(Exception):
    """An action needs events that weren't loaded. The service loads them, and runs the action again."""

    def __init__(self, moment: int) -> None:
        super().__init__(moment)
        self.moment = moment


@dataclass(frozen=True)
class Ledger:
    """A campaign's events in order. The store leaves out those before the moment `start`."""

    events: tuple[Event, ...] = ()
    start: int = 0
    by_id: Mapping[int, Event] = field(default_factory=dict, compare=False)

    def since(self, moment: int) -> tuple[Event, ...]:
        if moment < self.start:
            raise PastNeeded(moment)
        return self.events[self._index(moment) :]

    def newest_first(self, kind: type[E], before: int = UNUSED + 1) -> Iterator[E]:
        """The events of a class. The past is needed only by a search that gets to the end of those loaded."""
        yield from (
            event for event in reversed(self.events[: self._index(before)]) if isinstance(event, kind)
        )
        self.since(0)

    def find(self, key: int) -> Event | None:
        """An event by its id. Only the whole ledger can show that there is none."""
        if key not in self.by_id:
            self.since(0)
        return self.by_id.get(key)

    def during(self, scenario: Scenario, kind: type[E]) -> list[E]:
        """A scenario's events of a class, in order."""
        if scenario.began is None:
            return []
        if scenario.began < self.start:
            raise PastNeeded(scenario.began)
        stop = None if scenario.ended is None else self._index(scenario.ended + 1)
        span = self.events[self._index(scenario.began) : stop]
        return [e for e in span if e.scenario == scenario.id and isinstance(e, kind)]

    def changed(self, put: Iterable[Event] = (), removed: Iterable[Event] = ()) -> "Ledger":
        """The ledger with some events added or replaced, and others taken out."""
        new = {event.id: event for event in put}
        old = [self.by_id[key] for key in (*new, *(event.id for event in removed)) if key in self.by_id]
        by_id = dict(self.by_id)
        for event in old:
            by_id.pop(event.id, None)
        split = self._index(min((event.moment for event in (*new.values(), *old)), default=UNUSED))
        kept = [event for event in self.events[split:] if event.id in by_id]
        by_id |= new
        return Ledger(
            (*self.events[:split], *sorted([*kept, *new.values()], key=_POSITION)), self.start, by_id
        )

    def starting_at(self, moment: int) -> "Ledger":
        """The ledger without the events before a moment."""
        events = self.since(moment)
        return Ledger(events, moment, {event.id: event for event in events})

    def _index(self, moment: int) -> int:
        return bisect_left(self.events, moment, key=_MOMENT)
