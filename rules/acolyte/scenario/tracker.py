"""The tracker card, whose buttons run a scenario."""

from collections.abc import Iterator, Sequence

from rules.acolyte.roster.model import Operative
from rules.acolyte.scenario.briefing import (
    lead_lines,
    mission_lines,
    offer_loose_ends,
    rule_lines,
)
from rules.acolyte.scenario.enemy import force_lines
from rules.acolyte.scenario.muster import hires, party, standing
from rules.acolyte.scenario.state import Scenario, button, existing, require_retinue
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


def show_tracker(play: Play, game: Scenario, *, in_full: bool = False) -> None:
    """Say how the game stands, and offer its buttons. In full, with all that was said at the briefing."""
    play.say(*(mission_lines(game) if in_full else [fact("Mission", game.name)]), fact("CP", _cp(game)))
    if game.environment:
        play.say(fact("Environment", f"{game.environment}. {game.environment_effect}"))
    play.say(*deployment_lines(play, game))
    if game.dropped:
        play.say(fact("On the board", described(game.dropped)))
    in_force = [fact(effect.name, effect.text) for effect in game.effects]
    if game.leads.forewarned_dv:
        in_force.append(fact("Reinforcements owed", f"{game.leads.forewarned_dv} DV, once combat begins."))
    lasting = [*rule_lines(game), *lead_lines(play.campaign, game)] if in_full else []
    if in_force or lasting:
        play.say(heading("In force"), *in_force, *lasting)
    if in_full:
        play.say(*force_lines(play, game))
    _offer_buttons(play, game)
    play.result(f"{game.name}: Turning Point {game.turning_point}")


def _cp(game: Scenario) -> str:
    if game.cp is not None:
        return str(game.cp)
    shift = game.leads.cp + game.cp_gained
    return f"your usual {shift:+}" if shift else "as usual"


def deployment_lines(play: Play, game: Scenario) -> Iterator[Step]:
    going = party(play.campaign, game)
    down = [f"{o.name} ({outing.result})" for o in going if (outing := o.outing_in(game.id))]
    names = [o.name for o in going if not o.outing_in(game.id)] + [hired for hired, _ in hires(game)]
    if names:
        yield fact("Deployed", listed(names))
    if down:
        yield fact("Down", listed(down))


def _offer_buttons(play: Play, game: Scenario) -> None:
    turn = game.turning_point
    play.offer(
        button(f"End Turning Point {turn}", "scenario event", game, primary=True, turning_point=turn),
        button("Loot", "who loots", game),
        button("Casualty", "who is down", game),
        button("Move sentries", "how many sentries", game),
        button("Finish", "scenario finish", game),
    )
    if game.leads.forewarned_dv:
        play.offer(button("Combat begins", "scenario combat", game, primary=True))
    if game.cp is None:
        play.offer(button("Count CP", "how many cp", game))
    else:
        for label, by in (("Spend 1 CP", -1), ("Gain 1 CP", 1)):
            if 0 <= game.cp + by <= MAX_CP:
                play.offer(Offer(label=label, call=call("scenario cp", scenario=game.id, was=game.cp, by=by)))
    offer_loose_ends(play, game)
    if names := {effect.name[:_NAME_IN_MENU]: effect.name for effect in game.effects if effect.until is None}:
        picks = tuple(Pick(label=name, value=short) for short, name in names.items())
        ending = call("scenario end effect", scenario=game.id)
        play.offer(Menu(label="An effect has ended", call=ending, option="effect", picks=picks))


@action("scenario end effect")
def end_effect(play: Play, *, scenario: int, effect: str) -> None:
    require_retinue(play, "end an effect")
    game = existing(play, scenario)
    ended = next((held for held in game.effects if held.name[:_NAME_IN_MENU] == effect), None)
    if ended is None:
        raise Refusal("That effect has already ended.", button("Tracker", "scenario show", game))
    show_tracker(play, play.put(game.but(effects=[held for held in game.effects if held is not ended])))
    play.result(f"Ended: {ended.name}")


@action("scenario cp")
def change_cp(play: Play, *, scenario: int, was: int, by: int) -> None:
    require_retinue(play, "change the CP")
    game = existing(play, scenario)
    if game.cp != was:
        raise Refusal("The CP have changed since that card.", button("Tracker", "scenario show", game))
    show_tracker(play, play.put(game.but(cp=was + by), quietly=True))
    play.result(f"CP {was} → {was + by}")


# The tracker's other buttons ask first, privately. A private question takes one answer, so a double click
# can't roll twice, and yet the tracker's own button goes on working.


@action("who loots", read_only=True, private=True)
def who_loots(play: Play, *, scenario: int) -> None:
    game = existing(play, scenario)
    _offer_each(play, standing(play.campaign, game), "loot", game)
    play.offer(Offer(label="Someone else", call=call("loot", scenario=game.id)))
    play.result("Who searches?")


@action("who is down", read_only=True, private=True)
def who_is_down(play: Play, *, scenario: int) -> None:
    game = existing(play, scenario)
    _offer_each(play, standing(play.campaign, game), "casualty", game)
    if not play.controls:
        raise Refusal("None of your operatives is still standing. /casualty takes any name.")
    play.say(note("The Casualty Test is rolled at once. Militia take none."))
    play.result("Who went down?")


def _offer_each(play: Play, operatives: Sequence[Operative], verb: str, game: Scenario) -> None:
    for operative in sorted(operatives, key=lambda operative: operative.player != play.actor.id):
        if may_roll(play, operative):
            play.offer(Offer(label=operative.name, call=call(verb, name=operative.id, scenario=game.id)))


@action("how many sentries", read_only=True, private=True)
def how_many_sentries(play: Play, *, scenario: int) -> None:
    existing(play, scenario)
    play.offer(*(Offer(label=str(n), call=call("scenario sentry", count=n)) for n in range(1, 11)))
    play.result("How many sentries move?")


@action("how many cp", read_only=True, private=True)
def how_many_cp(play: Play, *, scenario: int) -> None:
    game = existing(play, scenario)
    play.say(note(f"With Investigations and Events, that is {_cp(game)}."))
    play.offer(*(Offer(label=str(n), call=call("scenario edit", scenario=game.id, cp=n)) for n in range(10)))
    play.result("How many CP has the retinue now?")
