"""The decorators that mark a function as what a verb does, or as an option's autocomplete."""

import importlib
import inspect
import pkgutil
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from rules.play import Action, Suggester

F = TypeVar("F", bound=Callable[..., Any])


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
