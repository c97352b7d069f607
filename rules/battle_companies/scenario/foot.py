"""What every card of a running scenario ends with: the turn, who is left, the menus and the buttons."""

from collections.abc import Sequence

from rules.battle_companies.combat.buttons import list_attack_buttons
from rules.battle_companies.scenario.briefing import rules_button
from rules.battle_companies.scenario.kill import build_kill_menu
from rules.battle_companies.scenario.losses import count_strength, find_reached_ending
from rules.battle_companies.scenario.outing import Outing, on_the_field, outings_in, with_ratings
from rules.battle_companies.scenario.state import (
    Scenario,
    Side,
    companies_in,
    finish_button,
    players_of,
    tracker_button,
)
from rules.battle_companies.scenario.tracker_menus import build_menu, build_rarer_menus, cut_name
from rules.battle_companies.scenario.turn import list_turn_buttons
from rules.controls import Control, Offer
from rules.play import Play
from rules.report import Foot, Step, fact, note

_NAME_IN_STATUS = 20


def is_playing(play: Play, scenario: Scenario) -> bool:
    return play.actor.id in players_of(play.campaign, *companies_in(play.campaign, scenario))


def build_foot(play: Play, scenario: Scenario) -> Foot:
    field = on_the_field(play.campaign, scenario)
    menus = [menu for side in scenario.sides for menu in build_menu(scenario, side, field)]
    return Foot(
        scenario=scenario.id,
        lines=tuple(describe_status(scenario, field)),
        controls=(*build_kill_menu(scenario, field), *menus, *_list_buttons(scenario, field)),
    )


def list_behind_foot(play: Play, scenario: Scenario) -> list[Control]:
    everyone = outings_in(play.campaign, scenario)
    rated, field = with_ratings(scenario, everyone), [outing for outing in everyone if not outing.absent]
    menus = [menu for side in scenario.sides for menu in build_rarer_menus(rated, side, field)]
    return [*menus, *([] if scenario.has_ended else [finish_button(scenario)]), rules_button(scenario)]


def _list_buttons(scenario: Scenario, field: Sequence[Outing]) -> list[Offer]:
    """A card with buttons of its own may have no room for the last of these."""
    first = (
        [finish_button(scenario).but(primary=True)]
        if scenario.has_ended
        else list_attack_buttons(scenario, field)
    )
    return [*first, *list_turn_buttons(scenario, field), tracker_button(scenario)]


def describe_status(scenario: Scenario, field: Sequence[Outing]) -> list[Step]:
    sides = ", ".join(filter(None, (_describe_strength(scenario, side, field) for side in scenario.sides)))
    status, ending = fact(f"Turn {scenario.turn}", sides), _describe_ending(scenario, field)
    return [status, note(ending)] if ending else [status]


def _describe_strength(scenario: Scenario, side: Side, field: Sequence[Outing]) -> str:
    strength = count_strength(side, field)
    has_priority = scenario.priority is not None and side == scenario.sides[scenario.priority]
    if not strength.started:
        return f"{cut_name(side.name, _NAME_IN_STATUS)} (Priority)" if has_priority else ""
    state = " (Broken, at a quarter)" if strength.is_at_a_quarter else " (Broken)" * strength.is_broken
    return f"{cut_name(side.name, _NAME_IN_STATUS)} {strength.left} left{state}{' (Priority)' * has_priority}"


def _describe_ending(scenario: Scenario, field: Sequence[Outing]) -> str:
    if scenario.has_ended:
        return "The game has ended."
    if (reached := find_reached_ending(scenario, field)) is None:
        return ""
    if reached.roll_at_most:
        return f"It ends after this turn on a D6 of 1-{reached.roll_at_most}."
    return "The game ends after this turn." if reached.at_end_of_turn else "These losses end the game."
