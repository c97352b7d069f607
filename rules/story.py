"""What a game tells the shared code of its past, for datacards, the recap, the memorial and the chronicle."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Generic, TypeVar

from rules.campaign import Campaign
from rules.journal import Entry
from rules.records import Model

M = TypeVar("M", bound=Model)


@dataclass(frozen=True)
class Part:
    """A model's part in one scenario, or in the time after it. Each event tells a share of it."""

    model: int
    scenario: int | None  # None for something that happened outside any scenario
    sat_out: bool = False
    fate: str = ""  # what became of it, in words that follow its name: "suffered Maimed Leg"
    fatal: bool = False
    gains: tuple[str, ...] = ()  # in words of the same kind: "reached level 3"
    kills: int = 0
    finds: tuple[str, ...] = ()  # the names of what it found there
    gifts: tuple[str, ...] = ()  # and of the items that it was given, or that were bought for it
    xp: int = 0
    unharmed: bool = False  # Its fate leaves no mark, so a short account can do without it.
    side: str = ""  # whom it fought for, in a game where players oppose each other
    foe: str = ""  # in words that follow "against"

    @property
    def has_deeds(self) -> bool:
        """Whether it has anything to tell besides taking part."""
        return bool(self.fate or self.gains or self.finds or self.gifts or self.xp)

    def joined(self, later: "Part") -> "Part":
        fates = [part for part in (self, later) if part.fate]
        return replace(
            self,
            sat_out=self.sat_out or later.sat_out,
            fate=" and ".join(dict.fromkeys(part.fate for part in fates)),
            fatal=self.fatal or later.fatal,
            unharmed=all(part.unharmed for part in fates),
            gains=self.gains + later.gains,
            kills=self.kills + later.kills,
            finds=self.finds + later.finds,
            gifts=self.gifts + later.gifts,
            xp=self.xp + later.xp,
            side=self.side or later.side,
            foe=self.foe or later.foe,
        )


@dataclass(frozen=True)
class Summary:
    """How a scenario went."""

    text: str  # whole sentences
    at: datetime | None = None  # when it finished
    prologue: tuple[str, ...] = ()  # the paragraphs that were read out before it

    def add_date(self, words: str) -> str:
        """The words followed by the day on which it finished, if that is known."""
        return f"{words}, {self.at.day} {self.at:%B %Y}" if self.at else words


@dataclass(frozen=True)
class Narrator(Generic[M]):
    tell: Callable[[Campaign, Any], Iterable[Part]]  # is given each of the game's own events
    # Whether a model's retinue or company is in a scenario, or was
    concerns: Callable[[Any, M], bool]
    summarise: Callable[[Campaign, Any], Summary]  # is given one of the game's scenarios
    # Each scenario's place in an adventure or a season, by its id: "Chapter 2 of Sarum"
    places: Callable[[Campaign], Mapping[int, str]]
    progress: Callable[[Campaign], Sequence[str]]  # sentences on where an adventure or a season stands
    loose_ends: Callable[[Campaign], Sequence[str]]  # sentences on what the players have still to do
    describe_kills: Callable[[int], str]
    senior_kind: str  # the kind of model that the other kind can be promoted to
    # The verbs that happen between scenarios, even if they change a planned one.
    interludes: tuple[str, ...] = ()
    # An entry's title as it would be now, where a late report can change that.
    retitle: Callable[[Campaign, Entry], str | None] = lambda campaign, entry: None


def describe_promotion(kind: str) -> str:
    return f"became {'an' if kind[0] in 'aeiou' else 'a'} {kind.title()}"


def find_end(model: Model, parts: Sequence[Part]) -> Part | None:
    """The part in which a dead model fell. It may have several fatal ones, if an edit brought it back."""
    return next((part for part in reversed(parts) if part.fatal), None) if model.status == "dead" else None
