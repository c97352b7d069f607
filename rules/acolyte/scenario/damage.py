"""/damage: wounds that an operative, one of the militia or an enemy loses or regains."""

import re
from typing import Annotated

from pydantic import Field

from rules.acolyte.roster.model import Operative
from rules.acolyte.scenario.counts import Battle, Combatant, add_count, open_battle, require_battle
from rules.acolyte.scenario.current import button, require_open_scenario, require_retinue
from rules.acolyte.scenario.enemy.gods import roll_rot_for_count
from rules.acolyte.scenario.state import Scenario
from rules.actions import action, suggests
from rules.controls import MAX_PICKS, Blank, Form, Offer, Pick, call
from rules.names import counted, likely_names, quoted, slug
from rules.play import Options, Play
from rules.refusal import FormNeeded, Refusal
from rules.rights import may_roll

Amount = Annotated[int, Field(ge=-99, le=99)]


@action("damage")
def damage(play: Play, *, name: str, amount: Amount) -> None:
    require_retinue(play, "count wounds")
    battle = require_battle(play, None)
    _count_wounds(play, battle, find_fighter(play, battle, name, healing=amount < 0), amount)


@action("tracker wounds")
def damage_by_form(
    play: Play,
    *,
    scenario: int,
    ours: str = "",
    enemy: str = "",
    name: str = "",
    amount: Amount | None = None,
) -> None:
    """Open the tracker's Wounds form, or count its answer. `ours` and `enemy` are its two menus.

    Where they can't list everyone, it also takes a typed `name`.
    """
    require_retinue(play, "count wounds")
    if amount is None:
        raise FormNeeded(_form(Battle.of(play, require_open_scenario(play, scenario))))
    if sum(map(bool, (ours, enemy, name))) != 1:
        raise Refusal("Pick one who is wounded, and only one.")
    battle = require_battle(play, scenario)
    if name:
        damage(play, name=name, amount=amount)
    else:
        _count_wounds(play, battle, require_picked(battle, ours or enemy), amount)


def _form(battle: Battle) -> Form:
    blanks = []
    for option, label, fighters in (
        ("ours", "One of the retinue", battle.on_side("operative", "militia")),
        ("enemy", "Or an enemy", battle.on_side("enemy")),
    ):
        likeliest = sorted(fighters, key=lambda fighter: fighter.down)[:MAX_PICKS]
        picks = [Pick(label=f"{f.name}: {describe_wounds(f)}", value=pick_value(f)) for f in likeliest]
        if picks:
            blanks.append(Blank(option=option, label=label, picks=tuple(picks)))
    if sum(len(blank.picks) for blank in blanks) < len(battle.fighters):
        blanks.append(
            Blank(option="name", label="Or one who isn't listed", hint="An enemy's number, or a name")
        )
    blanks.append(Blank(option="amount", label="Wounds lost", hint="A negative number heals", required=True))
    return Form(
        title="Wounds", call=call("tracker wounds", scenario=battle.scenario.id), blanks=tuple(blanks)
    )


def pick_value(fighter: Combatant) -> str:
    return f"{fighter.side} {fighter.key}"


def require_picked(battle: Battle, value: str) -> Combatant:
    for fighter in battle.fighters.values():
        if pick_value(fighter) == value:
            return fighter
    raise Refusal(f"That model is no longer in {battle.scenario.name}.")


def match_enemies(battle: Battle, typed: str) -> list[Combatant]:
    """List the enemies that a number or a kind may mean, as in "3", "#3 Cult Leader" or "Cult Leader"."""
    enemies, wanted = battle.on_side("enemy"), slug(typed)
    for kind in (wanted, wanted.removesuffix("s")):
        if of_kind := [fighter for fighter in enemies if slug(battle.enemies[fighter.key].name) == kind]:
            return of_kind
    number = re.fullmatch(r"(?:enemy-)?([0-9]{1,4})", wanted)
    return [f for f in enemies if slug(f.name) == wanted or (number and f.key == int(number[1]))]


def require_enemies(play: Play, battle: Battle, typed: str, likely: list[Combatant]) -> list[Combatant]:
    """List the enemies that are meant, or refuse with a guess from among the `likely`."""
    if matches := match_enemies(battle, typed):
        return matches
    raise _refuse_unknown(play, typed, likely, "enemy")


def _refuse_unknown(play: Play, typed: str, among: list[Combatant], option: str) -> Refusal:
    likely = likely_names(typed, [fighter.name for fighter in among])[:4]
    hint = "Did you mean one of these?" if likely else "/scenario show lists everyone, with enemies' numbers."
    return Refusal(
        f"Nobody in this scenario is called {quoted(typed)}. {hint}",
        *(Offer(label=name, call=play.call.given(**{option: name})) for name in likely),
    )


def find_fighter(
    play: Play,
    battle: Battle,
    typed: str,
    *,
    healing: bool = False,
    option: str = "name",
    besides: Combatant | None = None,
) -> Combatant:
    """Of several of a kind it is the first that is standing, and that isn't `besides`."""
    if operative := play.campaign.find(Operative, typed):
        if operative.id not in battle.operatives:
            raise Refusal(
                f"{operative.name} isn't deployed in {battle.scenario.name}.",
                button("Deploy", "muster", battle.scenario),
            )
        return battle.fighters["operative", operative.id]
    militia = [f for f in battle.on_side("militia") if slug(typed) in (slug(f.name), f"militia-{f.key}")]
    matches = militia or match_enemies(battle, typed)
    if not matches:
        raise _refuse_unknown(play, typed, list(battle.fighters.values()), option)
    return min(matches, key=lambda fighter: (fighter.down, fighter == besides, healing and not fighter.lost))


def _count_wounds(play: Play, battle: Battle, fighter: Combatant, amount: int) -> None:
    scenario = battle.scenario
    if amount == 0:
        raise Refusal("Give the wounds lost, or a negative number to heal.")
    if fighter.side == "operative" and (down := battle.operatives[fighter.key].down):
        raise Refusal(f"{fighter.name} is down, and has had its Casualty Test: {down.result}.")
    if amount > 0 and fighter.down:
        raise Refusal(f"{fighter.name} is already {describe_wounds(fighter)}. A negative amount heals it.")
    if fighter.down and fighter.own_mark and not may_roll(play, battle.operatives[fighter.key]):
        raise Refusal(f"{fighter.name}'s own player counted it as down. Ask them to heal it.")
    if amount < 0 and not (fighter.lost or fighter.down):
        raise Refusal(f"{fighter.name} has lost no wounds.")
    add_count(play, scenario, what="wounds", side=fighter.side, target=fighter.key, amount=amount)
    battle = Battle.of(play, scenario)
    hurt = battle.fighters[fighter.side, fighter.key]
    change = f"{'loses' if amount > 0 else 'regains'} {counted(abs(amount), 'wound')}"
    offer_test(play, battle, hurt)
    outcome = f": {describe_wounds(hurt)}"
    if hurt.wounds is None and hurt.lost and not hurt.down:
        outcome = "" if hurt.lost == amount else f", and has now lost {hurt.lost}"
    if hurt.down and not fighter.down:
        outcome += roll_rot_for_count(play, battle, hurt)
    play.count(f"{hurt.name} {change}{outcome}", "bad" if hurt.down else "plain")


def describe_wounds(fighter: Combatant) -> str:
    if fighter.down:
        return "slain" if fighter.side == "enemy" else "down"
    if fighter.wounds is None:
        return describe_loss(fighter) if fighter.lost else "unhurt"
    return f"{fighter.left}/{fighter.wounds}" + (", injured" if fighter.injured else "")


def describe_loss(fighter: Combatant) -> str:
    """Complete "It has…" for one who is hurt and still standing."""
    if fighter.wounds is None:
        return f"lost {counted(fighter.lost, 'wound')}"
    return f"{fighter.left} of {fighter.wounds} left" + (", injured" if fighter.injured else "")


def casualty_test_button(scenario: Scenario, operative: Operative) -> Offer:
    return button(f"Test {operative.name} now", "casualty", scenario, primary=True, name=operative.id)


def offer_test(play: Play, battle: Battle, fighter: Combatant) -> None:
    """Offer the Casualty Test to an operative who has just gone down. Otherwise the debrief rolls it."""
    if fighter.side == "operative" and battle.operatives[fighter.key] in battle.untested:
        play.offer(casualty_test_button(battle.scenario, battle.operatives[fighter.key]))


@suggests("damage target")
def damage_targets(play: Play, options: Options) -> list[str]:
    fighters = battle.fighters.values() if (battle := open_battle(play)) else ()
    return [fighter.name for fighter in sorted(fighters, key=lambda fighter: fighter.down)]
