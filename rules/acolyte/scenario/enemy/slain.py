"""/enemy slain: counting a kill, and crediting an operative with it."""

from rules.acolyte.roster.model import Operative
from rules.acolyte.scenario.counts import Battle, add_count, require_battle
from rules.acolyte.scenario.current import require_retinue
from rules.acolyte.scenario.damage import require_enemies
from rules.acolyte.scenario.enemy.gods import roll_rot_for_count
from rules.actions import action
from rules.lookup import model_named
from rules.play import Play
from rules.records import Ref
from rules.refusal import Refusal


@action("enemy slain")
def mark_slain(play: Play, *, enemy: str, by: Ref | None = None, scenario: int | None = None) -> None:
    """Count an enemy as slain, and credit `by` with it. One that is already slain is only credited."""
    require_retinue(play, "count a kill")
    battle = require_battle(play, scenario)
    matches = require_enemies(play, battle, enemy, battle.on_side("enemy"))
    fighter = min(matches, key=lambda each: (each.down, each.key in battle.slayers))
    slayer = None if by is None else _find_slayer(play, battle, by)
    if not fighter.down:
        add_count(play, battle.scenario, what="down", target=fighter.key, by=slayer and slayer.id)
        rot = roll_rot_for_count(play, battle, fighter)
        play.count(f"{fighter.name} is slain" + (f" by {slayer.name}" if slayer else "") + rot, "good")
    elif slayer and battle.slayers.get(fighter.key) != slayer.id:
        add_count(play, battle.scenario, what="credit", target=fighter.key, by=slayer.id)
        play.count(f"{slayer.name} is credited with {fighter.name}", "good")
    else:
        raise Refusal(
            f"{fighter.name} is already slain. If it isn't, /damage with a negative amount heals it."
        )


@action("credit")
def credit(play: Play, *, scenario: int, enemy: int, by: int) -> None:
    """Credit a kill from the tracker's menu, unless the kill was undone since the menu was drawn."""
    require_retinue(play, "credit a kill")
    if enemy not in (fighter.key for fighter in require_battle(play, scenario).slain):
        raise Refusal(f"Enemy #{enemy} is no longer counted as slain.")
    mark_slain(play, enemy=str(enemy), by=by, scenario=scenario)


def _find_slayer(play: Play, battle: Battle, name: Ref) -> Operative:
    # A kill doesn't rest on the operative's sheet, so it mustn't block undoing a change to that.
    operative = play.campaign.find(Operative, name) or model_named(play, Operative, name, option="by")
    if operative.id not in battle.operatives:
        raise Refusal(f"{operative.name} isn't deployed in {battle.scenario.name}.")
    return operative
