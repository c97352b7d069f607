"""/enemy next: activating an enemy, and saying what it does."""

from collections.abc import Iterator

from rules.acolyte.combat.edit_weapons import offer_unprofiled
from rules.acolyte.combat.lines import mark, weapon_lines
from rules.acolyte.scenario.counts import Battle, Combatant, add_count, require_battle
from rules.acolyte.scenario.current import button, end_turn_button, require_retinue
from rules.acolyte.scenario.damage import describe_wounds, pick_value, require_enemies
from rules.acolyte.scenario.enemy.lines import label_enemy, write_numbers
from rules.acolyte.scenario.state import Scenario
from rules.actions import action
from rules.controls import MAX_PICKS, Menu, Offer, Pick, call
from rules.names import slug
from rules.play import Play
from rules.refusal import Refusal
from rules.report import Step, fact, note, warning

# Each kind's steps, and when it takes an Engage order.
_BEHAVIOURS = {
    "Brawler": (("Fight", "Charge the nearest", "{move} towards the nearest, to {cover}"), "Fight or Charge"),
    "Marksman": (("Fall Back", "Shoot", "{move} to {cover} with a clear shot"), "Shoot"),
}
_SOUGHT = {"sandstorm": "shelter", "subsidence": "firm ground"}  # in the place of cover
_MISSION_RULES = ("Priority Action", "Priority Target", "Target Location", "Reloading")


@action("enemy next")
def activate(
    play: Play, *, enemy: str | None = None, scenario: int | None = None, instead_of: int | None = None
) -> None:
    """Activate the enemy that is named, or one at random. `instead_of` is one that is ready after all."""
    require_retinue(play, "activate an enemy")
    battle = require_battle(play, scenario)
    fighter = _find_named(play, battle, enemy) if enemy else _pick_ready(play, battle)
    if instead_of in battle.activations:
        play.remove(battle.activations[instead_of])
    if fighter.key in battle.activations:
        play.say(warning(f"{fighter.name} has already activated in this Turning Point."))
    else:
        turn = battle.scenario.turning_point
        add_count(play, battle.scenario, what="activation", target=fighter.key, amount=turn)
    battle = Battle.of(play, battle.scenario)
    _show_activation(play, battle, fighter)
    effects = battle.scenario.effects
    if stuns := [e for e in effects if e.target == pick_value(fighter) and e.name.startswith("Stun")]:
        play.put(battle.scenario.but(effects=[effect for effect in effects if effect not in stuns]))
    elif others := [Pick(label=other.name, value=str(other.key)) for other in battle.ready[:MAX_PICKS]]:
        # A swap couldn't give back a Stun that this activation has ended, though Undo can.
        swapping = call("enemy next", scenario=battle.scenario.id, instead_of=fighter.key)
        play.offer(Menu(label="Another goes instead…", call=swapping, option="enemy", picks=others))


def _find_named(play: Play, battle: Battle, typed: str) -> Combatant:
    matches = require_enemies(play, battle, typed, battle.standing("enemy"))
    fighter = min(matches, key=lambda each: (each.down, each.key in battle.activations))
    if fighter.down:
        raise Refusal(f"{fighter.name} is slain.", button("Next enemy", "enemy next", battle.scenario))
    return fighter


def _pick_ready(play: Play, battle: Battle) -> Combatant:
    if battle.ready:
        return play.pick_quietly(battle.ready)
    if not battle.enemies:
        raise Refusal(
            "No enemy is listed. /enemy add lists them.", button("Enemy", "enemy show", battle.scenario)
        )
    raise Refusal(
        "No enemy is still ready. Ending the Turning Point readies those who stand.",
        end_turn_button(battle.scenario),
    )


def _show_activation(play: Play, battle: Battle, fighter: Combatant) -> None:
    scenario, who = battle.scenario, fighter.datasheet
    is_armed = bool(who.profile.loadouts) and not who.unprofiled
    kinds = ["Brawler" if who.is_brawler else "Marksman"] if is_armed else list(_BEHAVIOURS)
    play.say(*_write_orders(scenario, fighter))
    if not is_armed:
        play.say(note("It is a Brawler unless it has a ranged weapon with at least its melee Dmg."))
    for kind in kinds:
        play.say(*_write_steps(scenario, kind))
    stats = who.profile.but(wounds=None).describe_stats()
    play.say(note(" · ".join(filter(None, [describe_wounds(fighter), stats])) + mark(who.stand_in)))
    if fighter.injured:
        play.say(note('Being injured, its Move is 2" shorter and its Hit is worse by 1.'))
    play.say(*(fact(e.name, e.text) for e in scenario.effects if e.target == pick_value(fighter)))
    if who.profile.loadouts:
        play.say(*weapon_lines(who.weapons, explained=False))
    play.say(fact("Still ready", write_numbers(other.key for other in battle.ready) or "nobody"))
    _offer_attacks(play, battle, fighter, kinds)
    offer_unprofiled(play, who.unprofiled)
    label = label_enemy(battle.faction, scenario, who.kind)
    play.result(f"#{fighter.key} {label} activates")


def _write_orders(scenario: Scenario, fighter: Combatant) -> Iterator[Step]:
    """What the mission asks of an enemy. Wildlife heeds only the Priority Target."""
    is_wild = any(creature.number == fighter.key for creature in scenario.wildlife)
    if is_wild:
        yield fact("Wildlife", "it attacks both sides, and ignores objectives.")
    rules = {
        name.strip().title(): text.strip() for name, _, text in (r.partition(":") for r in scenario.rules)
    }
    for name in ("Priority Target",) if is_wild else _MISSION_RULES:
        if rules.get(name):
            yield fact(name, rules[name] + (", before any step below" if name == "Priority Action" else ""))


def _write_steps(scenario: Scenario, kind: str) -> Iterator[Step]:
    steps, engages = _BEHAVIOURS[kind]
    environment = slug(scenario.environment)
    words = {
        "move": "Reposition" if environment == "thin-atmosphere" else "Reposition, then Dash,",
        "cover": _SOUGHT.get(environment, "cover"),
    }
    yield fact(kind, f"it does the first that it can, with an Engage order if it will {engages}.")
    yield from (fact(str(number), step.format(**words)) for number, step in enumerate(steps, 1))


def _offer_attacks(play: Play, battle: Battle, fighter: Combatant, kinds: list[str]) -> None:
    scenario, who = battle.scenario, fighter.datasheet
    can_shoot = "Marksman" in kinds or any(not weapon.melee for weapon in who.weapons)
    for verb, kind in (("shoot", "Marksman"), ("fight", "Brawler"))[0 if can_shoot else 1 :]:
        attack = button(f"It {verb}s", verb, scenario, primary=kinds == [kind], name=f"#{fighter.key}")
        play.offer(attack.but(more=kind not in kinds))
    play.behind_more(Offer(label="Its profile", call=call("enemy edit", operative=who.kind), repeatable=True))
