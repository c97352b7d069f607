"""What a game gives the shared code, which never asks which game it is running."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from types import ModuleType
from typing import TYPE_CHECKING, Any, TypeVar

from pydantic import ConfigDict, validate_call

from rules.campaign import Campaign
from rules.journal import Query
from rules.records import Model, Record
from rules.tables import Table

if TYPE_CHECKING:
    from rules.fields import Field
    from rules.play import Play

F = TypeVar("F", bound=Callable[..., Any])
Options = Mapping[str, Any]
Suggester = Callable[["Play", Options], Iterable[str]]


@dataclass(frozen=True)
class Action:
    verb: str
    rule: Callable[..., None]
    looks: bool = False  # it changes nothing: no transaction, no journal entry, shown in place
    private: bool = False  # for one that looks: only the caller sees it
    starts: bool = False  # where no campaign fits, it starts one, or switches one that never had a model
    founds: bool = False  # it is always for a new campaign
    anywhere: bool = False  # where no one campaign fits, it does without
    undoable: bool = True
    lengthy: bool = False  # it may take a second, and needs no dice or history: it runs in a thread
    fits: Callable[[Game, Options], bool] | None = None  # where an option's value tells the game
    reads: Callable[[Play, Options], Query | None] | None = None  # fetched into `play.history` first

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


def action(verb: str, **traits: Any) -> Callable[[F], F]:
    """Mark `def rule(play, *, option, ...) -> None` as what a verb does. See `Action` for the traits."""

    def mark(rule: F) -> F:
        rule.__dict__.setdefault("actions", []).append(Action(verb, rule, **traits))
        return rule

    return mark


def suggests(topic: str) -> Callable[[F], F]:
    """Mark `def values(play, options) -> Iterable[str]` as the source of an option's autocomplete."""

    def mark(values: F) -> F:
        values.__dict__["topic"] = topic
        return values

    return mark


@dataclass(frozen=True)
class HouseRule:
    key: str
    values: Mapping[str, str]  # each setting and what it means, the default first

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
class Game:
    key: str
    title: str
    kinds: tuple[str, ...]
    model: type[Model]
    records: tuple[type[Record], ...]  # its other kinds of record
    fields: tuple[Field, ...]
    tables: Mapping[str, Table]
    house_rules: tuple[HouseRule, ...]
    modules: tuple[ModuleType, ...]  # where its actions and suggesters are; later ones win
    datacard: Callable[[Play, Any], None]
    roster: Callable[[Play], None]  # says the lines of the living
    overview: Callable[[Play], None]  # says its part of /campaign show
    prospects: Callable[[Play, Any, int], Prospects]  # for a model and a modifier
    # Completes a new model, given the other fields as typed, before those are written.
    enlist: Callable[[Play, Any, Mapping[str, str]], Model] = lambda play, model, typed: model
    # Told of each model that is added, edited or removed by hand, as it was and is, to keep the rest in step.
    edited: Callable[[Play, Any, Any], None] = lambda play, before, after: None
    # The game's own options of /campaign settings. Each is given its text, saves the change and says so.
    settings: Mapping[str, Callable[[Play, str], None]] = field(default_factory=dict)
    # Words whatever is impossible about a campaign. Undo and import refuse to make such a one.
    faults: Callable[[Campaign], Iterable[str]] = lambda campaign: ()
    # What homebrew may be: the keys of built-in tables that it can stand in for, and the kinds on offer.
    stand_ins: tuple[str, ...] = ()
    table_kinds: tuple[str, ...] = ()
    # Rows that stand for another result just now, by their keys.
    aliases: Callable[[Campaign], Mapping[str, str]] = field(default=lambda campaign: {})

    @cached_property
    def _marked(self) -> list[Any]:
        return [
            thing
            for module in self.modules
            for thing in vars(module).values()
            if inspect.isfunction(thing) and thing.__module__ == module.__name__
        ]

    @cached_property
    def actions(self) -> Mapping[str, Action]:
        return {found.verb: found for rule in self._marked for found in getattr(rule, "actions", ())}

    @cached_property
    def suggesters(self) -> Mapping[str, Suggester]:
        return {values.topic: values for values in self._marked if hasattr(values, "topic")}
