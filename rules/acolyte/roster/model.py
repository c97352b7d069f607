"""An Acolyte or a Follower: the uninjured profile that is stored, and the stats derived from it."""

from collections.abc import Callable
from typing import Any, Literal, Self

from rules.acolyte.book import SCARS
from rules.frozen import Frozen
from rules.records import Model, Sheet
from rules.refusal import Refusal

SUCCESSOR = "successor"  # the purpose under which a slain Acolyte's heir is kept
SLOWEST_MOVE = 4
WORST_HIT = 6

_MOVE_LOST = {"Lingering Ailment": 2, "Maimed Leg": 1}
_HIT_LOST = {"Micro-motorics Disruption": 1, "Slow Reaction": 1}
_WOUNDS_LOST = {"Constitutional Flaw": 1}


XpShare = Literal["full", "half", "none"]


class Down(Frozen):
    """What became of an operative who went down in a scenario."""

    result: str
    xp_share: XpShare


class Fall(Frozen):
    """The test that slew an operative."""

    scenario: int | None
    moment: int  # in the ledger: when it happened, and when it was reported
    reported: int


class Settled(Frozen):
    """What a player took for something that was owed."""

    owed: str
    gained: str = ""  # empty if it is on the sheet already


class Operative(Model):
    tag = "acolyte.operative"
    references = Model.references | {"promoted_in", "joins_after"}
    # Its questions stay, since a fatal test is read again once it is known which scar had healed.
    hidden_by_death = frozenset({"items", "owed"})

    kind: Literal["acolyte", "follower"]
    dv: int | None = None
    level: int = 0
    apl: int | None = None
    move: int | None = None
    hit: int | None = None
    save: int | None = None
    wounds: int | None = None
    stand_ins: tuple[str, ...] = ()  # which of those five are Kill Team's, and haven't been corrected
    wargear_capacity: int | None = None
    follower_capacity: int | None = None  # only where it isn't what the level gives
    specialism: str = ""
    ploys: tuple[str, ...] = ()
    honours: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()
    owed: tuple[str, ...] = ()
    sat_out: int = 0  # scenarios since it was last deployed
    settled_early: tuple[Settled, ...] = ()  # for levels that were taken back, until they are reached again

    # These three last until the running scenario ends.
    down: Down | None = None
    fresh_scars: tuple[str, ...] = ()  # too new for its Recovery test
    promoted_in: int | None = None  # the scenario that it plays to the end as a Follower, though promoted

    fall: Fall | None = None
    replaced: bool = False  # a slain Acolyte whose place has been taken
    succeeds: tuple[int, ...] = ()  # the slain Acolytes who held its place before it, the last one first
    joins_after: int | None = None  # the scenario that it was made too late for

    @property
    def scars(self) -> list[str]:
        return [name for name in self.conditions if name in SCARS]

    @property
    def plays_as(self) -> Literal["acolyte", "follower"]:
        return "follower" if self.promoted_in else self.kind

    @property
    def is_vacancy(self) -> bool:
        return self.kind == "acolyte" and self.status == "dead" and not self.replaced

    def following(self, before: Model | None) -> Self:
        """It has no scar twice, no fresh scar that it lacks, and no fall or heir while it lives."""
        sheet = super().following(before)
        kept: dict[str, Any] = {
            "conditions": tuple(dict.fromkeys(sheet.conditions)),
            "fresh_scars": tuple(dict.fromkeys(s for s in sheet.fresh_scars if s in sheet.scars)),
        }
        if sheet.status != "dead":
            questions = tuple(question for question in sheet.questions if question.purpose != SUCCESSOR)
            kept |= {"fall": None, "replaced": False, "questions": questions}
        broken = {key: value for key, value in kept.items() if getattr(sheet, key) != value}
        return sheet.model_copy(update=broken) if broken else sheet

    def even_if_slain(self, change: Callable[[Self], Self]) -> Self:
        """Return it with a change made, which reaches what its death has hidden too."""
        if self.status != "dead":
            return change(self)
        living = change(self.but(status="ready").following(self))
        kept = {"fall": self.fall, "replaced": self.replaced, "questions": self.questions}
        return living.but(status="dead", **kept).following(living)

    @property
    def full_wounds(self) -> int | None:
        """Its Wounds after scars and injuries, if that stat was entered."""
        if not self.wounds:
            return None
        return max(self.wounds - sum(_WOUNDS_LOST.get(condition, 0) for condition in self.conditions), 1)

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
            stats["Wounds"] = str(self.full_wounds)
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
