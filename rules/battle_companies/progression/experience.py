"""The experience that a model earns in a scenario."""

from rules.battle_companies.book import MAX_XP
from rules.battle_companies.progression.rolls import progress
from rules.battle_companies.roster.model import Fighter, Owed
from rules.battle_companies.scenario.outing import Outing
from rules.play import Play
from rules.report import warning

XP_A_ROLL = 5


def xp_earned(outing: Outing, *, hero: bool) -> int:
    if outing.absent or outing.fatal:
        return 0
    if hero:
        return 1 + outing.wounds + outing.won
    return 1 + (outing.wounds > 0)


def rolls_between(before: int, after: int) -> int:
    return after // XP_A_ROLL - before // XP_A_ROLL


def credit_experience(fighter: Fighter) -> Fighter:
    """The model with the XP of its last game as that now stands, and the rolls that this earns or unearns."""
    outing = fighter.last_outing
    assert outing, "only a model that has been in a game is credited"
    before = max(fighter.xp - outing.xp, 0)
    xp = min(before + xp_earned(outing, hero=fighter.was_hero), MAX_XP)
    rolls = 0 if fighter.status == "dead" else rolls_between(fighter.xp, xp)
    earned = [Owed(kind="roll") for _ in range(rolls)]
    owed = (*fighter.owed, *earned) if rolls >= 0 else fighter.owed[:rolls]
    outing = outing.but(xp=xp - before)
    if outing.made_hero and (outing.fatal or rolls < 0):
        rules, fate = (*fighter.innate_rules, *fighter.special_rules), max(fighter.fate - 1, 0)
        fighter = fighter.but(kind="warrior", rank="", fate=fate, special_rules=rules, innate_rules=())
        outing = outing.but(made_hero=False)
    return fighter.but(xp=xp, owed=owed, last_outing=outing)


def correct_experience(play: Play, fighter: Fighter, *, and_progress: bool = True) -> None:
    """Work a finished game's XP out again, now that more is known of the model's part in it."""
    corrected = play.put(credit_experience(fighter))
    if corrected.status != "dead" and -rolls_between(fighter.xp, corrected.xp) > len(fighter.owed):
        play.say(warning("That XP had earned a progression roll. /roster edit takes back anything it gave."))
    if and_progress:
        progress(play, corrected)
