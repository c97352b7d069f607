"""A game's end for each model, and games that end with no result: /scenario cancel, and closing one."""

from typing import Literal

from rules.actions import action
from rules.battle_companies.injury.consequences import drop_open_injury
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.roster.succession import fill_command
from rules.battle_companies.scenario.outing import Outing
from rules.battle_companies.scenario.state import (
    Scenario,
    companies_in,
    end_scenario,
    fighters_in,
    outing_in,
    require_open_scenario,
    require_participant,
    scenario_of_card,
    why_missing,
)
from rules.names import listed
from rules.play import Play
from rules.records import Ref
from rules.report import fact, note


def serve_rests(play: Play, scenario: Scenario) -> None:
    """Those who sat this game out to rest are fit again. Those who were hurt in it are not."""
    rested = []
    for fighter in fighters_in(play.campaign, scenario):
        # Missing the game is one of the two answers to Just a Scratch.
        scratched = fighter.unsettled and fighter.unsettled.injury
        if why_missing(fighter, scenario) and (fighter.status == "resting" or scratched):
            missed = Outing(scenario=scenario.id, at=play.now, absent="resting")
            play.put(drop_open_injury(play, fighter).but(status="ready", outing=missed), quietly=True)
            rested.append(fighter.name)
    if rested:
        play.say(fact("Fit again", listed(rested)))


def close_outing(play: Play, fighter: Fighter, scenario: Scenario, *, won: bool) -> Fighter | None:
    """The model with this game as its last. None if it still owes a roll for an earlier one."""
    outing = outing_in(fighter, scenario) or Outing(scenario=scenario.id, at=play.now)
    if fighter.unsettled not in (None, outing):
        return None
    last = outing.but(at=play.now, absent=why_missing(fighter, scenario), won=won)
    return fighter.but(outing=None, last_outing=last)


def call_off(play: Play, scenario: Scenario, status: Literal["cancelled", "closed"] = "cancelled") -> None:
    """End a game with no result. Its injuries stand, and an unsettled one can still be settled."""
    for fighter in fighters_in(play.campaign, scenario):
        if outing_in(fighter, scenario) and not (fighter.outing and fighter.outing.unsettled):
            play.put(fighter.but(outing=None))
    end_scenario(play, scenario.but(status=status))
    if scenario.status == "running":
        for company in companies_in(play.campaign, scenario):
            fill_command(play, company)


@action("scenario cancel")
def cancel(play: Play, *, company: Ref | None = None, scenario: int | None = None) -> None:
    current = require_open_scenario(play, company, scenario)
    require_participant(play, companies_in(play.campaign, current), "cancel its game")
    play.say(note("It doesn't count as played: no XP, no Influence, no rest served. Any injury stands."))
    call_off(play, current)
    play.result(f"{current.fixture} is called off")


@action("scenario close")
def close(play: Play, *, scenario: int) -> None:
    """For a game that was played and never finished: there is no result, but its rests are served."""
    current = scenario_of_card(play, scenario)
    require_participant(play, companies_in(play.campaign, current), "close its game")
    serve_rests(play, current)
    call_off(play, current, "closed")
    play.result(f"{current.fixture} is closed with no result")
