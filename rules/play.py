"""An action in progress, and the game whose rules it runs. They refer to each other, so they share a file."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import KW_ONLY, dataclass, field, replace
from datetime import datetime
from enum import Enum, auto
from fractions import Fraction
from functools import cached_property
from typing import Any, Generic, Literal, TypeVar

from pydantic import ConfigDict, ValidationError, validate_call

from rules.campaign import Campaign
from rules.card_draft import CardDraft
from rules.content import ContentKind
from rules.controls import Call, Control, Offer
from rules.dice import Dice, EnteredDice, without_entered
from rules.differences import describe_booking, describe_change
from rules.edits import apply_edit
from rules.fold import Book, Booking, DiceSource, Rule, Throw, earliest_change
from rules.journal import Change, Entry, History, Query, change_between
from rules.ledger import LEDGER_RECORDS, Decision, Edit, Event
from rules.names import slug
from rules.parsing import explain_bad_option, plain_number
from rules.records import SHARED_RECORDS, Model, Question, Record, Ref, Scenario
from rules.refusal import FormNeeded, Refusal
from rules.report import Foot, Roll, Step, fact, note
from rules.story import Narrator
from rules.tables import Table

R = TypeVar("R", bound=Record)
M = TypeVar("M", bound=Model)
E = TypeVar("E", bound=Event)

Options = Mapping[str, Any]
Suggester = Callable[["Play", Options], Iterable[str]]


class Origin(Enum):
    """How a change to the roster came about. A person can be asked questions, and a file can't."""

    ADD = auto()  # typed in /roster add
    EDIT = auto()  # typed in /roster edit
    REMOVAL = auto()
    IMPORT = auto()  # a row of a spreadsheet
    SUCCESSION = auto()  # a new model in the place of a slain one
    RECRUITMENT = auto()
    PROMOTION = auto()


@dataclass(frozen=True)
class Field(Generic[M]):
    """One thing about a model that can be typed, exported and imported as text."""

    key: str  # the option's name, and the column's
    label: str
    read: Callable[[Campaign, M], str]
    write: Callable[[Play, M, str, Origin], M]  # returns the changed model, and doesn't save it
    values: Callable[[Campaign, M], Iterable[str]] = lambda campaign, model: ()  # for autocomplete
    derived: bool = False  # It is worked out from the others, so an import skips its column in an export.
    names_a_model: bool = False  # An import writes it last, since that model may be in a later row.


@dataclass(frozen=True)
class Action:
    """What a verb does in one game. `rules.actions.action` explains each trait."""

    verb: str
    rule: Callable[..., None]
    _: KW_ONLY
    read_only: bool
    private: bool
    may_start_campaign: bool
    new_campaign: bool
    campaign_optional: bool
    undoable: bool
    slow: bool
    heavy_if: Callable[[Play, Options], bool] | None
    applies_to: Callable[[Game[Any], Options], bool] | None
    history_query: Callable[[Play, Options], Query | None] | None

    @cached_property
    def checked(self) -> Callable[..., None]:
        """The rule, with its options validated against its signature: a form's answers arrive as text."""
        return validate_call(config=ConfigDict(arbitrary_types_allowed=True))(self.rule)

    @cached_property
    def _parameters(self) -> frozenset[str] | None:
        parameters = inspect.signature(self.rule).parameters.values()
        if any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters):
            return None
        return frozenset(parameter.name for parameter in parameters) | {"dice", "secret"}

    def unknown(self, options: Options) -> list[str]:
        """The options that this action doesn't take."""
        return [] if self._parameters is None else [key for key in options if key not in self._parameters]


@dataclass(frozen=True)
class HouseRule:
    key: str
    values: Mapping[str, str]  # each setting and what it means, the default first
    # A rule that changes how older campaigns play leaves them its default, and starts new ones on this.
    for_new_campaigns: str | None = None

    @property
    def default(self) -> str:
        return next(iter(self.values))


@dataclass(frozen=True)
class Prospects:
    """What an injury roll would do to a model."""

    test: str
    chances: Mapping[str, Fraction]
    assumed: str = ""
    healed: Sequence[str] = ()  # conditions that are assumed to be gone


@dataclass(frozen=True)
class Matchup:
    """An attack whose odds are asked for, as it was typed."""

    name: Ref
    target: str
    roll: Literal["shoot", "fight"] | None
    weapon: str | None
    cover: bool
    modifier: int


@dataclass(frozen=True)
class Wording:
    """A question as its player is asked it."""

    topic: str
    question: str
    answers: Mapping[str, Call]  # by the label of the button


@dataclass(frozen=True)
class Matter:
    """Something that a player has to settle, as Settle puts it to them."""

    question: str
    controls: Sequence[Control]


@dataclass(frozen=True)
class Game(Generic[M]):
    """A rule set, as the shared code sees it. `M` is the class of its models."""

    key: str
    title: str
    kinds: tuple[str, ...]  # of model, such as Hero and Warrior
    model: type[M]
    records: tuple[type[Record], ...]  # its other kinds of record
    fields: tuple[Field[M], ...]
    tables: Mapping[str, Table]
    house_rules: tuple[HouseRule, ...]
    actions: Mapping[str, Action]  # by verb
    suggesters: Mapping[str, Suggester]  # by autocomplete topic
    # These three write the game's own lines of a datacard, of /roster show and of /campaign show.
    datacard: Callable[[Play, M], None]
    roster: Callable[[Play], None]
    overview: Callable[[Play], None]
    # Works out what an injury roll with some modifier would do to a model.
    prospects: Callable[[Play, M, int], Prospects]
    narrator: Narrator[M]
    # The fold's rule for each kind of event. An event with no rule is only read, when its scenario ends.
    rules: Mapping[type[Event], Rule] = field(default_factory=lambda: {Edit: apply_edit})
    # Where the rules for earlier events read an event, the moment of the first of those.
    first_reader: Callable[[Campaign, Event], int | None] = lambda campaign, event: None
    # Says on the card what a fold has changed in the game's own events, and the dice that it rolled for them.
    tell: Callable[[Play, Booking], None] = lambda play, booking: None
    # Words a question that the fold has left on a model's sheet, or gives None if no choice puts it.
    word: Callable[[Play, M, Question], Wording | None] = lambda play, model, question: None
    # Files an event that is redone outside any scenario under one that has since been finished off the books.
    adopt: Callable[[Play, Event], None] = lambda play, event: None
    # Writes the whole card of /odds for an attack: in a worker process if that may be costly.
    attack_odds: Callable[[Play, Matchup], None] = lambda play, matchup: None
    has_costly_attacks: Callable[[Campaign], bool] = lambda campaign: True
    # The players whom a change to a scenario concerns. It is given the scenario as it was and as it is.
    affected: Callable[[Campaign, Any, Any], Iterable[int | None]] = lambda campaign, old, new: ()
    # Refuses an undo that would decide something for another player. A redo is given as its entry reversed.
    require_right_to_undo: Callable[[Play, Entry], None] = lambda play, entry: None
    # Gives a running scenario's status line and controls, the same for every reader. It changes nothing.
    foot: Callable[[Play, Any], Foot | None] = lambda play, scenario: None
    # Gives what is behind the More of a card with that foot. It is asked only when More is pressed.
    behind_foot: Callable[[Play, Any], Iterable[Step | Control]] = lambda play, scenario: ()
    # Whether the caller plays in an open scenario. Their cards that are about no other then have its foot.
    is_playing: Callable[[Play, Any], bool] = lambda play, scenario: True
    # What a player has to settle beside their stored choices. With None, what is anyone's to settle.
    unsettled: Callable[[Play, int | None], Iterable[Matter]] = lambda play, player: ()
    # The three lines with which /help says what to do before a game, during it and after it.
    first_steps: tuple[Step, ...] = ()
    # Completes a new model before its other fields, which it is given as typed, are written.
    enlist: Callable[[Play, M, Mapping[str, str], Origin], M] = lambda play, model, typed, origin: model
    # Keeps the other records in step with a model that was added, edited or removed. It is given the model
    # as it was and as it is, and None for the side on which it doesn't exist.
    edited: Callable[[Play, M | None, M | None, Origin], None] = lambda play, before, after, origin: None
    # Whether a spreadsheet's cell names a profile: the book's, or the campaign's own if it is given.
    names_profile: Callable[[Campaign | None, str], bool] = lambda campaign, text: False
    # Fills in what a row of a player's own spreadsheet leaves to the book. It is given the row's text by
    # field, and the model that the row updates, if any.
    complete_row: Callable[[Play, dict[str, str], M | None], dict[str, str]] = lambda play, cells, known: (
        cells
    )
    # Runs after any action but a look, an undo or a redo. It is given the campaign as it was before.
    follow_up: Callable[[Play, Campaign], None] = lambda play, before: None
    # For each kind of record that has a live card, the function that writes it. It changes nothing.
    live_cards: Mapping[type[Record], Callable[[Play, Any], None]] = field(default_factory=dict)
    # The game's own options of /campaign settings. Each is given its text, saves the change and says so.
    settings: Mapping[str, Callable[[Play, str], None]] = field(default_factory=dict)
    # Describes whatever is impossible about a campaign. Undo and import refuse to make such a campaign.
    violations: Callable[[Campaign], Iterable[str]] = lambda campaign: ()
    # The keys of the built-in tables that homebrew can stand in for, and the other uses that it can have.
    stand_ins: tuple[str, ...] = ()
    table_kinds: tuple[str, ...] = ()
    # Its content that is more than a table, such as armies. A group can import its own of each kind, and
    # `records` must then have `OwnContent`.
    content: tuple[ContentKind[Any], ...] = ()
    # Tables of figures that nobody rolls on, such as weapons': what reads each, by the pattern of its header.
    figure_tables: Mapping[re.Pattern[str], Callable[[Play, str], None]] = field(default_factory=dict)
    # Keeps the other records in step with content that was imported or removed.
    content_changed: Callable[[Play], None] = lambda play: None
    # Rows that stand for another result just now, by their keys, such as a loot table's scenario item.
    aliases: Callable[[Campaign], Mapping[str, str]] = field(default=lambda campaign: {})

    @property
    def record_kinds(self) -> tuple[type[Record], ...]:
        """Every class of record that one of its campaigns can hold."""
        return (*SHARED_RECORDS, *LEDGER_RECORDS, self.model, *self.records)

    @cached_property
    def kinds_by_tag(self) -> Mapping[str, type[Record]]:
        return {kind.tag: kind for kind in self.record_kinds}

    @property
    def starting_house_rules(self) -> dict[str, str]:
        return {rule.key: rule.for_new_campaigns for rule in self.house_rules if rule.for_new_campaigns}

    @cached_property
    def field_keys(self) -> Mapping[str, str]:
        """Each field's key, by the slug of that key and of its label."""
        return {slug(name): each.key for each in self.fields for name in (each.label, each.key)}


@dataclass(frozen=True)
class Actor:
    id: int
    name: str
    roles: frozenset[int] = frozenset()
    manages_server: bool = False
    mentions: tuple[tuple[int, str], ...] = ()  # the id and name of each user that their command names


class Play(CardDraft):
    """A scratch pad that lives for one call. If a rule refuses, it is thrown away and nothing has changed."""

    def __init__(
        self,
        games: Mapping[str, Game[Any]],
        campaign: Campaign,
        call: Call,
        actor: Actor,
        dice: Dice,
        now: datetime,
        history: History | None = None,
    ) -> None:
        super().__init__(dice)
        self.games, self.campaign, self.call, self.actor, self.now = games, campaign, call, actor, now
        self.history = history or History()
        self.number = campaign.entries + 1  # of the journal entry that this will be
        self.subjects: set[int] = set()
        self.settlers: dict[int | None, None] = {}  # in order, the players whom the card offers Settle
        self.undoes: int | None = None
        self.revises_news = False  # as for its entry
        self.entered: EnteredDice | None = None  # those of the latest call that had any
        self.tallied = True  # False where its dice are in the campaign's tally already
        self.rolled_before: list[Roll] = []  # or just those that are
        self.throws: list[Throw] = []  # of all its folds
        self.has_consequences = False  # A fold has changed a sheet, which a mere count wouldn't show.
        self.confided: Call | None = None
        self.sealed = False  # True while a secret call is tried out on a copy of the campaign
        self._original = campaign
        self._touched: dict[int, bool] = {}  # a record's id, to whether all its changes were incidental
        self._incidental = False
        self._booked = campaign  # as the last fold left it
        self._unbooked: set[int] = set()  # the records that have changed since
        self._edited: dict[int, Record | None] = {}  # the sheets as they were before the edit in hand

    @property
    def games_own_first(self) -> list[Game[Any]]:
        """Every game, in the order for a list that players read."""
        return sorted(self.games.values(), key=lambda game: game is not self.game)

    @property
    def game(self) -> Game[Any]:
        return self.games[self.campaign.settings.game]

    def run(self, call: Call) -> None:
        """Carry out a call with its own entered dice, and then any that it is followed by."""
        if call.options.get("secret") and not self.sealed:
            self.call = call
            self.game.actions["seal"].rule(self)
            return
        self.kinds.add(call.verb.partition(" ")[0])
        found = self.game.actions.get(call.verb)
        if found is None:
            raise Refusal(f"/{call.verb} isn't part of {self.game.title}.")
        if unknown := found.unknown(call.options):
            raise Refusal(f"{self.game.title} has no use for the option {unknown[0]}. Leave it out.")
        options = dict(call.options)
        options.pop("secret", None)
        outer, typed = (self.call, self.dice), options.pop("dice", None)
        self.call = call
        if typed:
            self.dice = self.entered = EnteredDice(str(typed), self.dice)
        self._call_rule(found, options)
        self.book()
        if typed and isinstance(self.dice, EnteredDice):
            self.dice.check_all_used()
            self.aside(*map(note, self.dice.remarks))
        self.call, self.dice = outer
        if call.then:
            self.aside(note(f"{self.report.title}."))
            self.controls.clear()
            self.report = self.report.but(is_count=False, live=None, more=(), picture=None, portrait="")
            self._carry_on(call.but(then=None), call.then)

    def _call_rule(self, found: Action, options: dict[str, Any]) -> None:
        try:
            found.checked(self, **options)
        except ValidationError as error:
            if error.title != found.rule.__qualname__:  # the fault is in a record that the rule made
                raise
            fault = error.errors()[0]
            # A form's boxes hold text, and people type a number there with its unit.
            number = plain_number(fault["input"]) if fault["type"] == "int_parsing" else None
            if number is None or len(fault["loc"]) > 1:
                raise Refusal(explain_bad_option(fault)) from None
            self._call_rule(found, options | {str(fault["loc"][0]): number})

    def _carry_on(self, done: Call, following: Call) -> None:
        try:
            self.run(following)
        except Refusal as refusal:
            # What was done is thrown away with the rest, so a button that tries again must do it again.
            refusal.controls = tuple(
                offer.but(call=done.before(offer.call))
                if isinstance(offer, Offer) and offer.call.last.verb == following.last.verb
                else offer
                for offer in refusal.controls
            )
            if isinstance(refusal, FormNeeded):
                earlier = refusal.form.after
                refusal.form = refusal.form.but(after=done.before(earlier) if earlier else done)
            raise

    # What the card says that depends on the caller or the campaign

    def summon(self, *players: int | None) -> None:
        """Ping the players who have to act on this result. `rules/pings.py` adds those whom it affects."""
        if others := [player for player in players if player not in (None, self.actor.id)]:
            self.report = self.report.but(summons=list(dict.fromkeys([*self.report.summons, *others])))

    def confide(self, look: Call) -> None:
        """Post nothing, and show the caller alone what a private, read-only call says after this action.

        The log still has the action's own report, so that must hold nothing secret.
        """
        self.confided = look
        self.controls.insert(0, Offer(label="Peek", call=look, repeatable=True))

    def house_rule(self, rule: HouseRule) -> str:
        return self.campaign.settings.house_rules.get(rule.key, rule.default)

    def cite(self, rule: HouseRule) -> None:
        """Say that a house rule changed this result."""
        value = self.house_rule(rule)
        line = fact("House rule", f"{rule.key}: {value}. {rule.values[value]}")
        if line not in self.steps:
            self.say(line)

    # What changes

    def new_id(self) -> int:
        self.campaign = replace(self.campaign, next_id=self.campaign.next_id + 1)
        return self.campaign.next_id - 1

    def put(self, record: R, *, quietly: bool = False) -> R:
        """Save a new or changed record. What changed on its sheet goes on the card, unless `quietly`."""
        before = self.campaign.get(Record, record.id)
        self._touch(record)
        self.campaign = self.campaign.with_record(record)
        if before and not quietly:
            self.say(*describe_change(before, record))
        return record

    def remove(self, record: Record) -> None:
        self._touch(record)
        self.campaign = self.campaign.without(record)

    @property
    def clock(self) -> int:
        """The present moment in the ledger. No event that is recorded from now on is earlier."""
        self.close_edit()
        return self.campaign.next_id

    def tick(self) -> int:
        """A new moment in the ledger, after all that has been done so far."""
        self.close_edit()
        return self.new_id()

    def record(self, kind: type[E], scenario: Scenario | None = None, /, **fields: Any) -> E:
        """Add an event to the ledger: as the newest or, for a scenario that is over, in its place there."""
        key = self.tick()
        self.about(scenario)
        moment = scenario.ended if scenario and scenario.ended is not None else key
        return self.put(
            kind(id=key, moment=moment, entry=self.number, scenario=scenario and scenario.id, **fields)
        )

    def decide(
        self, model: Model, purpose: str, kind: type[Decision] = Decision, /, **fields: Any
    ) -> Decision:
        """Keep a model's dice or choice for a purpose. The fold reads it wherever that purpose comes up."""
        self.about(model)
        return self.put(kind(id=self.tick(), entry=self.number, model=model.id, purpose=purpose, **fields))

    def close_edit(self, *also_needed: Model) -> None:
        """Record what has been written onto sheets so far as one edit, which is dormant or not as a whole.

        It needs alive the models that it changed and that the action is about, and those `also_needed`.
        """
        if not self._edited:
            return
        edited, self._edited = self._edited, {}
        sides = ((old, self.campaign.get(Record, key)) for key, old in edited.items())
        found = (
            change_between(old.as_edited_from(new) if old and new else old, new, incidental=False)
            for old, new in sides
        )
        if changes := tuple(filter(None, found)):
            named = [old for key, old in edited.items() if key in self.subjects and isinstance(old, Model)]
            needs = sorted({model.id for model in (*named, *also_needed) if model.status != "dead"})
            self.record(Edit, verb=self.call.verb, changes=changes, needs=needs)

    def book(self, dice: DiceSource | None = None, *, quietly: bool = False) -> Booking:
        """Fold the ledger from its earliest change, and say what that does to the sheets, unless `quietly`.

        It runs after every call, so an action calls it only to go on from the result or to word it itself.
        Rolls that the fold needs and lacks are the bot's, unless `dice` gives others.
        """
        self.close_edit()
        shown, rules = self.campaign, self.game.rules
        unbooked, self._unbooked = self._unbooked, set()
        since = earliest_change(rules, self.game.first_reader, self._booked, shown, unbooked)
        if since is None:
            booking = Booking(self._booked, shown)
        else:
            source = dice or (lambda event, model: without_entered(self.dice))
            book = Book(
                _with_sheets_of(self._booked, shown, unbooked), self.game.kinds_by_tag, source, self.number
            )
            booking = book.run(rules, self._booked, since)
        self.campaign = self._booked = booking.after
        for key in booking.written:
            self._touched.setdefault(key, self._incidental)
        self.throws += booking.throws
        self.kinds.update(kind for throw in booking.throws if throw.new for kind in throw.kinds)
        if since is not None and not quietly:
            self.game.tell(self, booking)
            lines = list(describe_booking(shown, booking))
            self.say(*lines)
            self.has_consequences |= bool(lines)
        return booking

    def about(self, *records: Record | None) -> None:
        """Note records that this action concerns or relies on, for the log's filters and for undo."""
        self.subjects.update(record.id for record in records if record)

    @contextmanager
    def incidentally(self) -> Iterator[None]:
        """Mark changes as made on the way. Undo keeps those that later actions have come to rely on."""
        self.close_edit()
        outer, self._incidental = self._incidental, True
        try:
            yield
            self.close_edit()
        finally:
            self._incidental = outer

    def fix_game(self) -> None:
        """Stop the campaign from switching game by itself, now that it has something to lose."""
        if not self.campaign.settings.game_fixed:
            with self.incidentally():
                self.put(self.campaign.settings.but(game_fixed=True))

    def changes(self) -> tuple[Change, ...]:
        found = (
            change_between(self._original.get(Record, key), self.campaign.get(Record, key), incidental=aside)
            for key, aside in self._touched.items()
        )
        return tuple(change for change in found if change)

    @property
    def written(self) -> tuple[int, ...]:
        """The ids of the records to save, among them those in which only derived fields have changed."""
        get, was = self.campaign.get, self._original.get
        return tuple(key for key in self._touched if get(Record, key) != was(Record, key))

    def _touch(self, record: Record) -> None:
        if record.on_ledger:
            self._edited.setdefault(record.id, self.campaign.get(Record, record.id))
        self._unbooked.add(record.id)
        self._touched[record.id] = self._incidental and self._touched.get(record.id, True)


def _with_sheets_of(booked: Campaign, campaign: Campaign, keys: Iterable[int]) -> Campaign:
    """A campaign without what was written straight onto its sheets, since the fold writes the edits."""
    for key in keys:
        old, new = booked.get(Record, key), campaign.get(Record, key)
        if old and old.on_ledger:
            campaign = campaign.with_record(old)
        elif new and new.on_ledger:
            campaign = campaign.without(new)
    return campaign
