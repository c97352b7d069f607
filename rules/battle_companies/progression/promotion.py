"""A Warrior's promotion along its army's advancements."""

from rules.battle_companies.data.recruits import Loadout
from rules.battle_companies.roster.company import company_of
from rules.battle_companies.roster.company.army import army_of_model, warn_of_bows
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.roster.wargear.loadout import refit
from rules.campaign import Campaign
from rules.play import Play


def find_promotions(campaign: Campaign, warrior: Fighter) -> dict[str, Loadout] | None:
    """What a Warrior may become, by name. None means that the bot can't tell, and its player must say."""
    army = army_of_model(campaign, warrior)
    if army is None or not warrior.book_profile or warrior.is_hero:
        return None
    promotions = army.list_promotions(warrior.book_profile, warrior.list_options())
    return {army.describe(loadout): loadout for loadout in promotions}


def promote(campaign: Campaign, warrior: Fighter, loadout: Loadout) -> Fighter:
    army = army_of_model(campaign, warrior)
    assert army, "only a Warrior with an army has promotions"
    return refit(warrior, army, loadout)


def warn_of_new_bow(play: Play, before: Fighter, after: Fighter) -> None:
    if before.book_profile != after.book_profile and after.has_bow and not before.has_bow:
        warn_of_bows(play, company_of(play.campaign, after))
