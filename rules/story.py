"""What a game tells the shared code of its past, for datacards, the recap, the memorial and the chronicle."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Generic, TypeVar

from rules.campaign import Campaign
from rules.records import Model

M = TypeVar("M", bound=Model)


@dataclass(frozen=True)
class Part:
    """A model's part in one scenario, as it stands after any late report."""

    scenario: int
    sat_out: bool = False
    fate: str = ""  # what became of it, in words that follow its name: "suffered Maimed Leg"
    fatal: bool = False
    gains: tuple[str, ...] = ()  # in words of the same kind: "reached level 3"
    kills: int = 0
    xp: int | None = 0  # None if only the journal knows what it earned and suffered


@dataclass(frozen=True)
class Summary:
    """How a scenario went."""

    text: str  # whole sentences
    at: datetime | None = None  # when it finished


@dataclass(frozen=True)
class Narrator(Generic[M]):
    parts: Callable[[Campaign, M], Sequence[Part]]  # the oldest first
    summarise: Callable[[Campaign, Any], Summary]  # is given one of the game's scenarios
    progress: Callable[[Campaign], Sequence[str]]  # sentences on where an adventure or a season stands
    loose_ends: Callable[[Campaign], Sequence[str]]  # sentences on what the players have still to do
    describe_kills: Callable[[int], str]
