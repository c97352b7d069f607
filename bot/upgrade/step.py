"""One entry of an old journal, as a game's part of the upgrade sees it."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any, NamedTuple

from rules.dice import Die, RandomDice
from rules.games import RECORDS
from rules.journal import Entry
from rules.play import Play
from rules.records import Record
from rules.report import Roll

Fields = dict[str, Any]


class Old(NamedTuple):
    """A record as it was stored. A field that its release didn't have is missing."""

    tag: str
    fields: Fields


class HarmlessDice(RandomDice):
    """Stands in for a die that an old release didn't keep. On most rolls, the lowest changes nothing."""

    def __init__(self, pick: Callable[[Iterable[int]], int] = min) -> None:
        super().__init__(0)
        self._pick = pick

    def roll(self, die: Die, purpose: str, barred: Collection[int] = ()) -> Sequence[Roll]:
        return [Roll(die=str(die), total=self._pick(total for total in die.totals if total not in barred))]


@dataclass(frozen=True)
class Translation:
    """What a game gives the upgrade."""

    # The fields that today's record takes from an old one, or None if that kind of record is gone.
    today: Callable[["Step", Old], Fields | None]
    # Adds to the ledger whatever an entry says happened. What is left over becomes an edit.
    record_events: Callable[["Step"], None]


@dataclass(frozen=True)
class Step:
    play: Play
    translation: Translation
    entry: Entry
    old: Mapping[int, Old]  # every record, as the entry left it
    before: Mapping[int, Old | None]  # those that it changed, as it found them

    def list_changed(self, tag: str) -> Iterator[tuple[Fields, Fields]]:
        """Each record of a kind that the entry made or changed, as it found it and as it left it."""
        for key, before in sorted(self.before.items()):
            if (after := self.old.get(key)) and after.tag == tag:
                yield before.fields if before else {}, after.fields

    def carry(self, key: int, **instead: Any) -> None:
        """Make one of today's records what the entry left the old one as. For a sheet, that is an edit."""
        play, old = self.play, self.old.get(key)
        held = play.campaign.get(Record, key)
        fields = self.translation.today(self, old) if old else None
        is_incidental = any(change.incidental for change in self.entry.changes if change.id == key)
        with play.incidentally() if is_incidental else nullcontext():
            if old and fields is not None:
                record = held.but(**fields | instead) if held else RECORDS[old.tag](**fields | instead)
                if record != held:
                    play.put(record, quietly=True)
            elif held and not old:
                play.remove(held)
