"""The reward that gives a Hero a free roll on its path, and makes a Warrior a Hero."""

from rules.battle_companies.progression.results import earn_roll, withdraw_roll
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.roster.wargear.loadout import make_hero
from rules.play import Play
from rules.report import warning


def change_free_advance(play: Play, fighter: Fighter, old: str, new: str) -> Fighter:
    """The model with what one of an outing's rewards gives, in place of what another gave. It isn't saved."""
    if old == new or fighter.status == "dead":
        return fighter
    if old == "roll":
        fighter = withdraw_roll(play, fighter)
    elif old == "hero":
        fighter = _unmake_hero(play, fighter)
    if new == "roll":
        return earn_roll(play, fighter)
    if new == "hero" and fighter.last_outing:
        return make_hero(fighter).but(last_outing=fighter.last_outing.but(made_hero=True))
    return fighter


def _unmake_hero(play: Play, hero: Fighter) -> Fighter:
    if not hero.is_hero:
        return hero
    if hero.rank or hero.paths or hero.increases or hero.special_rules:
        play.say(warning(f"{hero.name} has advanced since, and stays a Hero. /roster edit changes that."))
        return hero
    outings = [outing.but(made_hero=False) for outing in hero.outings]
    return hero.with_outings(outings).but(
        kind="warrior", fate=max(hero.fate - 1, 0), special_rules=hero.innate_rules, innate_rules=()
    )
