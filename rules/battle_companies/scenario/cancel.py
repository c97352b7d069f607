"""A game's end for each model, and games that end with no result: /scenario cancel, and closing one."""

from typing import Literal

from rules.actions import action
from rules.battle_companies.injury.consequences import settled
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.roster.succession import succession
from rules.battle_companies.scenario.outing import Outing
from rules.battle_companies.scenario.state import (
    Scenario,
    companies_in,
    end,
    fighters_in,
    game_meant,
    open_game,
    outing_in,
    require_in_game,
    why_missing,
)
from rules.names import listed
from rules.play import Play
from rules.records import Ref
from rules.report import fact, note


def serve_rests(play: Play, game: Scenario) -> None:
    """Those who sat this game out to rest are fit again. Those who were hurt in it are not."""
    rested = []
    for fighter in fighters_in(play.campaign, game):
        # Missing the game is one of the two answers to Just a Scratch.
        scratched = fighter.unsettled and fighter.unsettled.injury
        if why_missing(fighter, game) and (fighter.status == "resting" or scratched):
            missed = Outing(scenario=game.id, at=play.now, absent="resting")
            play.put(settled(play, fighter).but(status="ready", outing=missed), quietly=True)
            rested.append(fighter.name)
    if rested:
        play.say(fact("Fit again", listed(rested)))


def stood_down(play: Play, fighter: Fighter, game: Scenario, *, won: bool) -> Fighter | None:
    """The model with this game as its last. None if it still owes a roll for an earlier one."""
    outing = outing_in(fighter, game) or Outing(scenario=game.id, at=play.now)
    if fighter.unsettled not in (None, outing):
        return None
    last = outing.but(at=play.now, absent=why_missing(fighter, game), won=won)
    return fighter.but(outing=None, last_outing=last)


def call_off(play: Play, game: Scenario, status: Literal["cancelled", "closed"] = "cancelled") -> None:
    """End a game with no result. Its injuries stand, and an unsettled one can still be settled."""
    for fighter in fighters_in(play.campaign, game):
        if outing_in(fighter, game) and not (fighter.outing and fighter.outing.unsettled):
            play.put(fighter.but(outing=None))
    end(play, game.but(status=status))
    if game.status == "running":
        for company in companies_in(play.campaign, game):
            succession(play, company)


@action("scenario cancel")
def cancel(play: Play, *, company: Ref | None = None, scenario: int | None = None) -> None:
    game = game_meant(play, company, scenario)
    require_in_game(play, companies_in(play.campaign, game), "cancel its game")
    play.say(note("It doesn't count as played: no XP, no Influence, no rest served. Any injury stands."))
    call_off(play, game)
    play.result(f"{game.fixture} is called off")


@action("scenario close")
def close(play: Play, *, scenario: int) -> None:
    """For a game that was played and never finished: there is no result, but its rests are served."""
    game = open_game(play, scenario)
    require_in_game(play, companies_in(play.campaign, game), "close its game")
    serve_rests(play, game)
    call_off(play, game, "closed")
    play.result(f"{game.fixture} is closed with no result")
