"""What a Hero's advance can give: a better stat, a special rule, a spell, a Heroic Action or gear."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from rules.frozen import Frozen
from rules.names import MAX_NAME, quoted, slug

Stat = Literal[
    "Move", "Fight", "Shoot", "Strength", "Defence", "Attacks", "Wounds", "Courage", "Might", "Will", "Fate"
]


def _check_key(key: str) -> str:
    if not re.fullmatch(r"[^\W_]+(-[^\W_]+)*", key):
        raise ValueError(f"{quoted(key)} isn't a key, which is words joined by hyphens, as in minas-tirith")
    return key


Key = Annotated[str, Field(max_length=MAX_NAME), AfterValidator(_check_key)]
Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME)]
Effect = Annotated[str, Field(max_length=300)]


class Keyed(Frozen):
    """Something with a printed name, and a key that stays the same when the name is corrected."""

    name: Name
    key: Key  # A file may leave it out, and it is then made from the name.

    @model_validator(mode="before")
    @classmethod
    def fill_key(cls, fields: Any) -> Any:
        if isinstance(fields, dict) and "key" not in fields and isinstance(fields.get("name"), str):
            return {**fields, "key": slug(fields["name"])}
        return fields


class StatGain(Frozen):
    """One step better in a stat. Shoot is a roll to beat, so it goes down, and its cap is the lowest."""

    kind: Literal["stat"] = "stat"
    stat: Stat
    cap: int | None = Field(default=None, ge=1, le=20)
    once: bool = False

    def improve(self, value: int) -> int:
        return value - 1 if self.stat == "Shoot" else value + 1

    def allows(self, value: int, earlier_increases: int) -> bool:
        """Whether a Hero with this value, who has improved the stat so many times before, may take it."""
        if self.once and earlier_increases:
            return False
        if self.cap is None:
            return True
        return value > self.cap if self.stat == "Shoot" else value < self.cap


class Ability(Keyed):
    """What the book calls a special rule, which a Hero may swap for its army's Hero upgrade.

    A Hero has each key once. If it is `rated`, it adds 5 to the rating, however often it improves.
    """

    effect: Effect = ""
    rated: bool = True

    @property
    def levels(self) -> int:
        """How many times a Hero can take it."""
        return 1


class RuleGain(Ability):
    kind: Literal["rule"] = "rule"
    improves_to: tuple[Effect, ...] = ()  # The effect after the second time that it is taken, and so on.
    influence_after_game: int = Field(default=0, ge=0, le=10)  # Paid if the Hero took part.
    may_buy: tuple[Key, ...] = ()  # Armoury items that it opens to a Hero who couldn't otherwise have them.

    @property
    def levels(self) -> int:
        return 1 + len(self.improves_to)


class SpellGain(Ability):
    """A Magical Power. `casting` is the roll that it needs when first learnt, and after each improvement."""

    kind: Literal["spell"] = "spell"
    casting: tuple[Annotated[int, Field(ge=1, le=6)], ...] = Field(min_length=1)

    @model_validator(mode="after")
    def check_casting(self) -> Self:
        if list(self.casting) != sorted(set(self.casting), reverse=True):
            raise ValueError("each casting value must be lower than the one before it")
        return self

    @property
    def levels(self) -> int:
        return len(self.casting)


class HeroicActionGain(Ability):
    kind: Literal["heroic-action"] = "heroic-action"


class GearGain(Keyed):
    """Free gear, once, whatever the Hero could buy. Its key is the slug of its name in the armoury.

    If it is `rated`, it adds the armoury's points. Gear that the armoury lacks has an `effect` of its own.
    """

    kind: Literal["gear"] = "gear"
    effect: Effect = ""
    rated: bool = True


Gain = Annotated[StatGain | RuleGain | SpellGain | HeroicActionGain | GearGain, Field(discriminator="kind")]


class HeroUpgrade(RuleGain):
    """An army's own special rule, which a Hero may take in place of one rolled on its path."""

    only_for: tuple[Key, ...] = ()  # The Hero needs one of these keywords, such as "warg", if any are given.
