"""XP for a scenario, and the levels that it brings."""

from math import ceil

from rules.acolyte.progression.advance import offer_advances
from rules.acolyte.progression.levels import (
    FOLLOWERS,
    LEVELS,
    OWED,
    RANKS,
    STAT_GAINS,
    gains_at,
    level_at,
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


def earned(operative: Operative, unhurt: int, outing: Outing | None) -> tuple[int, str]:
    """An operative's XP, from what it would earn unhurt; and why it is less, if it is."""
    if operative.status == "dead":
        return 0, "slain"
    if outing is None:
        return unhurt, ""
    if outing.xp_share == "none":
        return 0, outing.result
    if operative.kind == "acolyte":
        return (ceil(unhurt / 2), f"half, for {outing.result}") if outing.xp_share == "half" else (unhurt, "")
    return (1, f"at most 1, for {outing.result}") if outing.xp_share == "half" else (unhurt - 1, "went down")


def award_xp(play: Play, operative: Operative, scenario: Scenario, unhurt: int) -> Operative:
    outing = operative.outing_in(scenario.id)
    if operative.promoted_in == scenario.id:
        play.say(fact(operative.name, "starts as an Acolyte from the next scenario"))
        return operative
    xp, why = earned(operative, unhurt, outing)
    play.say(fact(operative.name, f"+{xp} XP" + (f" ({why})" if why else "")))
    award = Award(
        scenario=scenario.id,
        unhurt=unhurt,
        given=xp,
        tested=bool(outing),
        level=operative.level,
        hit=operative.hit,
    )
    return operative.but(xp=operative.xp + xp, award=award)


def gain_levels(play: Play, operative: Operative, up_to: int | None = None) -> Operative:
    """The operative with every level that its XP has reached."""
    reached = level_at(operative.kind, operative.xp) if up_to is None else up_to
    for level in range(operative.level + 1, reached + 1):
        gains = gains_at(operative.kind, level)
        rank = f", {RANKS[level]}" if operative.kind == "acolyte" and level in RANKS else ""
        play.say(
            fact(
                f"{operative.name} reaches level {level}{rank}",
                "; ".join(_describe_gain(operative, g) for g in gains),
            )
        )
        for gain in gains:
            operative = with_gain(operative, gain)
        operative = operative.but(level=level)
    return operative


def _describe_gain(operative: Operative, gain: str) -> str:
    if gain in OWED:
        return f"{gain}, to be settled"
    unknown = gain in STAT_GAINS and gain != FOLLOWERS and getattr(operative, STAT_GAINS[gain][0]) is None
    return f"{gain} (that stat isn't entered, so note it yourself)" if unknown else gain


def lose_levels(play: Play, operative: Operative, down_to: int, first_hit: int | None = None) -> Operative:
    """The operative without the gains of its higher levels. `first_hit` is its Hit stat before them."""
    for level in range(operative.level, down_to, -1):
        play.say(fact(f"Level {level} is taken back", "; ".join(gains_at(operative.kind, level))))
        hit = operative.hit
        for gain in gains_at(operative.kind, level):
            if gain in OWED and gain not in operative.owed and operative.status != "dead":
                play.say(warning(f"Its {gain} is already settled. Take that off with /roster edit."))
            operative = without_gain(operative, gain)
        # A Hit that was already the best there is had gained nothing.
        operative = operative.but(level=level - 1, hit=hit if hit == first_hit else operative.hit)
    return operative


@action("roster levels")
def take_levels(play: Play, *, name: int, since: int, level: int) -> None:
    """Add or take back the gains of the levels between `since` and `level`, which an edit leaves alone."""
    operative = model_named(play, Operative, name)
    require_player(play, operative)
    if operative.level != level or operative.status == "dead" or since >= len(LEVELS[operative.kind]):
        raise Refusal(f"{operative.name} has changed since then. /roster edit sets anything by hand.")
    if level < since:
        play.put(lose_levels(play, operative.but(level=since), level))
        play.result(f"{operative.name} gives back the gains above level {level}")
    else:
        offer_advances(play, play.put(gain_levels(play, operative.but(level=since), up_to=level)))
        play.result(f"{operative.name} takes the gains up to level {level}", "good")
