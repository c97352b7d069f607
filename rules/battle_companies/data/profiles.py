"""The profiles of the models that the armies use: stats, points, wargear and options."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from rules.battle_companies.data.gains import Effect, Key, Keyed, Name
from rules.frozen import Frozen
from rules.names import slug

_HEADER = "[[profiles]]\n"


def _make_key(value: Any) -> Any:
    return slug(value) if isinstance(value, str) else value


# A key, which a file may also write as a name: "Orc bow" is read as "orc-bow".
Reference = Annotated[Key, BeforeValidator(_make_key)]
Points = Annotated[int, Field(ge=0, le=999)]
Influence = Annotated[int, Field(ge=0, le=99)]
# Whose list of names a model's name is drawn from.
People = Literal[
    "gondor",
    "rohan",
    "arnor",
    "dale",
    "hobbit",
    "elf",
    "dwarf",
    "orc",
    "uruk-hai",
    "goblin",
    "dunland",
    "harad",
    "easterling",
    "khand",
    "corsair",
    "black-numenorean",
    "ruffian",
    "dead",
    "beast",
]


class Stats(Frozen):
    """A printed line. Defence includes the profile's own wargear, and a rider's Move is its Move on foot."""

    move: int = Field(ge=1, le=24)
    fight: int = Field(ge=1, le=10)
    shoot: int = Field(ge=1, le=6)
    strength: int = Field(ge=1, le=10)
    defence: int = Field(ge=1, le=10)
    attacks: int = Field(ge=1, le=10)
    wounds: int = Field(ge=1, le=99)
    courage: int | None = Field(default=None, ge=1, le=10)  # A Hunting Dog has none of its own.
    might: int = Field(default=0, ge=0, le=9)
    will: int = Field(default=0, ge=0, le=9)
    fate: int = Field(default=0, ge=0, le=9)


class Option(Frozen):
    """Wargear that a profile may take, at its price as a Warrior."""

    wargear: Reference
    points: Points | None = None  # It is absent where no source gives it.
    replaces: tuple[Reference, ...] = ()
    adds: tuple[Reference, ...] = ()  # This comes with it, such as a dagger in place of an axe.
    influence: Influence | None = None  # Only a Wanderer's options have a price apart from the armoury's.


class Profile(Keyed):
    """A model's entry in its army list.

    The keywords leave out Infantry and Cavalry, which depend on whether the model has a mount. A profile
    that is a `hero` is born one: its points already pay for its Might, Will and Fate, and it gains none
    for being chosen as an officer.
    """

    points: Points | None = None  # It is absent where no source gives it.
    stats: Stats
    hero: bool = False
    keywords: tuple[Reference, ...] = ()
    people: People | None = None  # Without one, the model is named as its army's people are.
    wargear: tuple[Reference, ...] = ()
    options: tuple[Option, ...] = Field(default=(), max_length=12)
    one_option: bool = False  # It must take exactly one of its options.
    special_rules: tuple[Name, ...] = ()
    note: Effect = ""

    def find_option(self, wargear: str) -> Option | None:
        return next((option for option in self.options if option.wargear == wargear), None)


@cache
def load_profiles() -> Mapping[str, Profile]:
    """The book's profiles by key. Groups' own armies refer to these keys, so none may ever be removed."""
    return {profile.key: profile for profile, _ in read_profile_entries()}


def read_profile_entries() -> Iterator[tuple[Profile, str]]:
    """Each of the book's profiles with its text, which can stand in an army's file as it is."""
    for file in sorted((files(__package__) / "profiles").iterdir(), key=lambda file: file.name):
        for entry in file.read_text(encoding="utf-8").split(_HEADER)[1:]:
            yield Profile.model_validate(tomllib.loads(entry)), f"{_HEADER}{entry.rstrip()}\n"
