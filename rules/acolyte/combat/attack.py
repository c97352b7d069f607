"""/shoot and /fight, their form's answers, and the buttons that carry an attack on."""

from typing import Annotated

from pydantic import Field

from rules import attacks, library
from rules.acolyte.combat.attack_form import WITH, attack_form
from rules.acolyte.combat.circumstances import COLLAPSE, Declared, Tick, set_up
from rules.acolyte.combat.fight import resolve_fight
from rules.acolyte.combat.odds import battle_or_roster, find_anyone
from rules.acolyte.combat.outcome import apply, describe_attack, may_spend_cp
from rules.acolyte.combat.require import list_weapons
from rules.acolyte.combat.setup import Result, Setup
from rules.acolyte.combat.shot import resolve_shot
from rules.acolyte.roster.model import Operative
from rules.acolyte.scenario.counts import Battle, Combatant, open_battle, require_battle
from rules.acolyte.scenario.current import require_retinue
from rules.acolyte.scenario.damage import describe_wounds, find_fighter, match_enemies, require_picked
from rules.actions import action, suggests
from rules.controls import call
from rules.names import slug
from rules.play import Options, Play
from rules.refusal import FormNeeded, Refusal
from rules.rights import owns, require_roller


def resolve(setup: Setup, referee: attacks.Referee) -> Result:
    return resolve_fight(setup, referee) if setup.melee else resolve_shot(setup, referee)


RULES = attacks.AttackRules(Setup, resolve, apply)


@action("shoot")
def shoot(
    play: Play,
    *,
    name: str | None = None,
    target: str | None = None,
    weapon: str | None = None,
    modifier: int = 0,
    cover: bool = False,
    obscured: bool = False,
    scenario: int | None = None,
) -> None:
    declared = Declared(False, weapon, modifier=modifier, cover=cover, obscured=obscured)
    _attack_by_name(play, scenario, name, target, declared)


@action("fight")
def fight(
    play: Play,
    *,
    name: str | None = None,
    target: str | None = None,
    weapon: str | None = None,
    modifier: int = 0,
    assists: Annotated[int, Field(ge=0, le=5)] = 0,
    scenario: int | None = None,
) -> None:
    _attack_by_name(play, scenario, name, target, Declared(True, weapon, modifier=modifier, assists=assists))


def _attack_by_name(
    play: Play, card: int | None, name: str | None, target: str | None, declared: Declared
) -> None:
    """A button gives no target, and opens the form."""
    require_retinue(play, "make an attack")
    battle = require_battle(play, card)
    is_collapse = (
        not declared.melee
        and slug(name or "") == COLLAPSE.key
        and not play.campaign.find(Operative, name or "")
    )
    attacker = find_fighter(play, battle, name) if name and not is_collapse else None
    if target is None or name is None:
        sent = call("attack", scenario=battle.scenario.id, melee=declared.melee or None)
        sent = sent.given(attacker=COLLAPSE.key if is_collapse else None)
        raise FormNeeded(attack_form(play, battle, sent, attacker, melee=declared.melee, ticked=()))
    _attack(
        play,
        battle,
        attacker,
        find_fighter(play, battle, target, option="target", besides=attacker),
        declared,
    )


@action("attack")
def attack_by_form(
    play: Play,
    *,
    scenario: int,
    melee: bool = False,
    attacker: str = "",
    other_attacker: str = "",
    defender: str = "",
    other_defender: str = "",
    ticks: list[Tick] | None = None,
    ticked: tuple[Tick, ...] = (),
    was_injured: bool | None = None,
) -> None:
    """Carry out a form's answers. With no `ticks` it opens the form for a further target of the same shot."""
    require_retinue(play, "make an attack")
    battle = require_battle(play, scenario)
    if bool(attacker) == bool(other_attacker) or (
        ticks is not None and bool(defender) == bool(other_defender)
    ):
        raise Refusal("Pick one attacker and one target.")
    who, _, weapon = (attacker or other_attacker).partition(WITH)
    fighter = None if who == COLLAPSE.key else require_picked(battle, who)
    whom, _, target_weapon = (defender or other_defender).partition(WITH)
    if not whom:
        sent = play.call.given(ticked=None)
        raise FormNeeded(attack_form(play, battle, sent, fighter, melee=melee, ticked=ticked))
    declared = Declared(
        melee, weapon or None, target_weapon or None, ticks=ticks or (), was_injured=was_injured
    )
    _attack(play, battle, fighter, require_picked(battle, whom), declared)


def _attack(
    play: Play, battle: Battle, attacker: Combatant | None, target: Combatant, declared: Declared
) -> None:
    if attacker and attacker.datasheet.operative:
        require_roller(play, attacker.datasheet.operative)
    # One who has fallen to its own Hot weapon still finishes its Blast.
    for fighter in (attacker if declared.was_injured is None else None, target):
        if fighter and fighter.down:
            raise Refusal(f"{fighter.name} is {describe_wounds(fighter)}, so nothing was rolled.")
    if attacker == target:
        raise Refusal(f"{target.name} can't attack itself. Name another target.")
    if declared.melee and attacker and "enemy" not in (attacker.side, target.side):
        raise Refusal(f"{attacker.name} and {target.name} are both of the retinue. Name an enemy.")
    setup = set_up(play, battle, attacker, target, declared)
    involved = [setup.attacker.key, setup.target.key]
    attacks.begin(play, RULES, battle.scenario, describe_attack(setup), setup, involved)


@action("attack answer")
def answer(play: Play, *, attack: int, pick: int) -> None:
    require_retinue(play, "fight for the retinue")
    attacks.answer(play, RULES, attack, pick)


@action("attack reroll")
def reroll(play: Play, *, attack: int, side: int) -> None:
    """Resolve the latest attack again, with the same dice and one failed die re-rolled for 1 CP."""
    require_retinue(play, "spend CP")
    settled = attacks.require_open(play, attack)
    battle, setup = require_battle(play, settled.scenario), Setup.model_validate(settled.setup)
    both = setup.attacker, setup.target
    fighters = [require_picked(battle, who.key) for who in both if who.key != COLLAPSE.key]
    who = both[side]
    if who.model:
        require_roller(play, battle.operatives[who.model])
    involved = {(fighter.side, fighter.key) for fighter in fighters}
    is_overtaken = setup.turning_point != battle.scenario.turning_point or any(
        c.id > attack and c.id not in setup.counts and (c.side, c.target) in involved for c in battle.counts
    )
    if is_overtaken or any(f.datasheet.operative and f.datasheet.operative.down for f in fighters):
        raise Refusal("The game has moved on since that attack, so it is too late to re-roll.")
    if not may_spend_cp(battle):
        raise Refusal("The tracker has no CP left. /scenario edit cp corrects that.")
    setup = setup.but(**{"target" if side else "attacker": who.but(bought=who.bought + 1)})
    again = settled.but(setup=setup.model_dump(mode="json", exclude_defaults=True), picks=(), revises=True)
    attacks.run(play, RULES, again, setup)


@suggests("attacker")
def attackers(play: Play, options: Options) -> list[str]:
    battle = open_battle(play)
    standing = battle.standing("operative", "militia", "enemy") if battle else []
    standing.sort(key=lambda f: bool(f.datasheet.operative and not owns(play, f.datasheet.operative)))
    return [fighter.name for fighter in standing]


@suggests("attack target")
def targets(play: Play, options: Options) -> list[str]:
    """The other side comes first. With no scenario there are the kinds of enemy, for /odds."""
    if (battle := open_battle(play)) is None:
        return list(
            dict.fromkeys(row.name for table in library.of_kind(play, "faction") for row in table.rows)
        )
    is_enemys = bool(match_enemies(battle, str(options.get("name", ""))))
    standing = battle.standing("operative", "militia", "enemy")
    return [f.name for f in sorted(standing, key=lambda fighter: (fighter.side == "enemy") == is_enemys)]


@suggests("attack weapon")
def weapons(play: Play, options: Options) -> list[str]:
    who = find_anyone(play, battle_or_roster(play), str(options.get("name", ""))).datasheet
    return [*list_weapons(who, melee=False), *list_weapons(who, melee=True)]
