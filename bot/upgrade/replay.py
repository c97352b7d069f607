"""Bringing a campaign from before the ledger up to date, at start-up and for an import alike.

The old journal is played forward. Each entry's game records the events that it stands for, and whatever still
differs from the old sheets becomes an edit. So the sheets come out the same, and each entry undoes as it did.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from bot.upgrade import acolyte, battle_companies
from bot.upgrade.step import HarmlessDice, Old, Step
from rules.campaign import Campaign
from rules.choices import put_open_questions
from rules.commands.undo import restore, taken_back
from rules.controls import Call
from rules.games import GAMES, RECORDS
from rules.journal import Change, Entry
from rules.play import Actor, Play
from rules.records import Model, Record, Settings

_TRANSLATIONS = {"acolyte": acolyte.TRANSLATION, "battle-companies": battle_companies.TRANSLATION}


class Upgrade:
    """Take all of the new journal from `entries`, and then the records from `finish`."""

    def __init__(self, stored: Iterable[Old], journal: Callable[[], Iterable[Entry]], next_id: int) -> None:
        """`journal` gives the old entries in order. It is called twice, since they may not fit in memory."""
        self._stored, self._journal = {record.fields["id"]: record for record in stored}, journal
        self._unmade = _list_unmade(self._stored, journal())
        self._old = {0: self._unmade.pop(0)}
        self._campaign = Campaign.of([Settings(**self._old[0].fields)], next_id)
        self._changes: dict[int, tuple[Sequence[Change], Sequence[Change]]] = {}  # each entry's, old and new
        self._last: Entry | None = None

    def entries(self) -> Iterator[Entry]:
        for entry in self._journal():
            self._last = entry
            if not self._unmade.keys().isdisjoint([*entry.subjects, *(c.id for c in entry.changes)]):
                self._edit_by_hand(entry, self._old | self._unmade)
                self._unmade = {}
            if entry.put_back:  # It took the place of another, and its changes start from that one's undo.
                undone = [c for c in self._changes[entry.undoes or 0][0] if c.id in entry.put_back]
                self._advance(entry, [c.but(before=c.after, after=c.before) for c in undone], is_undo=True)
            is_undo = entry.undoes is not None and not entry.put_back
            changes = self._advance(entry, entry.changes, is_undo=is_undo) if entry.changes else ()
            # A model that only today's fold changes would block undos that the release allowed.
            touched = {change.id for change in entry.changes}
            changes = tuple(c for c in changes if c.id in touched or not issubclass(RECORDS[c.tag], Model))
            self._changes[entry.number] = entry.changes, changes
            subjects = {*entry.subjects, *(change.id for change in changes)}
            yield entry.but(changes=changes, subjects=sorted(subjects))

    def finish(self) -> Campaign:
        """The records as they were stored win over the journal, in a file that was edited by hand."""
        if self._last:
            self._edit_by_hand(self._last, self._stored)
        return replace(self._campaign, entries=self._last.number if self._last else 0)

    def _edit_by_hand(self, near: Entry, records: Mapping[int, Old]) -> None:
        changes = []
        for key in sorted(self._old.keys() | records.keys()):
            was, now = self._old.get(key), records.get(key)
            if was != now and (either := now or was):
                sides = {"before": was and was.fields, "after": now and now.fields}
                changes.append(Change(id=key, tag=either.tag, **sides))
        if changes:
            self._advance(near.but(verb="roster edit", changes=(), subjects=()), changes, is_undo=False)

    def _advance(self, entry: Entry, changes: Sequence[Change], *, is_undo: bool) -> tuple[Change, ...]:
        before = {change.id: self._old.get(change.id) for change in changes}
        for change in changes:
            if change.after is None:
                self._old.pop(change.id, None)
            else:
                kept = self._old[change.id].fields if change.before is not None else {}
                self._old[change.id] = Old(change.tag, kept | change.after)
        campaign = replace(self._campaign, entries=entry.number - 1)
        actor = Actor(entry.actor, entry.actor_name, manages_server=True)
        play = Play(GAMES, campaign, Call(verb=entry.verb), actor, HarmlessDice(), entry.at)
        play.subjects.update(entry.subjects)
        step = Step(play, _TRANSLATIONS[self._old[0].fields["game"]], entry, self._old, before)
        if is_undo:
            old, new = self._changes[entry.undoes or 0]
            staying = {change.id for change in old} - before.keys()
            if any(c.id == 0 and c.id in staying and "game" in (c.after or ()) for c in old):
                staying |= {change.id for change in new if change.incidental and change.after is None}
            for change in taken_back(new, staying):
                restore(play, change)
        elif self._old[0].fields["game"] != campaign.settings.game:
            with play.incidentally():
                for event in campaign.ledger.since(0):
                    play.remove(event)
        if 0 in before:
            step.carry(0)
        if not is_undo:
            step.translation.record_events(step)
        self._carry_the_rest(step)
        self._campaign = play.campaign
        return play.changes()

    def _carry_the_rest(self, step: Step) -> None:
        """An edit can set more off, as a death hides wargear, so this repeats until the sheets agree."""
        play = step.play
        for key in step.before:
            held = play.campaign.get(Record, key)
            if held and not held.on_ledger:
                step.carry(key)
        for _ in range(3):
            play.book(quietly=True)
            booked = play.campaign
            for key in dict.fromkeys([*step.before, *play.written]):
                if key in step.before or key in step.old:
                    step.carry(key)
            if play.campaign is booked:
                break
        play.book(quietly=True)
        put_open_questions(play)


def _list_unmade(stored: Mapping[int, Old], journal: Iterable[Entry]) -> dict[int, Old]:
    """The records that no entry made: the settings, and any that were typed into an export.

    Each is as it began, with every field as its first change found it.
    """
    made: set[int] = set()
    found: dict[int, Old] = {}
    for change in (change for entry in journal for change in entry.changes):
        if change.before is None and change.id not in found:
            made.add(change.id)
        elif change.before is not None and change.id not in made:
            earlier = found[change.id].fields if change.id in found else {}
            found[change.id] = Old(change.tag, change.before | earlier)
    unmade = {key: record for key, record in stored.items() if key not in made}
    for key, first in found.items():
        unmade[key] = Old(first.tag, (stored[key].fields if key in stored else {}) | first.fields)
    return unmade
