"""Choosing the enemy by hand: /scenario enemy, and /enemy add, remove, swap and collection."""

import re
from collections import Counter
from typing import Annotated

from pydantic import Field

from rules import library
from rules.acolyte.book import GOD_RULES
from rules.acolyte.roster.retinue import retinue, save_retinue
from rules.acolyte.scenario.counts import Battle, faction_of
from rules.acolyte.scenario.current import button, current, reload, require_open_scenario, require_retinue
from rules.acolyte.scenario.damage import match_enemies, refuse_unknown
from rules.acolyte.scenario.enemy import bestiary
from rules.acolyte.scenario.enemy.force import (
    choose_faction,
    draw_force,
    number_enemies,
    refill_force,
    spare_models,
    total_dv,
)
from rules.acolyte.scenario.enemy.lines import force_lines, god_lines, write_numbers
from rules.acolyte.scenario.muster import Muster
from rules.acolyte.scenario.state import Enemy, Scenario
from rules.actions import action, suggests
from rules.controls import MAX_PICKS, Blank, Form, Menu, Offer, Pick, call
from rules.names import MAX_NAME, choose, clean_name, listed, quoted, slug, tidy
from rules.parsing import split_list
from rules.play import Options, Play
from rules.refusal import FormNeeded, Refusal
from rules.report import fact, note, warning
from rules.rights import require_master

MAX_ENEMIES = 400


@action("enemy show", read_only=True)
def show(play: Play, *, scenario: int | None = None) -> None:
    plan = require_open_scenario(play, scenario)
    _show_force(play, plan)
    play.result(f"The enemy in {plan.name}")


def _show_force(play: Play, plan: Scenario) -> None:
    """Each menu is used once, and the card that answers it has new ones."""
    play.say(*Muster.of(play.campaign, plan).budget_lines(), *force_lines(play, plan, in_full=True))
    battle = Battle.of(play, plan)
    rows = (
        {row.name: row for row in battle.faction.rows if len(row.name) <= MAX_NAME} if battle.faction else {}
    )
    if kinds := [Pick(label=f"{name}, {bestiary.dv_of(row)} DV", value=name) for name, row in rows.items()]:
        adding = call("enemy add", scenario=plan.id)
        play.offer(Menu(label="Add an enemy", call=adding, option="operative", picks=kinds[:MAX_PICKS]))
    if standing := [Pick(label=f.name, value=str(f.key)) for f in battle.standing("enemy")]:
        removing = call("enemy remove", scenario=plan.id)
        play.offer(Menu(label="Remove an enemy", call=removing, option="enemy", picks=standing[:MAX_PICKS]))
    if god_lines(battle.faction, plan):
        gods = [Pick(label=f"{god}: {rule}", value=god) for god, rule in GOD_RULES.items() if god != plan.god]
        choosing = call("scenario enemy", scenario=plan.id)
        play.offer(Menu(label="Choose another god", call=choosing, option="god", picks=tuple(gods)))
    play.offer(
        button("Back to the scenario", "scenario show", plan, primary=True),
        Offer(label="Redraw enemy", call=call("scenario enemy", scenario=plan.id)),
        Offer(label="Models we own", call=call("enemy collection"), repeatable=True),
    )
    if plan.faction:
        play.offer(button("Budget only", "scenario enemy", plan, faction="none"))


@action("scenario enemy")
def redraw(
    play: Play,
    *,
    faction: str | None = None,
    specialist: str | None = None,
    god: str | None = None,
    scenario: int | None = None,
) -> None:
    """Naming only the SPECIALIST or the god keeps the force; anything else draws it again."""
    if god and not (faction or specialist):
        require_retinue(play, "choose the cult's god")
    else:
        require_master(play, "redraw the enemy force or pick its SPECIALIST")
    plan = require_open_scenario(play, scenario)
    if god:
        plan = plan.but(god=choose(god, {name: name for name in GOD_RULES}, "god"))
    if faction or not (specialist or god):
        if faction or not faction_of(play, plan):
            plan = plan.but(faction=choose_faction(play, faction))
        plan = draw_force(play, plan.but(specialist=""))
    if specialist:
        table = faction_of(play, plan)
        if table is None:
            raise Refusal("This scenario has no faction to pick a SPECIALIST from. Name a faction too.")
        plan = plan.but(specialist=choose(specialist, {row.name: row.name for row in table.rows}, "enemy"))
    _show_force(play, play.put(plan))
    play.result(f"The enemy in {plan.name}")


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
    matches = match_enemies(battle, typed)
    if not matches:
        raise refuse_unknown(play, typed, battle.on_side("enemy"), "enemy")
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
        _show_force(play, plan)
    else:  # The tracker lists the force, and is redrawn.
        play.offer(button("Tracker", "scenario show", plan))


@action("enemy collection")
def record_collection(play: Play, *, models: str | None = None) -> None:
    require_retinue(play, "record the group's models")
    held = retinue(play.campaign)
    if models is None:
        blank = Blank(
            option="models",
            label="The enemy models that you own",
            hint="Like: 8 Cultist Fighter, 1 Cult Leader. Or none, to draw freely",
            default=_write_collection(held.collection),
            required=True,
            long=True,
        )
        raise FormNeeded(Form(title="Models we own", call=call("enemy collection"), blanks=(blank,)))
    collection = _read_collection(play, models)
    if collection == held.collection:
        raise Refusal("That is the collection already, so nothing changed.")
    save_retinue(play, held.but(collection=collection))
    if collection:
        play.say(fact("Draws keep to", _write_collection(collection)))
    else:
        play.say(note("Enemies are drawn from the whole of their faction."))
    if plan := current(play.campaign):
        _replace_unowned(play, plan.numbered())
        play.offer(button("Back to the scenario", "scenario show", plan, primary=True))
    play.result("The group's enemy models")


def _write_collection(collection: dict[str, int]) -> str:
    return "; ".join(f"{count} {name}" for name, count in collection.items())


def _read_collection(play: Play, typed: str) -> dict[str, int]:
    """Reads "8 Cultist Fighters", "8 x Cultist Fighter", "Cultist Fighter x8" and "Cult Leader"."""
    known = {row.name: row.name for faction in library.of_kind(play, "faction") for row in faction.rows}
    by_slug = {slug(name): name for name in known}
    collection: Counter[str] = Counter()
    for part in map(tidy, split_list(typed)):
        found = re.fullmatch(r"(?:([0-9]{1,3}) ?(?:[xX] |× ?)?)?(.*?)(?::? [xX×]? ?([0-9]{1,3}))?", part)
        if found is None or slug(part) in by_slug:
            name, count = part, 1
        else:
            name, count = found[2], int(found[1] or found[3] or 1)
        collection[by_slug.get(slug(name).removesuffix("s")) or choose(name, known, "enemy")] += count
    return dict(collection)


def _replace_unowned(play: Play, plan: Scenario) -> None:
    faction = faction_of(play, plan)
    spare = faction and spare_models(play, plan, faction)
    if not spare or not (short := [name for name, count in spare.items() if count < 0]):
        return
    if plan.status != "planned" or plan.force_prepared:
        play.say(warning(f"{plan.name} has more than that of {listed(short)}. /enemy swap changes one."))
        return
    kept = list(plan.enemies)
    for enemy in reversed(plan.enemies):
        if spare[enemy.name] < 0:
            spare[enemy.name] += 1
            kept.remove(enemy)
    play.put(refill_force(play, plan, kept), quietly=True)


@suggests("enemy kind")
def enemy_kinds(play: Play, options: Options) -> list[str]:
    scenario = current(play.campaign)
    factions = [scenario and faction_of(play, scenario), *library.of_kind(play, "faction")]
    return list(dict.fromkeys(row.name for faction in factions if faction for row in faction.rows))


@suggests("enemy")
def enemy_names(play: Play, options: Options) -> list[str]:
    scenario = current(play.campaign)
    enemies = Battle.of(play, scenario).on_side("enemy") if scenario else []
    return [fighter.name for fighter in sorted(enemies, key=lambda fighter: fighter.down)]
