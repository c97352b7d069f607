"""A Fight from start to finish: the Duel, the knock-down, and the winners' Strikes."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from rules.battle_companies.combat.bout import Bout
from rules.battle_companies.combat.duel import Duel, count_duel_dice, roll_duel_dice
from rules.battle_companies.combat.encounter import Combatant, Encounter
from rules.battle_companies.combat.figures import count_attacks, find_strength, has_charge_bonus
from rules.battle_companies.combat.heroic_actions import call_heroic_actions
from rules.battle_companies.combat.wounding import (
    Blow,
    Target,
    knock_flying,
    land,
    roll_to_wound,
    throw_riders,
)

_TOO_STRONG_TO_FALL = 6
_MOST_TARGETS = 6  # that a card has buttons for


def resolve_fight(bout: Bout) -> None:
    call_heroic_actions(bout)
    dice = []
    for model in bout.encounter.models:
        dice += roll_duel_dice(bout, model, bout.settle(partial(count_duel_dice, bout, model)))
    bout.winner = Duel(bout, dice).decide()
    attacks = list_attacks(bout, bout.winner)
    for foe in list_knocked_down(bout, bout.winner):
        knock_down(bout, foe)
    _make_strikes(bout, attacks, list_targets(bout.encounter, bout.winner))
    throw_riders(bout)


def list_attacks(bout: Bout, side: int) -> list[Combatant]:
    """Each of the winners, once for every Attack that it strikes with."""
    return [model for model in bout.encounter.list_side(side) for _ in range(_count_strikes(bout, model))]


def _count_strikes(bout: Bout, model: Combatant) -> int:
    if bout.settle(lambda: bout.is_prone(model)):
        bout.begun[model.name, "Prone"] = 0
        bout.say(f"{model.name} may stand up, and makes no Strikes.")
        return 0
    return 0 if {"shielding", "transfixed"} & set(model.circumstances) else count_attacks(bout, model)


def list_knocked_down(bout: Bout, side: int) -> list[Combatant]:
    chargers = [model for model in bout.list_engaged(side) if has_charge_bonus(bout, model)]
    return [foe for foe in bout.list_engaged(1 - side) if any(_knocks_down(bout, m, foe) for m in chargers)]


def knock_down(bout: Bout, foe: Combatant) -> None:
    if bout.is_mounted(foe):
        knock_flying(bout, foe)
    else:
        bout.begun[foe.name, "Prone"] = 1
        bout.say(f"The charge knocks {foe.name} Prone.")


def _knocks_down(bout: Bout, model: Combatant, foe: Combatant) -> bool:
    strength = find_strength(bout, foe)
    if bout.has(model, "monstrous-charge"):
        return strength < find_strength(bout, model)
    return strength < _TOO_STRONG_TO_FALL and "monster" not in foe.keywords


def list_targets(encounter: Encounter, side: int) -> list[Target]:
    """The losers in the order that they were named, each rider before its mount unless the winners say."""
    parts = (True, False) if side in encounter.mounts_first else (False, True)
    return [
        Target(foe, is_mount) for foe in encounter.list_side(1 - side) if foe.is_engaged for is_mount in parts
    ]


def count_blows(bout: Bout, target: Target) -> int:
    """How many Strikes one Attack makes."""
    return 2 if bout.settle(lambda: bout.is_trapped(target.model)) else 1


def roll_strikes(bout: Bout, striker: Combatant, target: Target, count: int) -> list[Blow]:
    if target.is_mount or not bout.has(target.model, "bulwark"):
        return roll_to_wound(bout, striker, target, count)
    dice = bout.roll(striker, "reaching the rider", count, "needs 5+, or it strikes the mount")
    through = sum(die.face >= 5 for die in dice)
    mount = Target(target.model, is_mount=True)
    return [
        *roll_to_wound(bout, striker, target, through),
        *roll_to_wound(bout, striker, mount, count - through),
    ]


def _make_strikes(bout: Bout, attacks: Sequence[Combatant], targets: list[Target]) -> None:
    """Attacks go one at a time while there is another target to turn to, and then all together."""
    chosen = None
    while attacks and (targets := [target for target in targets if target.stands(bout)]):
        if chosen is None or chosen not in targets:
            chosen = _choose_target(bout, attacks[0], targets)
        now = 1 if any(_outlasts(target, chosen) for target in targets) else len(attacks)
        blows = []
        for _, same in groupby(attacks[:now], key=lambda model: model.name):
            strikers = list(same)
            blows += roll_strikes(bout, strikers[0], chosen, len(strikers) * count_blows(bout, chosen))
        land(bout, blows)
        attacks = attacks[now:]


def _outlasts(other: Target, chosen: Target) -> bool:
    """Whether another target will still be there once the chosen one is slain."""
    if other.model is not chosen.model:
        return True
    return other is not chosen and not other.bolts


def _choose_target(bout: Bout, striker: Combatant, targets: Sequence[Target]) -> Target:
    if len({target.model.name for target in targets}) == 1:
        return targets[0]
    offered = sorted(targets, key=lambda target: target.is_mount)[:_MOST_TARGETS]
    return offered[
        bout.ask(striker, f"Whom does {striker.name} strike?", [target.name for target in offered])
    ]
