"""The tracker card, whose buttons run a scenario."""

from collections.abc import Iterator, Sequence

from rules.acolyte.roster.model import Operative
from rules.acolyte.scenario.briefing import (
    lead_lines,
    mission_lines,
    offer_loose_ends,
    rule_lines,
)
from rules.acolyte.scenario.current import button, require_open_scenario, require_retinue, require_scenario
from rules.acolyte.scenario.enemy import force_lines
from rules.acolyte.scenario.muster import hires, party, standing
from rules.acolyte.scenario.state import Scenario
from rules.actions import action
from rules.commands.item import described
from rules.controls import Menu, Offer, Pick, call
from rules.names import listed
from rules.play import Play
from rules.refusal import Refusal
from rules.report import Step, fact, heading, note
from rules.rights import may_roll

MAX_CP = 99
_NAME_IN_MENU = 45  # characters, so that any effect's name fits a menu's value


def show_tracker(play: Play, scenario: Scenario, *, in_full: bool = False) -> None:
    """Say how the game stands, and offer its buttons. In full, with all that was said at the briefing."""
    play.say(
        *(mission_lines(scenario) if in_full else [fact("Mission", scenario.mission or scenario.name)]),
        fact("CP", _cp(scenario)),
    )
    if scenario.environment:
        play.say(fact("Environment", f"{scenario.environment}. {scenario.environment_effect}"))
    play.say(*deployment_lines(play, scenario))
    if scenario.dropped:
        play.say(fact("On the board", described(scenario.dropped)))
    in_force = [fact(effect.name, effect.text) for effect in scenario.effects]
    if scenario.leads.forewarned_dv:
        in_force.append(
            fact("Reinforcements owed", f"{scenario.leads.forewarned_dv} DV, once combat begins.")
        )
    lasting = [*rule_lines(scenario), *lead_lines(play.campaign, scenario)] if in_full else []
    if in_force or lasting:
        play.say(heading("In force"), *in_force, *lasting)
    if in_full:
        play.say(*force_lines(play, scenario))
    _offer_buttons(play, scenario)
    play.result(f"{scenario.name}: Turning Point {scenario.turning_point}")


def _cp(scenario: Scenario) -> str:
    if scenario.cp is not None:
        return str(scenario.cp)
    shift = scenario.leads.cp + scenario.cp_gained
    return f"your usual {shift:+}" if shift else "as usual"


def deployment_lines(play: Play, scenario: Scenario) -> Iterator[Step]:
    going = party(play.campaign, scenario)
    outings = {o.name: o.outing_in(scenario.id) for o in going}
    down = [f"{name} ({outing.result})" for name, outing in outings.items() if outing]
    names = [o.name for o in going if not o.outing_in(scenario.id)] + [hired for hired, _ in hires(scenario)]
    if names:
        yield fact("Deployed", listed(names))
    if down:
        yield fact("Down", listed(down))


def _offer_buttons(play: Play, scenario: Scenario) -> None:
    turn = scenario.turning_point
    play.offer(
        button(f"End Turning Point {turn}", "scenario event", scenario, primary=True, turning_point=turn),
        button("Loot", "who loots", scenario),
        button("Casualty", "who is down", scenario),
        button("Move sentries", "how many sentries", scenario),
        button("Finish", "scenario finish", scenario),
    )
    if scenario.leads.forewarned_dv:
        play.offer(button("Combat begins", "scenario combat", scenario, primary=True))
    if scenario.cp is None:
        play.offer(button("Count CP", "how many cp", scenario))
    else:
        for label, by in (("Spend 1 CP", -1), ("Gain 1 CP", 1)):
            if 0 <= scenario.cp + by <= MAX_CP:
                play.offer(
                    Offer(label=label, call=call("scenario cp", scenario=scenario.id, was=scenario.cp, by=by))
                )
    offer_loose_ends(play, scenario)
    if names := {
        effect.name[:_NAME_IN_MENU]: effect.name for effect in scenario.effects if effect.until is None
    }:
        picks = tuple(Pick(label=name, value=short) for short, name in names.items())
        ending = call("scenario end effect", scenario=scenario.id)
        play.offer(Menu(label="An effect has ended", call=ending, option="effect", picks=picks))


@action("scenario end effect")
def end_effect(play: Play, *, scenario: int, effect: str) -> None:
    require_retinue(play, "end an effect")
    ongoing = require_open_scenario(play, scenario)
    ended = next((held for held in ongoing.effects if held.name[:_NAME_IN_MENU] == effect), None)
    if ended is None:
        raise Refusal("That effect has already ended.", button("Tracker", "scenario show", ongoing))
    show_tracker(play, play.put(ongoing.but(effects=[held for held in ongoing.effects if held is not ended])))
    play.result(f"Ended: {ended.name}")


@action("scenario cp")
def change_cp(play: Play, *, scenario: int, was: int, by: int) -> None:
    require_retinue(play, "change the CP")
    ongoing = require_open_scenario(play, scenario)
    if ongoing.cp != was:
        raise Refusal("The CP have changed since that card.", button("Tracker", "scenario show", ongoing))
    show_tracker(play, play.put(ongoing.but(cp=was + by), quietly=True))
    play.result(f"CP {was} → {was + by}")


# The tracker's other buttons ask first, privately. A private question takes one answer, so a double click
# can't roll twice, and yet the tracker's own button goes on working.


@action("who loots", read_only=True, private=True)
def who_loots(play: Play, *, scenario: int) -> None:
    ongoing = require_open_scenario(play, scenario)
    _offer_each(play, standing(play.campaign, ongoing), "loot", ongoing)
    play.offer(Offer(label="Someone else", call=call("loot", scenario=ongoing.id)))
    play.result("Who searches?")


@action("who is down", read_only=True, private=True)
def who_is_down(play: Play, *, scenario: int) -> None:
    played = require_scenario(play, scenario)
    _offer_each(play, standing(play.campaign, played), "casualty", played)
    if not play.controls:
        raise Refusal("None of your operatives is still standing. /casualty takes any name.")
    play.say(note("The Casualty Test is rolled at once. Militia take none."))
    play.result("Who went down?")


def _offer_each(play: Play, operatives: Sequence[Operative], verb: str, scenario: Scenario) -> None:
    for operative in sorted(operatives, key=lambda operative: operative.player != play.actor.id):
        if may_roll(play, operative):
            play.offer(Offer(label=operative.name, call=call(verb, name=operative.id, scenario=scenario.id)))


@action("how many sentries", read_only=True, private=True)
def how_many_sentries(play: Play, *, scenario: int) -> None:
    require_open_scenario(play, scenario)
    play.offer(*(Offer(label=str(n), call=call("scenario sentry", count=n)) for n in range(1, 11)))
    play.result("How many sentries move?")


@action("how many cp", read_only=True, private=True)
def how_many_cp(play: Play, *, scenario: int) -> None:
    ongoing = require_open_scenario(play, scenario)
    play.say(note(f"With Investigations and Events, that is {_cp(ongoing)}."))
    play.offer(
        *(Offer(label=str(n), call=call("scenario edit", scenario=ongoing.id, cp=n)) for n in range(10))
    )
    play.result("How many CP has the retinue now?")
