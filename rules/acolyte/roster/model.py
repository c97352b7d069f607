"""An Acolyte or a Follower: the uninjured profile that is stored, and the stats derived from it."""

from collections.abc import Sequence
from typing import Literal, Self

from rules.acolyte.book import SCARS
from rules.acolyte.scenario.outing import Award, Outing, Standing
from rules.item import Item
from rules.records import Model, Sheet
from rules.refusal import Refusal

SLOWEST_MOVE = 4
WORST_HIT = 6

_MOVE_LOST = {"Lingering Ailment": 2, "Maimed Leg": 1}
_HIT_LOST = {"Micro-motorics Disruption": 1, "Slow Reaction": 1}
_WOUNDS_LOST = {"Constitutional Flaw": 1}


class Operative(Model):
    tag = "acolyte.operative"

    kind: Literal["acolyte", "follower"]
    dv: int | None = None
    level: int = 0
    apl: int | None = None
    move: int | None = None
    hit: int | None = None
    save: int | None = None
    wounds: int | None = None
    wargear_capacity: int | None = None
    follower_capacity: int | None = None  # only where it isn't what the level gives
    specialism: str = ""
    ploys: tuple[str, ...] = ()
    honours: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()
    owed: tuple[str, ...] = ()
    sat_out: int = 0  # scenarios since it was last deployed
    fresh_scars: tuple[str, ...] = ()  # from the running scenario, so too new for its Recovery test
    replaced: bool = False  # a slain Acolyte whose place has been taken
    succeeds: int | None = None  # the slain Acolyte whose place it took
    promoted_in: int | None = None  # the scenario that it plays to the end as a Follower, though promoted
    # The scenario that it was made too late for, or 0 for a successor whose predecessor fell in none.
    joins_after: int | None = None
    taken_early: tuple[str, ...] = ()  # what it settled for a level that was then taken back
    items_lost: tuple[Item, ...] = ()  # these two went with its death, and return if that is corrected
    owed_lost: tuple[str, ...] = ()
    outing: Outing | None = None  # its latest test
    past_outings: tuple[Outing, ...] = ()
    void_outings: tuple[Outing, ...] = ()  # tests after its death, which count again if that is corrected
    award: Award | None = None  # from the first release; later ones are kept on their scenarios

    @property
    def scars(self) -> list[str]:
        return [name for name in self.conditions if name in SCARS]

    @property
    def outings(self) -> tuple[Outing, ...]:
        return (*self.past_outings, self.outing) if self.outing else self.past_outings

    def with_outings(self, outings: Sequence[Outing]) -> Self:
        return self.but(past_outings=outings[:-1], outing=outings[-1] if outings else None)

    def outing_in(self, scenario: int) -> Outing | None:
        return next((outing for outing in reversed(self.outings) if outing.scenario == scenario), None)

    def standing(self) -> Standing:
        return Standing(**{field: getattr(self, field) for field in Standing.model_fields})

    def played_as(self, standing: Standing, scenario: int | None) -> Standing:
        """Treat an Acolyte as a Follower in the scenario during which it was promoted."""
        if scenario is not None and scenario == self.promoted_in:
            return standing.but(kind="follower")
        return standing

    def stats(self) -> dict[str, str]:
        """Return the stats after scars and injuries. One that wasn't entered gives only its modifier."""
        slower, worse, frailer = (
            sum(losses.get(condition, 0) for condition in self.conditions)
            for losses in (_MOVE_LOST, _HIT_LOST, _WOUNDS_LOST)
        )
        stats = {"APL": str(self.apl or ""), "Move": "", "Hit": "", "Save": "", "Wounds": ""}
        if self.move:
            stats["Move"] = f'{max(self.move - slower, min(self.move, SLOWEST_MOVE))}"'
        elif slower:
            stats["Move"] = f'-{slower}"'
        if self.hit:
            stats["Hit"] = f"{min(self.hit + worse, WORST_HIT)}+"
        elif worse:
            stats["Hit"] = f"worse by {worse}"
        if self.save:
            stats["Save"] = f"{self.save}+"
        if self.wounds:
            stats["Wounds"] = str(max(self.wounds - frailer, 1))
        elif frailer:
            stats["Wounds"] = f"-{frailer}"
        return stats

    def sheet(self) -> Sheet:
        return {
            **super().sheet(),
            "Kind": self.kind,
            "Level": str(self.level),
            **self.stats(),
            "Wargear Capacity": "" if self.wargear_capacity is None else str(self.wargear_capacity),
            "Ploys": self.ploys,
            "Battle Honours": self.honours,
            "Skills": self.skills,
        }


def require_alive(operative: Operative) -> None:
    if operative.status == "dead":
        raise Refusal(f"{operative.name} is slain. If that is a mistake, use /undo or /roster edit.")
