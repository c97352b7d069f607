"""The experience that a model earns in a scenario, and the progression rolls that come and go with it."""

from collections.abc import Collection

from rules.battle_companies.book import MAX_XP
from rules.battle_companies.progression.results import earn_roll, withdraw_roll
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.roster.upkeep import gains_experience
from rules.battle_companies.scenario.outing import Outing
from rules.play import Play

XP_A_ROLL = 5


def xp_earned(outing: Outing, *, hero: bool) -> int:
    if outing.absent or outing.fatal:
        return 0
    if hero:
        return 1 + outing.wounds + outing.won + outing.reward_xp
    return 1 + (outing.wounds > 0) + outing.reward_xp


def rolls_between(before: int, after: int) -> int:
    return after // XP_A_ROLL - before // XP_A_ROLL


def credit_experience(play: Play, fighter: Fighter, scenarios: Collection[int | None]) -> Fighter:
    """Give a model the XP of these finished scenarios as they now stand, in place of what they first gave."""
    if not scenarios or not gains_experience(play.campaign, fighter):
        return fighter
    revised = [outing for outing in fighter.outings if outing.scenario in scenarios]
    xp = max(fighter.xp - sum(outing.xp for outing in revised), 0)
    gains = {}
    for outing in revised:
        gains[outing.scenario] = min(xp_earned(outing, hero=fighter.was_hero_in(outing)), MAX_XP - xp)
        xp += gains[outing.scenario]
    rolls = 0 if fighter.status == "dead" else rolls_between(fighter.xp, xp)
    for _ in range(-rolls):
        fighter = withdraw_roll(play, fighter)
    outings = [
        outing.but(xp=gains.get(outing.scenario, outing.xp), made_hero=outing.made_hero and fighter.is_hero)
        for outing in fighter.outings
    ]
    fighter = fighter.with_outings(outings).but(xp=xp)
    for _ in range(rolls):
        fighter = earn_roll(play, fighter)
    return fighter
