"""A model's outings in the order of play, and which of them a result is for."""

from pydantic import ValidationError

from rules.battle_companies.roster.company import company_of
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.roster.rating import worth
from rules.battle_companies.scenario.outing import Outing
from rules.battle_companies.scenario.state import Scenario, outing_in, scenario_of, scenarios_of
from rules.campaign import Campaign
from rules.play import Play
from rules.refusal import Refusal

# A group that tracks no scenarios makes an outing with every roll. Only so many stay movable.
_MOST_OFF_THE_BOOKS = 5


def scenario_behind(campaign: Campaign, outing: Outing) -> Scenario | None:
    return campaign.get(Scenario, outing.scenario)


def title_of(campaign: Campaign, outing: Outing) -> str:
    scenario = scenario_behind(campaign, outing)
    return scenario.name if scenario else "a game off the books"


def was_played(campaign: Campaign, outing: Outing) -> bool:
    scenario = scenario_behind(campaign, outing)
    return scenario is not None and scenario.was_played


def played_outings(campaign: Campaign, fighter: Fighter, before: Outing | None = None) -> list[Outing]:
    """Its outings in scenarios that were played to their end, the latest first."""
    outings = fighter.outings
    if before in outings:
        outings = outings[: outings.index(before)]
    return [outing for outing in reversed(outings) if was_played(campaign, outing)]


def off_the_books(play: Play, fighter: Fighter) -> Outing | None:
    """What has lately been noted for a model with no scenario planned."""
    outing = fighter.outing
    return outing if outing and outing.scenario is None and outing.is_recent(play.now) else None


def just_finished(play: Play, fighter: Fighter) -> Outing | None:
    """The model's part in a scenario that has just finished, if nothing suggests that another has begun."""
    if company_of(play.campaign, fighter).scenario or off_the_books(play, fighter):
        return None
    for outing in played_outings(play.campaign, fighter)[:1]:
        scenario = scenario_behind(play.campaign, outing)
        if scenario and scenario.status == "finished" and outing.is_recent(play.now):
            return outing
    return None


def likeliest_scenario(play: Play, fighter: Fighter) -> Scenario | None:
    """The scenario that a result is for unless a button says otherwise. None is one off the books."""
    if last := just_finished(play, fighter):
        return scenario_behind(play.campaign, last)
    return scenario_of(play.campaign, company_of(play.campaign, fighter))


def scenario_after(campaign: Campaign, fighter: Fighter, scenario: int) -> Scenario | None:
    """The scenario that a model's company played next, or is playing. None is one off the books."""
    later = (each for each in scenarios_of(campaign, fighter.company) if each.id > scenario)
    return next((each for each in later if each.status != "cancelled"), None)


def with_outing_in(play: Play, fighter: Fighter, scenario: Scenario | None) -> tuple[Fighter, Outing]:
    """A model and its outing in a scenario. If it has none, a new one is put in its place in the order."""
    known = outing_in(fighter, scenario) if scenario else off_the_books(play, fighter)
    if known:
        return fighter, known
    if scenario is None or scenario.is_open:
        outing = Outing(scenario=scenario.id if scenario else None, at=play.now)
        return shelve_outing(fighter).but(outing=outing), outing
    won = any(side.company == fighter.company and side.result == "win" for side in scenario.sides)
    outing = Outing(scenario=scenario.id, at=scenario.finished_at or play.now, won=won)
    past = list(fighter.past_outings)
    later = (index for index, each in enumerate(past) if (each.scenario or 0) > scenario.id)
    past.insert(next(later, len(past)), outing)
    fighter = fighter.with_past_outings(past)
    priced = outing.but(worth=worth_in(fighter, outing))
    return fighter.with_outing(outing, priced), priced


def worth_in(fighter: Fighter, outing: Outing) -> int:
    """A model's points without what injuries have given it or taken from it, from this outing on."""
    since = fighter.outings[fighter.outings.index(outing) :]
    for each in since:
        if each.fatal and fighter.status == "dead":
            fighter = as_before_death(fighter, each)
    return worth(fighter.but(fate=max(fighter.fate - sum(each.fate for each in since), 0)))


def as_before_death(fighter: Fighter, fatal: Outing) -> Fighter:
    try:
        return Fighter.model_validate({**dict(fighter), "status": "ready", **fatal.before_death})
    except ValidationError:  # It can only have come from a file that was edited.
        raise Refusal(f"{fighter.name}'s sheet from before its death is damaged. Use /roster edit.") from None


def record_purchase(play: Play, fighter: Fighter, influence: int) -> None:
    """Note what was spent on a model, so that it comes back if the model proves to have died before."""
    for last in played_outings(play.campaign, fighter)[:1]:
        play.put(fighter.with_outing(last, last.but(bought=last.bought + influence)))


def shelve_outing(fighter: Fighter) -> Fighter:
    """Make room for a new outing. The present one joins the past, unless nothing was noted in it."""
    outing, fighter = fighter.outing, fighter.but(outing=None)
    if outing is None or not (outing.fought or outing.absent or outing.down_if_played):
        return fighter
    past = [*fighter.past_outings, outing]
    untracked = [each for each in past if each.scenario is None and not (each.unsettled or each.may_heal)]
    dropped = untracked[:-_MOST_OFF_THE_BOOKS]
    return fighter.with_past_outings([each for each in past if each not in dropped])
