"""/scenario start: the Old Battle Wound rolls, and who takes the field."""

from typing import Literal

from rules.actions import action
from rules.battle_companies.injury.casualty import finish_button, tracker_button
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.scenario.briefing import brief
from rules.battle_companies.scenario.history import with_outing_in
from rules.battle_companies.scenario.rescue import awaiting_rescue, make_rescue, rescue_objective
from rules.battle_companies.scenario.roles import assign_roles
from rules.battle_companies.scenario.state import (
    Scenario,
    companies_in,
    fighters_in,
    on_the_field,
    rate_sides,
    require_open_scenario,
    require_participant,
)
from rules.battle_companies.scenario.tracker import draw_tracker
from rules.choices import buttons, open_choices
from rules.controls import Offer, call
from rules.dice import D6
from rules.names import listed
from rules.play import Play
from rules.records import Ref
from rules.refusal import Refusal
from rules.report import fact
from rules.rights import may_roll


@action("scenario start")
def start(
    play: Play,
    *,
    company: Ref | None = None,
    scenario: int | None = None,
    unsettled: Literal["wait", "sit out"] | None = None,
) -> None:
    """`unsettled` is a button's word on what to do while an earlier game's injury is still open."""
    current = require_open_scenario(play, company, scenario)
    require_participant(play, companies_in(play.campaign, current), "start its game")
    if current.status == "running":
        raise Refusal(f"{current.name} has already started.", tracker_button(current), finish_button(current))
    waiting = [fighter for fighter in fighters_in(play.campaign, current) if fighter.unsettled]
    if waiting and unsettled is None:
        raise _injuries_first(play, waiting)
    # A wound that has healed by now makes no roll.
    healing = [
        choice
        for hero in on_the_field(play.campaign, current)
        if "Old Battle Wound" in hero.conditions
        for choice in open_choices(play, hero, "heal")
    ]
    if healing and unsettled is None:
        raise Refusal(
            f"{healing[0].question} That comes before the Old Battle Wound rolls.",
            *_then_start(play, buttons(healing[0])),
            Offer(label="Start without healing", call=play.call.given(unsettled="sit out")),
        )
    if (waiting or healing) and unsettled == "wait":
        # A refusal would throw away the roll that came before this.
        brief(play, current)
        return
    for fighter in waiting:
        # A casualty with no roll yet may be only a rival's word, and that can't bench a model.
        if may_roll(play, fighter) or (fighter.unsettled and fighter.unsettled.injury):
            _leave_out(play, fighter, current, "an injury is still to be settled")
    if not rescue_objective(play.campaign, current) and (hero := awaiting_rescue(play.campaign, current)):
        play.say(fact(f"{hero.name} has been lost", f"a rescue takes the place of {current.name}."))
        current = assign_roles(play, make_rescue(play, current, hero))
    for fighter in on_the_field(play.campaign, current):
        _roll_old_battle_wounds(play, fighter, current)
    draw_tracker(play, play.put(rate_sides(play.campaign, current).but(status="running")))
    play.result(f"{current.fixture} begins")


def _injuries_first(play: Play, waiting: list[Fighter]) -> Refusal:
    offers = []
    for fighter in waiting:
        name = fighter.name
        scratch = [offer for choice in open_choices(play, fighter, "scratch") for offer in buttons(choice)]
        offers += [o.but(label=f"{name}: {o.label.removeprefix(f'{name}: ')}") for o in scratch] or [
            Offer(label=f"Roll for {name}", call=call("injury waiting", name=fighter.id))
        ]
    return Refusal(
        f"The last game's injuries come first. Still to settle: {listed([f.name for f in waiting])}.",
        *_then_start(play, offers),
        Offer(label="Start without them", call=play.call.given(unsettled="sit out")),
    )


def _then_start(play: Play, offers: list[Offer]) -> list[Offer]:
    if "dice" in play.call.options:  # they would be left over if the start had to wait
        return offers
    return [offer.but(call=offer.call.before(play.call.given(unsettled="wait"))) for offer in offers]


def _roll_old_battle_wounds(play: Play, hero: Fighter, scenario: Scenario) -> None:
    rolls = [
        play.roll(
            D6, f"{hero.name}'s Old Battle Wound", result=lambda n: "misses the game" if n == 1 else "fit"
        )
        for _ in range(hero.conditions.count("Old Battle Wound"))
    ]
    if rolls:
        hero, outing = with_outing_in(play, hero, scenario)
        absent = "an Old Battle Wound" if 1 in rolls else ""
        play.put(hero.but(outing=outing.but(old_wound_rolls=rolls, absent=absent)))


def _leave_out(play: Play, fighter: Fighter, scenario: Scenario, reason: str) -> None:
    fighter, outing = with_outing_in(play, fighter, scenario)
    play.put(fighter.but(outing=outing.but(absent=reason)))
