"""One campaign's whole state at a moment."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar, cast

from rules.names import fold
from rules.records import Named, Record, Ref, Settings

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

    @staticmethod
    def of(
        records: Iterable[Record],
        next_id: int = 1,
        entries: int = 0,
        tally: Tally | None = None,
        players: Mapping[int, str] | None = None,
    ) -> "Campaign":
        shelves: dict[type[Record], dict[int, Record]] = {}
        for record in sorted(records, key=lambda record: record.id):
            shelves.setdefault(type(record), {})[record.id] = record
        return Campaign(shelves, next_id, entries, tally or {}, players or {})

    @property
    def settings(self) -> Settings:
        return cast(Settings, self.shelves[Settings][0])

    def __iter__(self) -> Iterator[Record]:
        return (record for shelf in self.shelves.values() for record in shelf.values())

    def __len__(self) -> int:
        return sum(map(len, self.shelves.values()))

    def all(self, kind: type[R]) -> list[R]:
        """The records of a class, oldest first."""
        # `issubclass` would say the same, but on pydantic's classes it is several times slower.
        shelves = (shelf for held, shelf in self.shelves.items() if kind in held.__mro__)
        return cast(list[R], [record for shelf in shelves for record in shelf.values()])

    def get(self, kind: type[R], record_id: int | None) -> R | None:
        for held, shelf in self.shelves.items():
            if record_id is not None and record_id in shelf and kind in held.__mro__:
                return cast(R, shelf[record_id])
        return None

    def find(self, kind: type[N], ref: Ref) -> N | None:
        """A record by id, or by its name, ignoring case, accents and the kind of apostrophe."""
        if isinstance(ref, int):
            return self.get(kind, ref)
        wanted = fold(ref)
        return next((record for record in self.all(kind) if fold(record.name) == wanted), None)

    def with_record(self, record: Record) -> "Campaign":
        old = self.shelves.get(type(record), {})
        shelf = {**old, record.id: record}
        if record.id not in old and record.id < max(old, default=0):
            shelf = dict(sorted(shelf.items()))
        shelves = {**self.shelves, type(record): shelf}
        return replace(self, shelves=shelves, next_id=max(self.next_id, record.id + 1))

    def without(self, record: Record) -> "Campaign":
        shelf = {key: kept for key, kept in self.shelves[type(record)].items() if key != record.id}
        shelves = {kind: held for kind, held in {**self.shelves, type(record): shelf}.items() if held}
        return replace(self, shelves=shelves)
