"""What a model's items and special rules do, for its datacard and for its picture."""

from rules.battle_companies.data.armoury import Creature
from rules.battle_companies.data.special_rules import find_effect
from rules.battle_companies.progression.abilities import describe_gains
from rules.battle_companies.roster.company.army import army_of_model
from rules.battle_companies.roster.model import Fighter
from rules.campaign import Campaign


def describe_items(campaign: Campaign, fighter: Fighter) -> dict[str, str]:
    """The effect of each item that has one, by its name. What was entered by hand is left to its player."""
    gear = fighter.list_gear() if fighter.has_rated_gear else []
    effects = {one.item.name: one.piece.effect for one in gear if one.counts and one.piece.effect}
    gains = describe_gains(campaign, fighter)
    return effects | {item.name: gains[item.name] for item in fighter.items if item.name in gains}


def describe_rules(campaign: Campaign, fighter: Fighter) -> dict[str, str]:
    """All its special rules by name, each with its effect or, where that isn't known, with nothing."""
    gains = describe_gains(campaign, fighter)
    effects = {
        name: gains.get(name) or (find_effect(name) if fighter.printed else "") for name in fighter.rules
    }
    army = army_of_model(campaign, fighter)
    if army and fighter.is_hero and not fighter.is_wanderer:
        effects |= {rule.name: rule.effect for rule in army.hero_rules}
    return effects


def list_stats(campaign: Campaign, fighter: Fighter) -> dict[str, str]:
    """The stats that it plays with. A Hunting Dog has its master's Courage."""
    stats, printed = fighter.stats(), fighter.printed
    if isinstance(printed, Creature) and printed.masters_courage and not stats["Courage"]:
        master = campaign.get(Fighter, fighter.master)
        stats["Courage"] = master.stats()["Courage"] if master else ""
    return stats
