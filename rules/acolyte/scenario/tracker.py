"""The tracker: the live card that shows how a running scenario stands. `foot.py` has its controls."""

from rules.acolyte.scenario.briefing import briefing_in_full, show_briefing
from rules.acolyte.scenario.counts import Battle, add_count, require_battle, totals_of
from rules.acolyte.scenario.current import (
    button,
    offer_to_finish,
    reports_for,
    require_open_scenario,
    require_retinue,
)
from rules.acolyte.scenario.damage import (
    offer_test,
    require_picked,
)
from rules.acolyte.scenario.foot import NAME_IN_MENU, list_occasional_buttons
from rules.acolyte.scenario.state import Scenario
from rules.acolyte.scenario.tracker_lines import write_in_full, write_tracker
from rules.actions import action
from rules.controls import call
from rules.play import Play
from rules.refusal import Refusal
from rules.report import fact, heading, note


def draw_live_card(play: Play, scenario: Scenario) -> None:
    """Write a scenario's tracker or, once it isn't running, what an old copy of that turns into."""
    if scenario.status == "running":
        show_tracker(play, scenario)
    elif scenario.status == "planned":
        show_briefing(play, scenario)
    else:
        if score := scenario.result or totals_of(play, scenario):
            play.say(fact("Score", f"{score.vp} VP · {score.slain_dv} DV slain"))
        offer_to_finish(play, scenario)
        play.result(f"{scenario.name}: {scenario.status}")


def show_tracker(play: Play, scenario: Scenario) -> None:
    battle = Battle.of(play, scenario)
    play.say(*write_tracker(battle))
    play.offer(*list_occasional_buttons(play, battle))
    play.go_live(scenario)
    play.result(f"{scenario.name}: Turning Point {scenario.turning_point}")


@action("tracker more", read_only=True, private=True)
def show_in_full(play: Play, *, scenario: int) -> None:
    """Show the briefing in full and, once the scenario is running, everyone's stats."""
    ongoing = require_open_scenario(play, scenario)
    play.say(*briefing_in_full(play, ongoing))
    if ongoing.status == "running":
        play.say(heading("The tracker in full"), *write_in_full(play.campaign, Battle.of(play, ongoing)))
        play.offer(button("Change the enemy", "enemy show", ongoing))
    play.result(f"{ongoing.name} in full")


@action("scenario end effect")
def end_effect(play: Play, *, scenario: int, effect: str) -> None:
    require_retinue(play, "end an effect")
    ongoing = require_open_scenario(play, scenario)
    ended = next((held for held in ongoing.effects if held.name[:NAME_IN_MENU] == effect), None)
    if ended is None:
        raise Refusal("That effect has already ended.")
    play.put(ongoing.but(effects=[held for held in ongoing.effects if held is not ended]))
    play.count(f"Ended: {ended.name}")


@action("tracker pick")
def pick(play: Play, *, scenario: int, pick: str) -> None:
    """Search, or go down. Only its own player rolls an operative's test, and anyone else marks it as down."""
    deed, _, key = pick.partition(" ")
    if deed == "loot":
        play.run(call("loot", name=int(key) if key else None, scenario=scenario))
        return
    battle = require_battle(play, scenario)
    fighter = require_picked(battle, pick)
    if fighter.side == "operative" and reports_for(play, battle.operatives[fighter.key]):
        play.run(call("casualty", name=fighter.key, scenario=scenario))
        return
    require_retinue(play, "count a casualty")
    if fighter.down:
        raise Refusal(f"{fighter.name} is already down. Only an operative's own player rolls its test.")
    add_count(play, battle.scenario, what="down", side=fighter.side, target=fighter.key)
    battle = Battle.of(play, battle.scenario)
    if fighter.side == "operative":
        play.say(note("Its player can test it now. Otherwise the debrief does."))
    offer_test(play, battle, fighter)
    play.count(f"{fighter.name} is down", "bad")
