"""Lost in Battle: whose rescue an open scenario is. The fold decides how it ends."""

from collections.abc import Sequence

from rules.actions import action
from rules.battle_companies.book import RESCUES, Result, any_recovery_heals
from rules.battle_companies.campaign.season.fixtures import saves_rescue
from rules.battle_companies.events import UnplannedRescue
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.scenario.attendance import ABSENCES
from rules.battle_companies.scenario.fold import CAPTURED_IN, longest_lost
from rules.battle_companies.scenario.outing import Outing, outings_in
from rules.battle_companies.scenario.state import Scenario, any_scenario
from rules.campaign import Campaign
from rules.lookup import model_named
from rules.play import Play
from rules.refusal import Refusal
from rules.rights import require_roller


def awaiting_rescue(campaign: Campaign, scenario: Scenario, outings: Sequence[Outing] = ()) -> Fighter | None:
    """The Hero whom a scenario must be played for. One lost in that very scenario waits for the next."""
    missing = [each for each in outings or outings_in(campaign, scenario) if each.absent == ABSENCES["lost"]]
    lost = [each.fighter for each in missing if not each.tally.struck_off]
    known = {hero.company for hero in lost if hero.id == scenario.rescue}
    return longest_lost(
        [h for h in lost if h.company in known or not saves_rescue(campaign, scenario, h.company)]
    )


def rescue_objective(
    campaign: Campaign, scenario: Scenario, outings: Sequence[Outing] = ()
) -> Fighter | None:
    """The Hero that a scenario is played for, if it was planned as a rescue and still is one."""
    planned_for = campaign.get(Fighter, scenario.rescue)
    return (
        awaiting_rescue(campaign, scenario, outings) if planned_for and planned_for.status == "lost" else None
    )


def make_rescue(play: Play, scenario: Scenario, hero: Fighter, title: str | None = None) -> Scenario:
    play.about(hero)
    return scenario.but(name=title or play.pick("Which rescue", RESCUES), rules="", rescue=hero.id)


def make_rescue_if_due(play: Play, scenario: Scenario) -> Scenario:
    """The start makes a game the rescue of a Hero who is lost. If nobody started it, the finish does."""
    hero = awaiting_rescue(play.campaign, scenario)
    return play.put(scenario.but(rescue=hero.id)) if hero else scenario


@action("rescue played")
def rescue_played(play: Play, *, name: int, result: Result) -> None:
    """For a group that doesn't track its games, so has no finish to end the rescue."""
    hero = model_named(play, Fighter, name)
    require_roller(play, hero)
    if hero.status != "lost":
        raise Refusal(f"{hero.name} is no longer lost. /roster show has the model as it stands.")
    play.record(UnplannedRescue, model=hero.id, result=result, any_recovery_heals=any_recovery_heals(play))
    play.result(f"{hero.name}'s rescue was a {result}", "grave" if result == "loss" else "good")


@action("rescue failed")
def confirm_capture(play: Play, *, name: int, scenario: int, was_rescue: bool) -> None:
    """A player's word on a loss that the other side reported, or that wasn't known to be the rescue."""
    hero, played = model_named(play, Fighter, name), any_scenario(play, scenario)
    require_roller(play, hero)
    play.decide(hero, f"{CAPTURED_IN}{played.id}", pick="yes" if was_rescue else "no")
    verb = "was" if was_rescue else "wasn't"
    title = f"{played.name} {verb} {hero.name}'s rescue"
    if played.rescue == hero.id:
        title = f"{hero.name}'s rescue failed" if was_rescue else f"{hero.name} stays lost"
    play.result(title, "grave" if was_rescue else "plain")
