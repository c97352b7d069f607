"""Whether a Hero can take a result of its path, and what that does to its sheet.

A sheet holds a special rule by its name alone, so that it can be typed, edited and exported like any other.
The name also tells how far the rule has improved, as in "Command/Compel (4+)".
"""

from rules.battle_companies.data.armies import Army
from rules.battle_companies.data.gains import Ability, Gain, GearGain, RuleGain, SpellGain, StatGain
from rules.battle_companies.data.paths import Row
from rules.battle_companies.data.special_rules import find_effect
from rules.battle_companies.roster.model import STATS, Fighter
from rules.battle_companies.roster.wargear.gear import find_piece
from rules.battle_companies.roster.wargear.loadout import give_gear, increase_stat
from rules.item import Item
from rules.names import MAX_NAME, slug, tidy
from rules.parsing import MAX_LIST


def name_ability(ability: Ability, level: int) -> str:
    """Its name on a sheet, once it has been taken so many times."""
    if isinstance(ability, SpellGain):
        suffix = f" ({ability.casting[level - 1]}+)"
    else:
        suffix = f" ×{level}" if level > 1 else ""
    return tidy(ability.name[: MAX_NAME - len(suffix)] + suffix)


def find_ability(hero: Fighter, ability: Ability) -> tuple[str, int]:
    """The name under which a Hero has an ability, and its level. The level is 0 if the Hero lacks it."""
    held = {slug(name): name for name in hero.rules}
    spellings = [(slug(name_ability(ability, level)), level) for level in range(ability.levels, 0, -1)]
    spellings += [(slug(ability.name), 1), (ability.key, 1)]
    return next(((held[spelling], level) for spelling, level in spellings if spelling in held), ("", 0))


def can_take(hero: Fighter, army: Army | None, gain: Gain) -> bool:
    """A stat that nobody has entered can't be held to its cap, so it may always improve."""
    if isinstance(gain, StatGain):
        value, earlier = hero.find_base_stat(gain.stat), hero.increases.count(gain.stat)
        if len(hero.increases) >= MAX_LIST:
            return False
        if value is None:
            return not (gain.once and earlier)
        return gain.allows(value, earlier) and 1 <= gain.improve(value) <= STATS[gain.stat]
    if isinstance(gain, GearGain):
        held = {slug(item.name) for item in hero.items} | {gear.piece.key for gear in hero.list_gear()}
        return len(hero.items) < MAX_LIST and held.isdisjoint((gain.key, slug(gain.name)))
    if max(len(hero.special_rules), len(hero.innate_rules)) >= MAX_LIST:
        return False
    is_free = army is not None and any(rule.key == gain.key for rule in army.hero_rules)
    return max(find_ability(hero, gain)[1], int(is_free)) < gain.levels


def list_takeable(hero: Fighter, army: Army | None, row: Row) -> list[Gain]:
    return [gain for gain in row.options if can_take(hero, army, gain)]


def list_options(hero: Fighter, army: Army | None, row: Row) -> list[Gain]:
    """What a Hero may take for a row: its gains, and its army's Hero upgrade in place of a special rule."""
    options = list_takeable(hero, army, row)
    if army and any(isinstance(gain, Ability) for gain in options):
        options += [
            upgrade
            for upgrade in army.hero_upgrades
            if can_take(hero, army, upgrade)
            and (not upgrade.only_for or not hero.printed or set(upgrade.only_for) & set(hero.keywords))
        ]
    return options


def name_gain(hero: Fighter, gain: Gain) -> str:
    """What the Hero would gain by taking it now."""
    if isinstance(gain, StatGain):
        return f"+1 {gain.stat}"
    if isinstance(gain, GearGain):
        return gain.name
    return name_ability(gain, find_ability(hero, gain)[1] + 1)


def describe_effect(gain: Gain, level: int) -> str:
    if isinstance(gain, StatGain):
        return ""
    if isinstance(gain, SpellGain):
        return gain.effect or find_effect(gain.name)
    return gain.improves_to[level - 2] if isinstance(gain, RuleGain) and level > 1 else gain.effect


def describe_next_effect(hero: Fighter, gain: Gain) -> str:
    return describe_effect(gain, find_ability(hero, gain)[1] + 1 if isinstance(gain, Ability) else 1)


def apply_gain(hero: Fighter, army: Army | None, gain: Gain) -> Fighter:
    """The Hero with a gain that it can take."""
    if isinstance(gain, StatGain):
        return increase_stat(hero, gain.stat)
    if isinstance(gain, GearGain):
        piece = find_piece(gain.key, (*army.wargear, *army.equipment) if army else ())
        if piece is None:
            return hero.but(items=(*hero.items, Item(name=tidy(gain.name))))
        return give_gear(hero, army, piece, price=None if gain.rated else "included")
    earlier, level = find_ability(hero, gain)
    improved = name_ability(gain, level + 1)
    for field in ("special_rules", "innate_rules"):
        if earlier in (names := getattr(hero, field)):
            return hero.but(**{field: [improved if name == earlier else name for name in names]})
    if gain.rated:
        return hero.but(special_rules=(*hero.special_rules, improved))
    return hero.but(innate_rules=(*hero.innate_rules, improved))
