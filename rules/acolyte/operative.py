"""An Acolyte or a Follower: the uninjured profile that is stored, and the stats derived from it."""

from typing import Literal

from rules.frozen import Frozen
from rules.records import Model, Sheet

SLOWEST_MOVE = 4
WORST_HIT = 6

_MOVE_LOST = {"Lingering Ailment": 2, "Maimed Leg": 1}
_HIT_LOST = {"Micro-motorics Disruption": 1, "Slow Reaction": 1}
_WOUNDS_LOST = {"Constitutional Flaw": 1}

XpShare = Literal["full", "half", "none"]


class Outing(Frozen):
    """What a test did to an operative in one scenario.

    It is kept on the operative, not the scenario, so that one casualty can be undone after another's.
    """

    scenario: int
    entry: int  # the test's number in the log
    result: str
    xp_share: XpShare = "full"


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
    outing: Outing | None = None

    def stats(self) -> dict[str, str]:
        """What it plays with. Where no stat was entered, only the modifier is known."""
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
        return {**super().sheet(), "Level": str(self.level), **self.stats()}
