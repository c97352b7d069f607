"""The decorators that mark a function as what a verb does, or as an option's autocomplete."""

import importlib
import inspect
import pkgutil
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from rules.journal import Query
from rules.play import Action, Game, Options, Play, Suggester

F = TypeVar("F", bound=Callable[..., Any])


def action(
    verb: str,
    *,
    read_only: bool = False,
    private: bool = False,
    may_start_campaign: bool = False,
    new_campaign: bool = False,
    campaign_optional: bool = False,
    undoable: bool = True,
    slow: bool = False,
    heavy_if: Callable[[Play, Options], bool] | None = None,
    applies_to: Callable[[Game[Any], Options], bool] | None = None,
    history_query: Callable[[Play, Options], Query | None] | None = None,
) -> Callable[[F], F]:
    """Mark `def rule(play, *, option, ...) -> None` as what a verb does.

    Args:
        read_only: It changes nothing, so it has no journal entry, and its answer shows where it was asked.
        private: Only the caller sees the answer. This is for read-only actions.
        may_start_campaign: Where no campaign fits, it starts one, or switches the game of an unused one.
        new_campaign: It never goes to a campaign in another channel, since it is meant to start one here.
        campaign_optional: Where no one campaign fits, it runs without any.
        undoable: /undo can take it back.
        slow: It may take a second, so it is worked out before its turn to write.
        heavy_if: Tells whether a read-only call may take longer still, and so runs in a worker process.
        applies_to: Tells from the options' values whether the call is meant for a game.
        history_query: Names the journal entries that it needs. They are fetched into `play.history` first.
    """

    def mark(rule: F) -> F:
        marked = Action(
            verb,
            rule,
            read_only=read_only,
            private=private,
            may_start_campaign=may_start_campaign,
            new_campaign=new_campaign,
            campaign_optional=campaign_optional,
            undoable=undoable,
            slow=slow,
            heavy_if=heavy_if,
            applies_to=applies_to,
            history_query=history_query,
        )
        rule.__dict__.setdefault("actions", []).append(marked)
        return rule

    return mark


def suggests(topic: str) -> Callable[[F], F]:
    """Mark `def values(play, options) -> Iterable[str]` as the source of an option's autocomplete."""

    def mark(values: F) -> F:
        values.__dict__["topic"] = topic
        return values

    return mark


def actions_in(package: str) -> dict[str, Action]:
    """Every action in a package's modules, by its verb."""
    return {found.verb: found for rule in _functions_in(package) for found in getattr(rule, "actions", ())}


def suggesters_in(package: str) -> dict[str, Suggester]:
    """Every source of autocomplete in a package's modules, by its topic."""
    return {values.topic: values for values in _functions_in(package) if hasattr(values, "topic")}


def _functions_in(package: str) -> Iterator[Any]:
    for found in pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}."):
        for thing in list(vars(importlib.import_module(found.name)).values()):
            if inspect.isfunction(thing) and thing.__module__ == found.name:
                yield thing
