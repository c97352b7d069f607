"""A scenario's end for each of its models: who took part, and who has served a rest."""

from rules.battle_companies.injury.consequences import scratched_outing
from rules.battle_companies.roster.company import members, reload
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.scenario.history import was_played, with_outing_in, worth_in
from rules.battle_companies.scenario.outing import ABSENCES
from rules.battle_companies.scenario.revision import points_fielded, revise, save_revision
from rules.battle_companies.scenario.state import (
    Scenario,
    companies_in,
    end_scenario,
    fighters_in,
    outing_in,
    scenarios_of,
    why_missing,
)
from rules.names import listed
from rules.play import Play
from rules.report import fact


def close_scenario(play: Play, scenario: Scenario) -> Scenario:
    """End a scenario as played, with no result yet. Every model gets an outing, and rests are served."""
    resting = [
        f for f in members(play.campaign, *companies_in(play.campaign, scenario)) if f.status == "resting"
    ]
    if scenario.is_open:
        for fighter in fighters_in(play.campaign, scenario):
            _close_outing(play, fighter, scenario)
        scenario = scenario.but(status="closed")
        end_scenario(play, scenario)
    else:
        for fighter in fighters_in(play.campaign, scenario):
            _restore_casualty(play, fighter, scenario)
        for fighter in _members_at_the_time(play, scenario):
            _add_outing_late(play, fighter, scenario)
        scenario = play.put(_rate_late(play, scenario).but(status="closed"))
    if rested := [fighter.name for fighter in resting if reload(play, fighter).status == "ready"]:
        play.say(fact("Fit again", listed(rested)))
    return scenario


def _restore_casualty(play: Play, fighter: Fighter, scenario: Scenario) -> None:
    """A model that was down when its scenario was called off has a roll to make after all."""
    outing = outing_in(fighter, scenario)
    if outing and outing.down_if_played:
        must_roll = outing.may_yet_roll and fighter.status != "dead"
        play.put(fighter.with_outing(outing, outing.but(down_if_played=False, unsettled=must_roll)))


def _rate_late(play: Play, scenario: Scenario) -> Scenario:
    """Rate a scenario that was called off, from the models that turn out to have been in it."""
    if scenario.status != "cancelled":
        return scenario
    everyone = fighters_in(play.campaign, scenario)
    sides = []
    for side in scenario.sides:
        points = sum(points_fielded(f, scenario) for f in everyone if f.company == side.company)
        sides.append(side.but(rating=points) if side.company else side)
    return scenario.but(sides=sides)


def _close_outing(play: Play, fighter: Fighter, scenario: Scenario) -> None:
    why = why_missing(fighter, scenario)
    scratch = scratched_outing(fighter)
    if why and scratch:  # Missing a game is one of the two answers to Just a Scratch.
        fighter = save_revision(
            play, revise(play, fighter, scratch, scratch.but(unsettled=False)), quietly=True
        )
    fighter, outing = with_outing_in(play, fighter, scenario)
    closed = outing.but(at=play.now, absent=why, worth=worth_in(fighter, outing))
    fighter = fighter.with_past_outings([*fighter.past_outings, closed]).but(outing=None)
    if why and fighter.status == "resting":
        fighter = fighter.but(status="ready")
    play.put(fighter, quietly=True)


def _members_at_the_time(play: Play, scenario: Scenario) -> list[Fighter]:
    """The models that were in a called-off scenario's companies at the time, and have no outing in it."""
    present = []
    for fighter in members(play.campaign, *companies_in(play.campaign, scenario)):
        # Ids are given out in order, so they tell what came first.
        following = [
            each.id for each in scenarios_of(play.campaign, fighter.company) if each.id > scenario.id
        ]
        joined_later = bool(following) and fighter.id > following[0]
        since = [outing for outing in fighter.outings if (outing.scenario or 0) > scenario.id]
        lived_on = any(outing.absent != ABSENCES["dead"] for outing in since)
        if not joined_later and (fighter.status != "dead" or lived_on) and not outing_in(fighter, scenario):
            present.append(fighter)
    return present


def _add_outing_late(play: Play, fighter: Fighter, scenario: Scenario) -> None:
    """Put a model in a scenario that was played after all. A rest is then served there, and not later."""
    fighter, outing = with_outing_in(play, fighter, scenario)
    later = fighter.outings[fighter.outings.index(outing) + 1 :]
    following = next((each for each in later if each.fought or was_played(play.campaign, each)), None)
    why = following.absent if following else ABSENCES.get(fighter.status, "")
    if why in (ABSENCES["resting"], ABSENCES["lost"]):
        fighter = fighter.with_outing(outing, outing.but(absent=why))
    if why == ABSENCES["resting"] and following:
        fighter = revise(play, fighter, following, following.but(absent=""))
    elif why == ABSENCES["resting"]:
        fighter = fighter.but(status="ready")
    save_revision(play, fighter, quietly=True)
