"""What the special rules and gear that a Hero has gained do, looked up from their names on its sheet."""

from rules.battle_companies.content import paths_of
from rules.battle_companies.data.gains import Ability, Gain, GearGain, RuleGain
from rules.battle_companies.progression.gains import describe_effect, find_ability
from rules.battle_companies.roster.company.army import army_of_model
from rules.battle_companies.roster.model import Fighter
from rules.campaign import Campaign
from rules.names import slug


def list_active_rules(campaign: Campaign, hero: Fighter) -> list[RuleGain]:
    """Those of the Hero's rules, from paths and from its army, that act between games."""
    army = army_of_model(campaign, hero)
    rules: dict[str, RuleGain] = {rule.key: rule for rule in army.hero_rules} if army and hero.is_hero else {}
    for gain in _list_possible_gains(campaign, hero):
        if isinstance(gain, RuleGain) and _acts(gain) and find_ability(hero, gain)[1]:
            rules.setdefault(gain.key, gain)
    return list(filter(_acts, rules.values()))


def _acts(rule: RuleGain) -> bool:
    return bool(rule.influence_after_game or rule.may_buy)


def describe_gains(campaign: Campaign, hero: Fighter) -> dict[str, str]:
    """The effect of each rule or item that the Hero has gained, by its name on the sheet."""
    gained = {*hero.special_rules, *hero.innate_rules}
    if not (gained or hero.paths):
        return {}
    items = {slug(item.name): item.name for item in hero.items}
    effects: dict[str, str] = {}
    for gain in _list_possible_gains(campaign, hero):
        if isinstance(gain, GearGain) and slug(gain.name) in items:
            effects.setdefault(items[slug(gain.name)], gain.effect)
        elif gained and isinstance(gain, Ability):
            name, level = find_ability(hero, gain)
            if name in gained:
                effects[name] = describe_effect(gain, level)
                gained.remove(name)  # Once every rule is found, only gear is still looked for.
    return {name: effect for name, effect in effects.items() if effect}


def _list_possible_gains(campaign: Campaign, hero: Fighter) -> list[Gain]:
    """Its own paths come first. A Hero with no army and no path has only what its player types."""
    army = army_of_model(campaign, hero)
    if not hero.is_hero or not (army or hero.paths):
        return []
    gains: list[Gain] = list(army.hero_upgrades) if army else []
    for path in sorted(paths_of(campaign).values(), key=lambda path: path.key not in hero.paths):
        gains += [*path.on_joining, *(gain for row in path.rows for gain in row.options)]
    return gains
