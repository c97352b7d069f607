"""A Hero or a Warrior: the uninjured profile that is stored, and the stats derived from it."""

from collections.abc import Sequence
from typing import Literal

from rules.battle_companies.scenario.outing import Outing
from rules.frozen import Frozen
from rules.records import Model, Sheet
from rules.refusal import Refusal

# Each stat's highest value. These only keep typing mistakes out.
STATS = {
    "Move": 24,
    "Fight": 10,
    "Shoot": 6,
    "Strength": 10,
    "Defence": 10,
    "Attacks": 10,
    "Wounds": 99,
    "Courage": 10,
    "Might": 9,
    "Will": 9,
    "Fate": 9,
}
HEROIC = ("Might", "Will", "Fate")


class Owed(Frozen):
    """A progression roll that is yet to be made, or its result, which the player is yet to record."""

    kind: Literal["roll", "promotion", "advance"]
    result: str = ""  # of an advance: the total, or the row of the Hero's path

    @property
    def label(self) -> str:
        name = "Progression roll" if self.kind == "roll" else self.kind.title()
        return f"{name}: {self.result}" if self.result else name


class Fighter(Model):
    tag = "battle-companies.fighter"

    kind: Literal["hero", "warrior"]
    company: int = 0
    rank: Literal["", "leader", "sergeant"] = ""
    profile: str = ""  # its entry in the army list, such as Ranger of Gondor
    points: int | None = None  # as a Warrior, wargear included
    move: int | None = None
    fight: int | None = None
    shoot: int | None = None
    strength: int | None = None
    defence: int | None = None
    attacks: int | None = None
    wounds: int | None = None
    courage: int | None = None
    might: int = 0
    will: int = 0
    fate: int = 0
    increases: tuple[str, ...] = ()  # the stats above have these in them; the rating needs them listed
    special_rules: tuple[str, ...] = ()
    innate_rules: tuple[str, ...] = ()  # those that its points already pay for
    path: str = ""
    owed: tuple[Owed, ...] = ()
    lost_since: int = 0  # the log's number at the time, while it is lost
    # The results of progression rolls whose XP was taken back, the latest last. They return with it.
    withdrawn: tuple[Owed | Literal["hero", "kept"], ...] = ()
    outing: Outing | None = None  # in a scenario that isn't over
    last_outing: Outing | None = None
    earlier_outings: tuple[Outing, ...] = ()  # the oldest first

    @property
    def is_hero(self) -> bool:
        return self.kind == "hero"

    @property
    def was_hero(self) -> bool:
        """Whether it fought its last scenario as a Hero."""
        return self.is_hero and not (self.last_outing and self.last_outing.made_hero)

    @property
    def past_outings(self) -> tuple[Outing, ...]:
        return (*self.earlier_outings, self.last_outing) if self.last_outing else ()

    @property
    def outings(self) -> tuple[Outing, ...]:
        """Its part in each scenario, the oldest first."""
        return (*self.past_outings, self.outing) if self.outing else self.past_outings

    @property
    def unsettled(self) -> Outing | None:
        """The oldest outing whose injury is still to be rolled or answered."""
        return next((outing for outing in self.outings if outing.unsettled), None)

    def was_hero_in(self, outing: Outing) -> bool:
        """Whether it fought one of its outings as a Hero, and not as the Warrior that it used to be."""
        if outing == self.outing or outing not in self.past_outings:
            return self.is_hero
        since = self.past_outings[self.past_outings.index(outing) :]
        return self.is_hero and not any(each.made_hero for each in since)

    def with_past_outings(self, past: Sequence[Outing]) -> "Fighter":
        return self.but(earlier_outings=past[:-1], last_outing=past[-1] if past else None)

    def with_outings(self, outings: Sequence[Outing]) -> "Fighter":
        """The model with a new version of each of its outings."""
        if self.outing:
            return self.with_past_outings(outings[:-1]).but(outing=outings[-1])
        return self.with_past_outings(outings)

    def with_outing(self, old: Outing, new: Outing) -> "Fighter":
        """The model with a new version of one of its outings."""
        return self.with_outings([new if outing == old else outing for outing in self.outings])

    @property
    def title(self) -> str:
        return (self.rank or self.kind).title()

    def stats(self) -> dict[str, str]:
        """What it plays with. Where a stat wasn't entered, only the modifier is known."""
        return {stat: self._stat(stat) for stat in STATS}

    def _stat(self, stat: str) -> str:
        value: int | None = getattr(self, stat.lower())
        if stat in HEROIC:
            return str(value) if value or self.is_hero else ""
        limp, unit = (self.conditions.count("Leg Wound"), '"') if stat == "Move" else (0, "")
        if value is None:
            shift = self.increases.count(stat) - limp
            return f"{shift:+}{unit}" if shift else ""
        return f"{value}+" if stat == "Shoot" else f"{value - limp}{unit}"

    def sheet(self) -> Sheet:
        return {
            "Kind": self.kind,
            "Rank": self.rank,
            "Profile": self.profile,
            "Points": "" if self.points is None else str(self.points),
            **super().sheet(),
            **self.stats(),
            **{stat: str(getattr(self, stat.lower())) for stat in HEROIC},
            "Special rules": (*self.innate_rules, *self.special_rules),
        }

    def slain(self) -> "Fighter":
        return self.but(status="dead", items=(), rank="", owed=(), lost_since=0)


def require_alive(fighter: Fighter) -> None:
    if fighter.status == "dead":
        raise Refusal(f"{fighter.name} is dead. If that is a mistake, use /undo or /roster edit.")
