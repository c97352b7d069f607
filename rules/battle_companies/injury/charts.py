"""The two injury charts: which result a roll gives a model."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from rules.battle_companies.book import TABLES
from rules.enumeration import odds
from rules.report import Rolled
from rules.roller import Roller, modifiers
from rules.tables import Row, Table


@dataclass(frozen=True)
class Patient:
    """What the charts need to know of a model. It is hashable, so that its odds can be cached."""

    hero: bool
    wounds: frozenset[str]
    modifier: int = 0
    herbs: int = 0

    @property
    def chart(self) -> Table:
        return TABLES["hero-injury" if self.hero else "warrior-injury"]


def roll_total(roller: Roller, patient: Patient, purpose: str = "") -> int:
    """Roll on the model's chart. The total leaves out the Herbs, since a late report can change those."""
    shift = modifiers((patient.modifier + patient.herbs, "modifier"))
    roller.roll_on(patient.chart, lambda natural: shift, purpose=purpose)
    rolled = roller.steps[-1]
    assert isinstance(rolled, Rolled)
    return rolled.roll.total + patient.modifier


def result_of(patient: Patient, total: int) -> Row:
    row = patient.chart.row(total + patient.herbs)
    if row.name in ("Arm Wound", "Leg Wound") and row.name in patient.wounds:
        return row.but(name="Retired", effect=f"A second {row.name} ends a career: the Hero counts as Dead.")
    return row


@lru_cache(maxsize=256)
def chances(patient: Patient) -> dict[str, Fraction]:
    return odds(lambda roller: result_of(patient, roll_total(roller, patient)).name)
