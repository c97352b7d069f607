"""Completing the test and the award that the first release stored, so that a career can replay them."""

from rules.acolyte.book import SCARS
from rules.acolyte.injury.charts import SLAIN
from rules.acolyte.injury.recovery import open_recoveries, won_after
from rules.acolyte.progression.levels import gains_between
from rules.acolyte.roster.model import Operative
from rules.acolyte.scenario.outing import Award, Outing, Standing
from rules.play import Play


def complete_old_events(play: Play, operative: Operative) -> Operative:
    """Work back from the present sheet to how the operative stood before each of the two."""
    outing, award, standing = operative.outing, operative.award, operative.standing()
    if outing and not outing.before and outing.scenario is None and award:
        outing = outing.but(follows=award.scenario)
    if outing and not outing.before and (not award or outing.position > award.position):
        outing = _complete_test(outing, standing)
        standing = outing.before or standing
    if award and not award.before:
        waiting = any(won_after(choice) == award.scenario for choice in open_recoveries(play, operative))
        fresh = outing.result if outing and outing.scenario == award.scenario else None
        award = _complete_award(award, standing, fresh, waiting=waiting)
        standing = award.before or standing
    if outing and not outing.before:
        outing = _complete_test(outing, standing)
    return operative.but(outing=outing, award=award)


def _complete_test(outing: Outing, after: Standing) -> Outing:
    before = after.but(conditions=[held for held in after.conditions if held != outing.result])
    if outing.result == SLAIN.name:
        before = before.but(status="ready")
    return outing.but(before=before, after=after)


def _complete_award(award: Award, after: Standing, fresh: str | None, *, waiting: bool) -> Award:
    before = after.but(
        xp=max(after.xp - award.given, 0),
        level=min(award.level, after.level),
        conditions=list(dict.fromkeys([*after.conditions, *award.healed])),
    )
    die = None
    if any(held in SCARS and held != fresh for held in before.conditions):
        die = 6 if award.healed or waiting else 1  # The real die wasn't kept, and these give its outcome.
    return award.but(
        before=before,
        after=after.but(conditions=[held for held in before.conditions if held not in award.healed[:1]]),
        gains=gains_between(after.kind, before.level, after.level),
        recovery_roll=die,
        chosen_scar=next(iter(award.healed), None),
    )
