"""The tracker's text. A large battle is written with less detail, so that it stays short."""

from collections.abc import Iterator, Sequence
from enum import IntEnum

from rules.acolyte.combat.lines import mark
from rules.acolyte.scenario.briefing import assets, rule_lines
from rules.acolyte.scenario.counts import Battle, Combatant
from rules.acolyte.scenario.damage import describe_loss, describe_wounds
from rules.acolyte.scenario.enemy.lines import (
    describe_profile,
    exemplar_of,
    god_lines,
    group_by_kind,
    label_enemy,
    write_numbers,
)
from rules.campaign import Campaign
from rules.commands.item import described
from rules.names import counted
from rules.page import fits_one_page, lines_on_a_phone
from rules.report import Step, fact, heading, warning

_SHORT_NAME = 18
_MOST_LINES = 10  # of a phone's 16, since the title, the status and the latest count need the rest
# These two scars are the penalties for being injured, so an injured operative that has one gains no second.
_AS_IF_INJURED = ("Lingering Ailment", "Micro-motorics Disruption")


class Detail(IntEnum):
    NUMBERS = 0  # Names are cut short and the enemy have only their numbers, which the menus explain.
    BRIEF = 1  # The retinue shares a line, and effects have only their names.
    WOUNDS = 2
    ALL = 3  # It has what doesn't change during the scenario too, such as stats and rules.


def write_tracker(battle: Battle) -> list[Step]:
    """Write what changes during the scenario, with as much detail as a phone or at least a page holds."""
    for detail in (Detail.WOUNDS, Detail.BRIEF, Detail.NUMBERS):
        lines = list(_write_lines(battle, detail))
        if lines_on_a_phone(lines) <= _MOST_LINES:
            break
    while not fits_one_page(lines):
        del lines[-1]
    return lines


def write_in_full(campaign: Campaign, battle: Battle) -> Iterator[Step]:
    scenario = battle.scenario
    yield from _write_lines(battle, Detail.ALL)
    if scenario.initiative:
        yield fact("Initiative", f"the {scenario.initiative}")
    if scenario.objective:
        yield fact("Objective", scenario.objective)
    if scenario.has_environment:
        yield fact(scenario.environment, scenario.environment_in_force)
    if held := assets(campaign, scenario):
        yield fact("Strategic Assets", "; ".join(held))
    yield from rule_lines(scenario)


def _write_lines(battle: Battle, detail: Detail) -> Iterator[Step]:
    scenario, operatives = battle.scenario, battle.on_side("operative")
    if detail is Detail.ALL and battle.on_side("operative", "militia"):
        yield heading(f"Retinue: {scenario.role}" if scenario.role else "Retinue")
    if detail >= Detail.WOUNDS:
        yield from (_write_operative(battle, fighter, detail) for fighter in operatives)
    elif operatives:
        yield fact("Retinue", " · ".join(f"{_cut(f.name, detail)} {describe_wounds(f)}" for f in operatives))
    yield from _write_militia(battle, detail)
    yield from _write_enemy(battle, detail)
    if dv := scenario.leads.forewarned_dv:
        if battle.combat_began:
            yield warning(f"Enemy Forewarned: {dv} DV of reinforcements come as this Turning Point ends.")
        else:
            yield fact("Enemy Forewarned", f"{dv} DV of reinforcements, once combat begins.")
    if detail >= Detail.WOUNDS:
        yield from (fact(effect.name, effect.text) for effect in scenario.effects)
    elif scenario.effects:
        yield fact("In force", "; ".join(effect.name for effect in scenario.effects))
    if scenario.dropped:
        yield fact("On the board", described(scenario.dropped))


def _cut(name: str, detail: Detail) -> str:
    if detail is Detail.NUMBERS and len(name) > _SHORT_NAME:
        return f"{name[: _SHORT_NAME - 5]}…{name[-4:]}"
    return name


def _write_operative(battle: Battle, fighter: Combatant, detail: Detail) -> Step:
    operative, name = battle.operatives[fighter.key], fighter.name
    kills = list(battle.slayers.values()).count(operative.id)
    credited = [counted(kills, "kill")] if kills else []
    if operative.down:
        return fact(name, " · ".join([f"down ({operative.down.result})", *credited]))
    if fighter.down:
        return fact(name, " · ".join(["down, still to be tested", *credited]))
    parts = [describe_wounds(fighter)]
    if detail is Detail.ALL:
        conditions = {*operative.conditions, *(_AS_IF_INJURED if fighter.injured else ())}
        stats = operative.but(conditions=conditions).stats() if fighter.injured else operative.stats()
        parts += [f"{label} {value}" for label, value in stats.items() if value and label != "Wounds"]
        parts[-1] += mark(bool(operative.stand_ins))
        parts += operative.conditions
    return fact(name, " · ".join([*parts, *credited]))


def _write_militia(battle: Battle, detail: Detail) -> Iterator[Step]:
    militia = battle.on_side("militia")
    if detail is Detail.ALL and len(militia) <= 3:
        yield from (fact(fighter.name, describe_wounds(fighter)) for fighter in militia)
    elif militia and detail is Detail.ALL:
        yield fact("Militia", ", ".join(_add_wounds(f.name.removeprefix("Militia "), f) for f in militia))
    elif militia:
        hurt = [f"no. {f.key} {describe_wounds(f)}" for f in militia if f.lost or f.down]
        unhurt = [f"{len(militia) - len(hurt)} unhurt"] if len(hurt) < len(militia) else []
        yield fact("Militia", " · ".join([*unhurt, *hurt]))


def _add_wounds(name: str, fighter: Combatant) -> str:
    return f"{name} ({describe_wounds(fighter)})" if fighter.lost or fighter.down else name


def _write_enemy(battle: Battle, detail: Detail) -> Iterator[Step]:
    scenario, faction = battle.scenario, battle.faction
    if not battle.enemies:
        if scenario.budget:
            yield fact("Enemy budget", f"{scenario.budget} DV. /enemy add lists them here.")
        return
    if detail is Detail.ALL:
        yield heading(f"Enemy: {faction.label}" if faction else "Enemy")
    if detail is Detail.NUMBERS:
        yield fact("Enemy", _write_numbers_and_wounds(battle.standing("enemy")))
        return
    standing = [battle.enemies[fighter.key] for fighter in battle.standing("enemy")]
    for (name, dv), alike in group_by_kind(standing).items():
        parts = [_write_numbers_and_wounds([battle.fighters["enemy", enemy.number] for enemy in alike])]
        if detail is Detail.ALL:
            parts.append(f"{dv} DV" if dv else "no DV")
            parts.append(describe_profile(battle.figures, faction, alike))
        yield fact(label_enemy(faction, scenario, name), " · ".join(filter(None, parts)))
    if detail < Detail.ALL:
        return
    if battle.slain:
        yield fact("Slain", write_numbers(fighter.key for fighter in battle.slain))
    if exemplar := exemplar_of(scenario):
        yield fact("Exemplar", f"#{exemplar.number}, with a 4+ invulnerable save.")
    yield from god_lines(faction, scenario)


def _write_numbers_and_wounds(fighters: Sequence[Combatant]) -> str:
    unhurt = write_numbers(fighter.key for fighter in fighters if not fighter.lost)
    hurt = [f"#{fighter.key} has {describe_loss(fighter)}" for fighter in fighters if fighter.lost]
    return " · ".join(filter(None, [unhurt and unhurt + (" unhurt" if hurt else ""), *hurt]))
