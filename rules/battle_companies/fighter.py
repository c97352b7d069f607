"""A Hero or a Warrior: the uninjured profile that is stored, and the stats derived from it."""

from typing import Literal

from rules.records import Model, Sheet


class Fighter(Model):
    tag = "battle-companies.fighter"

    kind: Literal["hero", "warrior"]
    company: int = 0
    move: int | None = None
    wounds: int | None = None
    fate: int = 0

    def stats(self) -> dict[str, str]:
        """What it plays with. Where no Move was entered, only the modifier is known."""
        limp = self.conditions.count("Leg Wound")
        move = f'{self.move - limp}"' if self.move else f'-{limp}"' if limp else ""
        fate = str(self.fate) if self.kind == "hero" or self.fate else ""
        return {"Move": move, "Wounds": str(self.wounds or ""), "Fate": fate}

    def sheet(self) -> Sheet:
        return {**super().sheet(), **self.stats()}
