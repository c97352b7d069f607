"""An operative's part in one scenario: its Casualty Test, and what the debrief gave it."""

from datetime import datetime
from typing import Literal

from rules.frozen import Frozen

XpShare = Literal["full", "half", "none"]


class Outing(Frozen):
    """What a test did to an operative in one scenario.

    It is kept on the operative, not the scenario, so that one casualty can be undone after another's.
    """

    scenario: int | None  # None if none was running
    entry: int  # the test's number in the log
    at: datetime
    result: str
    xp_share: XpShare = "full"


class Award(Frozen):
    """What the last debrief gave an operative, so that a casualty rolled late can put it right."""

    scenario: int
    unhurt: int  # the XP for one who didn't go down
    given: int
    tested: bool
    level: int  # before the debrief, as is the Hit stat
    hit: int | None
    healed: tuple[str, ...] = ()  # scars that it had in that scenario, and has lost since
