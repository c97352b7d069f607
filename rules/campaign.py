"""One campaign's whole state at a moment."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar, cast

from rules.ledger import UNUSED, Event, Ledger
from rules.names import fold
from rules.records import Named, Record, Ref, Scenario, Settings

R = TypeVar("R", bound=Record)
N = TypeVar("N", bound=Named)

Shelves = Mapping[type[Record], Mapping[int, Record]]
Tally = Mapping[int, Mapping[int, int]]  # a die's sides, then a face, to how often the bot rolled it


@dataclass(frozen=True)
class Campaign:
    """Immutable: a change makes a new campaign that shares all the records it didn't touch."""

    shelves: Shelves
    # The rest only move forward, even on undo. No id is used twice, so no old button finds a new record.
    next_id: int = 1
    entries: int = 0
    tally: Tally = field(default_factory=dict)
    players: Mapping[int, str] = field(default_factory=dict)  # each one's latest display name, by user id
    ledger: Ledger = field(default_factory=Ledger)
    open_scenarios: frozenset[int] = frozenset()  # their ids, so that no roll has to search for them
    is_outdated: bool = False  # Its upgrade has failed, so only its settings and counters could be read.

    @staticmethod
    def of(
        records: Iterable[Record],
        next_id: int = 1,
        entries: int = 0,
        tally: Tally | None = None,
        players: Mapping[int, str] | None = None,
        since: int = 0,
    ) -> "Campaign":
        """`since` is the moment before which events were left out of the records."""
        shelves: dict[type[Record], dict[int, Record]] = {}
        events, open_scenarios = [], set()
        for record in sorted(records, key=lambda record: record.id):
            if isinstance(record, Event):
                events.append(record)
                continue
            shelves.setdefault(type(record), {})[record.id] = record
            if _is_open_scenario(record):
                open_scenarios.add(record.id)
        ledger = Ledger(start=since).changed(events)
        return Campaign(
            shelves, next_id, entries, tally or {}, players or {}, ledger, frozenset(open_scenarios)
        )

    @property
    def settings(self) -> Settings:
        return cast(Settings, self.shelves[Settings][0])

    @property
    def running(self) -> list[Scenario]:
        """The scenarios that are under way."""
        found = (self.get(Scenario, key) for key in sorted(self.open_scenarios))
        return [scenario for scenario in found if scenario and scenario.status == "running"]

    @property
    def open_since(self) -> int:
        """The moment of the earliest event that an open scenario can have."""
        found = (self.get(Scenario, key) for key in self.open_scenarios)
        return min((each.began for each in found if each and each.began is not None), default=UNUSED)

    def __iter__(self) -> Iterator[Record]:
        for shelf in self.shelves.values():
            yield from shelf.values()
        yield from self.ledger.events

    def __len__(self) -> int:
        return sum(map(len, self.shelves.values())) + len(self.ledger.events)

    def all(self, kind: type[R]) -> list[R]:
        """The records of a class, oldest first. Events are read from the ledger instead."""
        # `issubclass` would say the same, but on pydantic's classes it is several times slower.
        found: list[Any] = []
        for held, shelf in self.shelves.items():
            if kind in held.__mro__:
                found += shelf.values()
        return found

    def get(self, kind: type[R], record_id: int | None) -> R | None:
        if record_id is None:
            return None
        for shelf in self.shelves.values():
            if record_id in shelf and isinstance(found := shelf[record_id], kind):
                return found
        event = self.ledger.by_id.get(record_id)
        return event if isinstance(event, kind) else None

    def find(self, kind: type[N], ref: Ref) -> N | None:
        """A record by id, or by its name, ignoring case, accents and the kind of apostrophe."""
        if isinstance(ref, int):
            return self.get(kind, ref)
        wanted = fold(ref)
        return next((record for record in self.all(kind) if fold(record.name) == wanted), None)

    def with_record(self, record: Record) -> "Campaign":
        next_id = max(self.next_id, record.id + 1)
        if isinstance(record, Event):
            return replace(self, ledger=self.ledger.changed([record]), next_id=next_id)
        old = self.shelves.get(type(record), {})
        shelf = {**old, record.id: record}
        if record.id not in old and record.id < max(old, default=0):
            shelf = dict(sorted(shelf.items()))
        shelves = {**self.shelves, type(record): shelf}
        own = {record.id}
        still_open = self.open_scenarios | own if _is_open_scenario(record) else self.open_scenarios - own
        return replace(self, shelves=shelves, next_id=next_id, open_scenarios=still_open)

    def without(self, record: Record) -> "Campaign":
        if isinstance(record, Event):
            return replace(self, ledger=self.ledger.changed(removed=[record]))
        shelf = {key: kept for key, kept in self.shelves[type(record)].items() if key != record.id}
        shelves = {kind: held for kind, held in {**self.shelves, type(record): shelf}.items() if held}
        return replace(self, shelves=shelves, open_scenarios=self.open_scenarios - {record.id})


def _is_open_scenario(record: Record) -> bool:
    return isinstance(record, Scenario) and record.is_open
