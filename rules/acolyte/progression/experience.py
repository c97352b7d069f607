"""XP for a scenario, and the levels that it brings."""

from math import ceil

from rules.acolyte.progression.advance import offer_advances
from rules.acolyte.progression.levels import (
    FOLLOWERS,
    HIT,
    LEVELS,
    OWED,
    RANKS,
    STAT_GAINS,
    gains_at,
    gains_between,
    with_gain,
    without_gain,
)
from rules.acolyte.roster.model import Operative
from rules.acolyte.scenario.muster import MULTIPLIERS
from rules.acolyte.scenario.outing import Award, Outing
from rules.acolyte.scenario.state import Difficulty, Scenario
from rules.actions import action
from rules.lookup import model_named
from rules.play import Play
from rules.refusal import Refusal
from rules.report import fact, warning
from rules.rights import require_player

FOLLOWER_XP = 2  # for surviving; 1 less for one that went down


def acolyte_xp(vp: int, slain_dv: int, difficulty: Difficulty) -> int:
    return slain_dv + ceil(vp * MULTIPLIERS[difficulty])


def unhurt_xp(scenario: Scenario, kind: str, award: Award) -> int:
    """Return what a finished scenario gives an operative who didn't go down."""
    result = scenario.result
    if result is None:
        return 0
    if kind == "acolyte":
        return acolyte_xp(result.vp, result.slain_dv, scenario.difficulty)
    return award.unhurt if result.follower_xp is None else FOLLOWER_XP + result.follower_xp


def earn_xp(kind: str, unhurt: int, outing: Outing | None) -> tuple[int, str]:
    """Return a survivor's XP, from what it would earn unhurt, and the reason if it is less."""
    if outing is None:
        return unhurt, ""
    if outing.xp_share == "none":
        return 0, outing.result
    if kind == "acolyte":
        return (ceil(unhurt / 2), f"half, for {outing.result}") if outing.xp_share == "half" else (unhurt, "")
    return (1, f"at most 1, for {outing.result}") if outing.xp_share == "half" else (unhurt - 1, "went down")


def say_levels(play: Play, operative: Operative, since: int, reached: int) -> None:
    for level in range(since + 1, reached + 1):
        rank = f", {RANKS[level]}" if operative.kind == "acolyte" and level in RANKS else ""
        gains = "; ".join(_describe_gain(operative, gain) for gain in gains_at(operative.kind, level))
        play.say(fact(f"{operative.name} reaches level {level}{rank}", gains))


def _describe_gain(operative: Operative, gain: str) -> str:
    if gain in OWED:
        return f"{gain}, to be settled"
    return (
        f"{gain} (that stat isn't entered, so note it yourself)" if is_unrecorded(operative, gain) else gain
    )


def is_unrecorded(operative: Operative, gain: str) -> bool:
    """Tell whether a gain is to a stat that nobody has entered, so that the sheet can't show it."""
    return gain in STAT_GAINS and gain != FOLLOWERS and getattr(operative, STAT_GAINS[gain][0]) is None


def take_back_gain(play: Play, operative: Operative, gain: str, first_hit: int | None = None) -> Operative:
    """Take off the gain of a level that is lost. `first_hit` is the Hit stat before that level."""
    if gain in OWED and gain not in operative.owed:
        play.say(warning(f"{operative.name}'s {gain} is already settled. It stays, and won't be owed twice."))
        return operative.but(taken_early=(*operative.taken_early, gain))
    play.say(fact("Taken back with its level", gain))
    if gain == HIT and operative.hit == first_hit:  # A Hit that was already the best had gained nothing.
        return operative
    return without_gain(operative, gain)


@action("roster levels")
def take_levels(play: Play, *, name: int, since: int, level: int) -> None:
    """Add or take back the gains of the levels between `since` and `level`, which an edit leaves alone."""
    operative = model_named(play, Operative, name)
    require_player(play, operative)
    if operative.level != level or operative.status == "dead" or since >= len(LEVELS[operative.kind]):
        raise Refusal(f"{operative.name} has changed since then. /roster edit sets anything by hand.")
    if level < since:
        for gain in gains_between(operative.kind, level, since):
            operative = take_back_gain(play, operative, gain)
        play.put(operative)
        play.result(f"{operative.name} gives back the gains above level {level}")
    else:
        say_levels(play, operative, since, level)
        for gain in gains_between(operative.kind, since, level):
            operative = with_gain(operative, gain)
        offer_advances(play, play.put(operative))
        play.result(f"{operative.name} takes the gains up to level {level}", "good")
