"""Who takes the field in a scenario, and what each side is rated at."""

from collections.abc import Sequence

from rules.battle_companies.events import Herbs, Injury, Tally
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.roster.rating import worth
from rules.battle_companies.scenario.state import Scenario
from rules.ledger import UNUSED

NO_TALLY = Tally(id=0, moment=0, entry=0, model=0)

# Why a model with each status misses a scenario.
ABSENCES = {"resting": "resting", "lost": "lost in battle", "dead": "dead"}
JOINED_LATE, OLD_WOUND, THOUGHT_DEAD = "joined after it began", "an Old Battle Wound", "thought to be dead"


def is_listed(fighter: Fighter, tally: Tally, injury: Injury | None) -> bool:
    """Whether a member of a company belongs in a scenario at all. The dead do only if they died in it."""
    return fighter.status != "dead" or injury is not None or tally.struck_off


def why_missing(
    fighter: Fighter, scenario: Scenario | None, tally: Tally, deed: Injury | Herbs | None
) -> str:
    """Why a model isn't taking part, or nothing if it is.

    A record of its fighting wins, so a rest that is reported late is served in the next scenario without one.
    """
    if deed or (tally.shows_fighting and fighter.status != "dead" and not tally.absent):
        return ""
    if fighter.status != "ready":
        return ABSENCES[fighter.status]
    if tally.absent or tally.counted_in:
        return tally.absent
    if scenario and fighter.joined_during == scenario.id and (scenario.began or UNUSED) <= fighter.joined_at:
        return JOINED_LATE
    return OLD_WOUND if 1 in tally.old_wound_rolls[: fighter.conditions.count("Old Battle Wound")] else ""


def points_fielded(
    fighter: Fighter, tally: Tally, injury: Injury | None, herbs: Herbs | None, absent: str
) -> int:
    """What a model adds to its side's rating. What befell it there, or what it used up, doesn't count."""
    used = tally.points_used + (herbs.points_lost if herbs else 0)
    if tally.struck_off and not injury and fighter.status in ("dead", "lost"):
        return worth(fighter.as_if_alive()) + used
    return 0 if absent else worth(fighter) + used + (injury.points_lost if injury else 0)


def rate(scenario: Scenario, points: Sequence[tuple[int, int]]) -> tuple[int | None, int | None]:
    """The ratings of the two sides, from each model's company and points."""
    first, second = (
        sum(own for company, own in points if company == side.played_by) if side.played_by else side.rating
        for side in scenario.sides
    )
    return first, second
