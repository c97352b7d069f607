"""Working the sheets out from the ledger. Each game gives a rule for each kind of event, and this runs them.

A fold starts at the earliest event that has changed. Every event keeps the fields that it overwrote, so the
sheets are first wound back to that point, and no rule needs an inverse.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeVar

from rules.campaign import Campaign
from rules.dice import Dice, KeptDice
from rules.ledger import UNUSED, Decision, Event, Phase, count_finished
from rules.records import Model, Question, Record, Scenario
from rules.report import Roll, Step
from rules.roller import Roller

R = TypeVar("R", bound=Record)
E = TypeVar("E", bound=Event)
D = TypeVar("D", bound=Decision)

# A rule changes sheets through the book, and returns its event with the derived fields filled in.
Rule = Callable[["Book", Any], Event]
# Gives the dice for a roll that an event needs for a model, and that was never made.
DiceSource = Callable[[Event, Model], Dice]


class Throw(NamedTuple):
    """The dice that one event read for one model."""

    event: int
    model: int
    name: str  # the model's, which may have left the roster since
    purpose: str
    steps: Sequence[Step]
    new: Sequence[Roll]  # those that hadn't been rolled before
    kinds: frozenset[str]  # of the tables that were rolled on


class Booking(NamedTuple):
    """The difference between two folds."""

    before: Campaign
    after: Campaign
    written: Sequence[int] = ()  # the ids of the records that the fold may have changed
    events: Sequence[tuple[Event | None, Event | None]] = ()  # each one that differs, as it was and as it is
    throws: Sequence[Throw] = ()


@dataclass
class Book:
    """A fold in progress. Its campaign has the sheets as they stand at the event in hand."""

    campaign: Campaign
    kinds: Mapping[str, type[Record]]  # by tag
    dice: DiceSource
    entry: int  # the number in the log of the action that caused the fold
    event: Event = field(init=False)
    _events: dict[int, Event] = field(default_factory=dict)
    _unused: dict[tuple[int, str], list[Decision]] = field(default_factory=lambda: defaultdict(list))
    _before: dict[int, Record | None] = field(default_factory=dict)  # what the event in hand has changed
    _written: set[int] = field(default_factory=set)
    _throws: list[Throw] = field(default_factory=list)

    def put(self, record: R) -> R:
        """Save a sheet, or the derived fields of another record, such as a scenario's ratings."""
        if record.on_ledger:
            before = self.campaign.get(Record, record.id)
            self._before.setdefault(record.id, before)
            record = record.following(before)
        self._written.add(record.id)
        self.campaign = self.campaign.with_record(record)
        return record

    def remove(self, sheet: Record) -> None:
        self._before.setdefault(sheet.id, self.campaign.get(Record, sheet.id))
        self._written.add(sheet.id)
        self.campaign = self.campaign.without(sheet)

    def during(self, scenario: Scenario, kind: type[E]) -> list[E]:
        """A scenario's events of a class. Those after the one in hand have only their inputs."""
        return self.as_folded(self.campaign.ledger.during(scenario, kind))

    def as_folded(self, events: Iterable[E]) -> list[E]:
        """Events of the ledger as this fold has them so far."""
        return [self._events.get(event.id, event) for event in events]  # type: ignore[misc]

    def decision(self, model: Model, purpose: str, kind: type[D] = Decision) -> D | None:  # type: ignore[assignment]
        """Take the decision that was made for a purpose, or else an undone one. A fold takes each once."""
        for found in sorted(self._unused.get((model.id, purpose), ()), key=lambda made: made.was_undone):
            if isinstance(found, kind):
                return self.take(found)
        return None

    def unused(self, model: Model, purpose: str) -> list[Decision]:
        """The decisions for a purpose that are still to be taken, for a rule that picks among them."""
        return sorted(self._unused.get((model.id, purpose), ()), key=lambda decision: decision.id)

    def take(self, decision: D) -> D:
        self._unused[decision.model, decision.purpose].remove(decision)
        return self.annotate(decision, moment=self.event.moment)

    def annotate(self, decision: D, **fields: Any) -> D:
        """Fill in fields of a decision that has been taken."""
        self._events[decision.id] = annotated = decision.model_copy(update=fields)
        return annotated

    def ask(self, model: Model, purpose: str, options: Iterable[str] = ()) -> None:
        """Leave a question on a model's sheet. Its decision, whenever it is made, is read from here."""
        question = Question(purpose=purpose, moment=self.event.moment, options=tuple(options))
        if asked := self.campaign.get(Model, model.id):
            self.put(asked.but(questions=(*asked.questions, question)))

    def choose(self, model: Model, purpose: str, options: Sequence[str]) -> str | None:
        """The option that a model's player chose, or the only one. With neither, the player is asked."""
        for made in self._unused.get((model.id, purpose), ()):
            if made.pick in options:
                return self.take(made).pick
        if len(options) > 1:
            self.ask(model, purpose, options)
        return options[0] if len(options) == 1 else None

    @contextmanager
    def roller(
        self, model: Model, purpose: str, *, on_any_table: bool = False, each_game: str = ""
    ) -> Iterator[Roller]:
        """Roll with the dice that a model has had for this purpose. Any more that are needed are kept.

        A kept die serves only for the table that it was rolled on, unless it may be read `on_any_table`.
        `each_game` names a roll that any game can call for. Undone dice for it serve any game that they have
        served, or that comes after as many finished ones, so that another report gives no other dice.
        """
        source, places = self.dice(self.event, model), set()
        if each_game and all(map(self._is_spare, self.unused(model, purpose))):
            finished = count_finished(self.campaign.all(Scenario), self.event.moment)
            places = {purpose, f"{each_game} after {finished}"}
        kept = self._take_spare(model, places) if places else self.decision(model, purpose)
        if kept and (each_game or kept.was_undone):  # Undone dice that serve again stand as any others do.
            served = tuple(sorted({*kept.places, kept.purpose, *places})) if places else kept.places
            kept = self.annotate(kept, purpose=purpose, places=served, was_undone=False)
        # Dice that an undo left unused give way to those that the model's player now enters.
        gives_way = kept and source.waiting and self.campaign.ledger.by_id[kept.id].moment == UNUSED
        old = kept.rolls if kept and not gives_way else ()
        dice = KeptDice(old, source, on_any_table=on_any_table)
        roller = Roller(dice)
        yield roller
        if new := dice.kept[len(old) :]:
            kept = kept or Decision(
                id=self._new_id(), moment=self.event.moment, entry=self.entry, model=model.id, purpose=purpose
            )
            self._events[kept.id] = kept.but(rolls=dice.kept, places=kept.places or sorted(places))
        rolls = [roll for _, roll in new]
        self._throws.append(
            Throw(self.event.id, model.id, model.name, purpose, roller.steps, rolls, frozenset(roller.kinds))
        )

    def _is_spare(self, kept: Decision) -> bool:
        return kept.was_undone and self.campaign.ledger.by_id[kept.id].moment == UNUSED

    def _take_spare(self, model: Model, places: set[str]) -> Decision | None:
        """Take the oldest undone dice that have served in any of these places."""
        own = (kept for group in self._unused.values() for kept in group if kept.model == model.id)
        spares = [kept for kept in own if self._is_spare(kept) and places & {kept.purpose, *kept.places}]
        return self.take(min(spares, key=lambda kept: kept.id)) if spares else None

    def _new_id(self) -> int:
        self.campaign = replace(self.campaign, next_id=self.campaign.next_id + 1)
        return self.campaign.next_id - 1

    def run(self, rules: Mapping[type[Event], Rule], booked: Campaign, since: int) -> Booking:
        """Fold the ledger from a moment on. `booked` is the campaign as the last fold left it."""
        old, events = booked.ledger.since(since), self.campaign.ledger.since(since)
        self._wind_back(old)
        self._events = {event.id: event.without_derived() for event in events}
        for event in self._events.values():
            if isinstance(event, Decision):
                self._unused[event.model, event.purpose].append(event)
        for event in events:
            if rule := rules.get(type(event)):
                self._apply(rule, self._events[event.id])
        return self._conclude(booked, old)

    def _wind_back(self, events: Sequence[Event]) -> None:
        sheets: dict[int, dict[str, Any] | None] = {}
        for event in reversed(events):
            for key, fields in event.was.items():
                sheets[key] = None if fields is None else (sheets.get(key) or {}) | fields
        for key, fields in sheets.items():
            sheet = self.campaign.get(Record, key)
            if fields is None:
                self.campaign = self.campaign.without(sheet) if sheet else self.campaign
            elif "tag" in fields:
                self.campaign = self.campaign.with_record(self.kinds[fields.pop("tag")](**fields))
            elif sheet:
                self.campaign = self.campaign.with_record(sheet.but(**fields))
        self._written.update(sheets)
        for event in events:
            if event.phase is Phase.END and (scenario := self.campaign.get(Scenario, event.scenario)):
                self.put(scenario.without_derived())

    def _apply(self, rule: Rule, event: Event) -> None:
        self.event, self._before = event, {}
        done = rule(self, event)
        was: dict[int, dict[str, Any] | None] = {}
        for key, before in self._before.items():
            after = self.campaign.get(Record, key)
            if before and after:
                if fields := before.fields_unlike(after):
                    was[key] = before.model_dump(mode="json", include=fields)
            elif before or after:
                was[key] = {"tag": before.tag, **before.model_dump(mode="json")} if before else None
        # A long fold leaves most events as they were, and a second copy of each would double its memory.
        done, stored = done.model_copy(update={"was": was}), self.campaign.ledger.by_id[event.id]
        self._events[event.id] = stored if done == stored else done

    def _conclude(self, booked: Campaign, old: Sequence[Event]) -> Booking:
        ledger = self.campaign.ledger
        changed = [event for event in self._events.values() if event != ledger.by_id.get(event.id)]
        pairs: list[tuple[Event | None, Event | None]] = [
            *((booked.ledger.by_id.get(key), event) for key, event in self._events.items()),
            *((event, None) for event in old if event.id not in ledger.by_id),
        ]
        return Booking(
            before=booked,
            after=replace(self.campaign, ledger=ledger.changed(changed)),
            written=[*sorted(self._written), *(event.id for event in changed)],
            events=[(was, now) for was, now in pairs if was != now],
            throws=self._throws,
        )


def earliest_change(
    rules: Mapping[type[Event], Rule],
    first_reader: Callable[[Campaign, Event], int | None],
    booked: Campaign,
    campaign: Campaign,
    changed: Iterable[int],
) -> int | None:
    """The moment from which the ledger has to be folded again, now that some records have changed."""
    moments: list[int | None] = []
    for key in changed:
        old, new = booked.get(Record, key), campaign.get(Record, key)
        for record in (old, new) if old != new else ():
            if isinstance(record, Decision):
                model = booked.get(Model, record.model)
                asked = [q.moment for q in model.questions if q.purpose == record.purpose] if model else []
                moments += [record.moment, *asked]
            elif isinstance(record, Event):
                moments.append(first_reader(booked if record is old else campaign, record))
                if type(record) in rules:
                    moments.append(record.moment)
                elif scenario := campaign.get(Scenario, record.scenario):
                    moments.append(scenario.ended)  # An event with no rule is read when its scenario ends.
            elif isinstance(record, Scenario):
                moments.append(record.ended)
    return min((moment for moment in moments if moment is not None), default=None)
