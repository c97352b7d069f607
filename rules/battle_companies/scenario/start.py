"""/scenario start: the Old Battle Wound rolls, and who takes the field."""

from typing import Literal

from rules import scenarios
from rules.actions import action
from rules.battle_companies.injury.old_wounds import roll_old_wound
from rules.battle_companies.roster.model import TO_ANSWER, Fighter
from rules.battle_companies.scenario.briefing import brief
from rules.battle_companies.scenario.claims import save_tally
from rules.battle_companies.scenario.entered_dice import ReportedDice
from rules.battle_companies.scenario.outing import count_games_before, on_the_field, outings_in
from rules.battle_companies.scenario.rescue import awaiting_rescue, make_rescue, rescue_objective
from rules.battle_companies.scenario.roles import assign_roles
from rules.battle_companies.scenario.state import (
    companies_in,
    finish_button,
    reports_for,
    require_free,
    require_open_scenario,
    require_participant,
    tracker_button,
)
from rules.battle_companies.scenario.tracker import draw_tracker
from rules.choices import buttons, open_choices
from rules.controls import Offer, call
from rules.kept_rolls import keeping_dice
from rules.names import listed
from rules.play import Play
from rules.records import Ref
from rules.refusal import Refusal
from rules.report import fact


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
    require_free(play, current)
    waiting = [outing.fighter for outing in outings_in(play.campaign, current) if outing.fighter.unsettled]
    if waiting and unsettled is None:
        raise _injuries_first(play, waiting)
    # A wound that has healed by now makes no roll.
    healing = [
        choice
        for outing in on_the_field(play.campaign, current)
        if "Old Battle Wound" in outing.fighter.conditions
        for choice in open_choices(play, outing.fighter, "heal")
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
    hero = awaiting_rescue(play.campaign, current)
    if hero and hero.id != current.rescue:
        title = current.name if rescue_objective(play.campaign, current) else None
        play.say(fact(f"{hero.name} has been lost", f"a rescue takes the place of {current.name}."))
        current = assign_roles(play, make_rescue(play, current, hero, title))
    current = scenarios.start(play, current)
    dice = ReportedDice(play, current)
    for outing in on_the_field(play.campaign, current):
        fighter, asked = outing.fighter, outing.fighter.unsettled
        # A casualty with no roll yet may be only a rival's word, and that can't bench a model.
        if asked and (reports_for(play, current, fighter) or asked.purpose.startswith(TO_ANSWER)):
            save_tally(play, outing, outing.tally.but(absent="an injury is still to be settled"))
        elif wounds := fighter.conditions.count("Old Battle Wound"):
            purpose = f"old wounds after {count_games_before(play.campaign, outing)}"
            with dice.of(fighter), keeping_dice(play, fighter, purpose, current):
                rolls = [roll_old_wound(play, fighter) for _ in range(wounds)]
            save_tally(play, outing, outing.tally.but(old_wound_rolls=rolls, counted_in=False))
    dice.check_all_used()
    draw_tracker(play, current)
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
