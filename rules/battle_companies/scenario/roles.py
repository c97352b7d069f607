"""Attacker and Defender, in the scenarios that have them."""

from typing import Literal

from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.scenario.state import Scenario
from rules.controls import Offer, call
from rules.play import Play

SIDES: tuple[Literal[0, 1], ...] = (0, 1)


def assign_roles(play: Play, scenario: Scenario) -> Scenario:
    """Decide who attacks. Each side wins a roll-off as often as the other, so that is one draw."""
    roles = scenario.book.roles if scenario.book else "none"
    captive = play.campaign.get(Fighter, scenario.rescue)
    if roles == "roll-off":
        winner = play.pick("The roll-off to attack", SIDES, lambda index: scenario.sides[index].name)
        return scenario.but(attacker=winner)
    if roles == "rescuer-attacks" and captive:
        return scenario.but(attacker=0 if scenario.sides[0].company == captive.company else 1)
    return scenario.but(attacker=None)


def offer_roles(play: Play, scenario: Scenario) -> None:
    """Let players who settled the roles at the table say so. In a rescue there is nothing to settle."""
    if not (scenario.is_open and scenario.book and scenario.book.has_attacker) or scenario.rescue:
        return
    for index in SIDES:
        if index != scenario.attacker:
            label = f"{scenario.sides[index].name} attacks" if scenario.attacker is None else "Swap roles"
            play.offer(Offer(label=label, call=call("scenario edit", scenario=scenario.id, attacker=index)))
