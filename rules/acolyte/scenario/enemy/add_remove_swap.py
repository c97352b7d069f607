"""/enemy add, remove and swap: choosing the enemy force by hand."""

from typing import Annotated

from pydantic import Field

from rules import library
from rules.acolyte.scenario.counts import Battle, faction_of, open_battle
from rules.acolyte.scenario.current import current, reload, require_open_scenario, require_retinue
from rules.acolyte.scenario.damage import require_enemies
from rules.acolyte.scenario.enemy import bestiary
from rules.acolyte.scenario.enemy.force import (
    number_enemies,
    spare_models,
    total_dv,
)
from rules.acolyte.scenario.enemy.lines import write_numbers
from rules.acolyte.scenario.enemy.show import show_force
from rules.acolyte.scenario.state import Enemy, Scenario
from rules.actions import action, suggests
from rules.names import clean_name, quoted
from rules.play import Options, Play
from rules.refusal import Refusal
from rules.report import warning

MAX_ENEMIES = 400


@action("enemy add")
def add(
    play: Play,
    *,
    operative: str,
    count: Annotated[int, Field(ge=1, le=50)] = 1,
    dv: Annotated[int, Field(ge=0, le=99)] | None = None,
    scenario: int | None = None,
) -> None:
    require_retinue(play, "add an enemy")
    plan = require_open_scenario(play, scenario).numbered()
    if len(plan.opposition) + count > MAX_ENEMIES:
        raise Refusal(f"A scenario holds at most {MAX_ENEMIES} enemies.")
    added = number_enemies(play, plan, [_read_kind(play, plan, operative, dv)] * count)
    plan = plan.but(enemies=(*plan.enemies, *added))
    _save_force(play, plan, added[0].name)
    play.result(f"Enemy added: {write_numbers(enemy.number for enemy in added)} {added[0].name}")


@action("enemy remove")
def remove(play: Play, *, enemy: str, scenario: int | None = None) -> None:
    require_retinue(play, "remove an enemy")
    plan = require_open_scenario(play, scenario).numbered()
    gone = _find_enemy(play, plan, enemy)
    _save_force(play, _replace(plan, gone, []))
    play.result(f"Enemy removed: #{gone.number} {gone.name}")


@action("enemy swap")
def swap(
    play: Play, *, enemy: str, operative: str, dv: Annotated[int, Field(ge=0, le=99)] | None = None
) -> None:
    require_retinue(play, "swap an enemy")
    plan = require_open_scenario(play, None).numbered()
    old = _find_enemy(play, plan, enemy)
    new = _read_kind(play, plan, operative, dv).but(number=old.number)
    if new == old:
        raise Refusal(f"#{old.number} is that already.")
    _save_force(play, _replace(plan, old, [new]), new.name)
    play.result(f"Enemy #{old.number}: {old.name} → {new.name}")


def _find_enemy(play: Play, plan: Scenario, typed: str) -> Enemy:
    battle = Battle.of(play, plan)
    matches = require_enemies(play, battle, typed, battle.on_side("enemy"))
    return battle.enemies[min(matches, key=lambda fighter: fighter.down).key]


def _read_kind(play: Play, plan: Scenario, typed: str, dv: int | None) -> Enemy:
    """Make an enemy from a row of a faction, the scenario's own first, or from any name and a DV."""
    for faction in filter(None, [faction_of(play, plan), *library.of_kind(play, "faction")]):
        if row := faction.named(typed) or faction.named(typed.strip().removesuffix("s")):
            return Enemy(name=row.name, dv=bestiary.dv_of(row) if dv is None else dv)
    if dv is None:
        raise Refusal(
            f"No faction has an operative called {quoted(typed)}. Pick one from the list that appears as you "
            "type, or give its dv too."
        )
    return Enemy(name=clean_name(typed, "An enemy's name"), dv=dv)


def _replace(plan: Scenario, old: Enemy, new: list[Enemy]) -> Scenario:
    def replaced(enemies: tuple[Enemy, ...]) -> list[Enemy]:
        return [each for enemy in enemies for each in (new if enemy == old else [enemy])]

    return plan.but(
        enemies=replaced(plan.enemies),
        reinforcements=replaced(plan.reinforcements),
        wildlife=replaced(plan.wildlife),
    )


def _save_force(play: Play, plan: Scenario, added: str = "") -> None:
    if total_dv(plan.enemies) != total_dv(reload(play, plan).enemies):
        plan = plan.but(dv_by_hand=total_dv(plan.enemies) - plan.budget)
    play.put(plan, quietly=True)
    faction = faction_of(play, plan)
    if faction and (row := faction.named(added)):
        limit, spare = bestiary.number(row, "limit"), spare_models(play, plan, faction)
        if limit and sum(enemy.name == added for enemy in plan.opposition) > limit:
            play.say(warning(f"By its faction, a force has at most {limit} × {added}."))
        if spare and spare[added] < 0:
            play.say(warning(f"That is more of {added} than /enemy collection says you own."))
    if plan.status == "planned" or "scenario" in play.call.options:
        show_force(play, plan)


@suggests("enemy kind")
def enemy_kinds(play: Play, options: Options) -> list[str]:
    scenario = current(play.campaign)
    factions = [scenario and faction_of(play, scenario), *library.of_kind(play, "faction")]
    return list(dict.fromkeys(row.name for faction in factions if faction for row in faction.rows))


@suggests("enemy")
def enemy_names(play: Play, options: Options) -> list[str]:
    enemies = battle.on_side("enemy") if (battle := open_battle(play)) else []
    return [fighter.name for fighter in sorted(enemies, key=lambda fighter: fighter.down)]
