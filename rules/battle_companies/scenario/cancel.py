"""Scenarios that end with no result: /scenario cancel, and closing one. Either can be finished later."""

from rules import bylines
from rules.actions import action
from rules.battle_companies.injury.casualty import finish_button
from rules.battle_companies.roster.succession import fill_command
from rules.battle_companies.scenario.ending import close_scenario
from rules.battle_companies.scenario.history import shelve_outing
from rules.battle_companies.scenario.state import (
    Scenario,
    companies_in,
    end_scenario,
    fighters_in,
    outing_in,
    require_open_scenario,
    require_participant,
    scenario_of_card,
)
from rules.controls import Offer, call
from rules.play import Play
from rules.records import Ref
from rules.refusal import Refusal
from rules.report import note
from rules.rights import may_roll


def call_off(play: Play, scenario: Scenario) -> None:
    """End a scenario as not played. Rolled injuries stand, and its counts are kept in case it was played."""
    for fighter in fighters_in(play.campaign, scenario):
        if outing := outing_in(fighter, scenario):
            if outing.unsettled and not outing.injury:
                fighter = fighter.with_outing(outing, outing.but(unsettled=False, down_if_played=True))
            play.put(shelve_outing(fighter))
    end_scenario(play, scenario.but(status="cancelled"))


def _players_to_ask(play: Play, scenario: Scenario) -> list[int]:
    """The other players who have counts, marks or injuries in a scenario, and so XP to lose."""
    players = []
    for fighter in fighters_in(play.campaign, scenario):
        outing = outing_in(fighter, scenario)
        if fighter.player and outing and outing.fought and not may_roll(play, fighter):
            players.append(fighter.player)
    return list(dict.fromkeys(players))


def _require_consent(play: Play, scenario: Scenario) -> None:
    others = _players_to_ask(play, scenario)
    if others and scenario.cancel_asked_by not in others:
        raise Refusal(
            f"Another player has results in {scenario.fixture}, and would lose their XP. "
            "It ends with no result only if they agree, or a Campaign Master ends it.",
            finish_button(scenario, "Finish that game").but(primary=True),
            Offer(label="Ask them to call it off", call=call("scenario ask to cancel", scenario=scenario.id)),
        )


@action("scenario ask to cancel")
def ask_to_cancel(play: Play, *, scenario: int) -> None:
    current = scenario_of_card(play, scenario)
    require_participant(play, companies_in(play.campaign, current), "cancel its game")
    play.put(current.but(cancel_asked_by=play.actor.id))
    play.summon(*_players_to_ask(play, current))
    play.say(note("It goes on until the other player agrees."))
    agree = Offer(
        label="Call it off, with no XP", call=call("scenario cancel", scenario=scenario), repeatable=True
    )
    play.offer(finish_button(current, "Finish that game").but(primary=True), agree)
    play.result(bylines.asks_to(play.actor.name, f"call off {current.fixture}"))


@action("scenario cancel")
def cancel(play: Play, *, company: Ref | None = None, scenario: int | None = None) -> None:
    current = require_open_scenario(play, company, scenario)
    require_participant(play, companies_in(play.campaign, current), "cancel its game")
    _require_consent(play, current)
    play.say(note("It doesn't count as played: no XP, no Influence, no rest served. A rolled injury stands."))
    call_off(play, current)
    _wind_up(play, current)
    play.result(f"{current.fixture} is called off")


@action("scenario close")
def close(play: Play, *, scenario: int) -> None:
    """For a scenario that was played and never finished: there is no result, but its rests are served."""
    current = scenario_of_card(play, scenario)
    require_participant(play, companies_in(play.campaign, current), "close its game")
    _require_consent(play, current)
    close_scenario(play, current)
    _wind_up(play, current)
    play.result(f"{current.fixture} is closed with no result")


def _wind_up(play: Play, scenario: Scenario) -> None:
    if scenario.status == "running":
        for company in companies_in(play.campaign, scenario):
            fill_command(play, company)
    play.offer(finish_button(scenario, "It was played: finish it"))
