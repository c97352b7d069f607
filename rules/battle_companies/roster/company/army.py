"""A company's army, and the limits that it sets. They warn, and never block."""

from collections.abc import Sequence

from rules.battle_companies.book import COMPANY_SIZE
from rules.battle_companies.content import armies_of
from rules.battle_companies.data.armies import Army
from rules.battle_companies.roster.company import Company, company_of, living
from rules.battle_companies.roster.model import Fighter
from rules.campaign import Campaign
from rules.play import Play
from rules.report import warning


def army_of(campaign: Campaign, company: Company) -> Army | None:
    """The company's army, if it has one. A group's own version wins over the book's."""
    return armies_of(campaign).get(company.army) if company.army else None


def army_of_model(campaign: Campaign, fighter: Fighter) -> Army | None:
    return army_of(campaign, company_of(campaign, fighter))


def list_roster(campaign: Campaign, company: Company) -> list[Fighter]:
    """The living models that take a place in the company. A Creature takes none."""
    return [fighter for fighter in living(campaign, company) if not fighter.is_creature]


def find_size_limit(campaign: Campaign, company: Company) -> int:
    army = army_of(campaign, company)
    return army.max_models if army else COMPANY_SIZE


def warn_of_size(play: Play, company: Company) -> None:
    size, limit = len(list_roster(play.campaign, company)), find_size_limit(play.campaign, company)
    if size > limit:
        play.say(warning(f"{company.name} has {size} models, and a company normally stops at {limit}."))


def count_bows(army: Army, fighters: Sequence[Fighter]) -> int:
    """How many of these models count towards the bow limit."""
    return sum(fighter.has_bow for fighter in fighters if fighter.book_profile not in army.bow_limit_exempt)


def warn_of_bows(play: Play, company: Company) -> None:
    if army := army_of(play.campaign, company):
        roster = list_roster(play.campaign, company)
        bows, limit = count_bows(army, roster), army.count_bows_allowed(len(roster))
        too_many = warning(f"{company.name} has {bows} bows, and its bow limit is {limit}.")
        if bows > limit and too_many not in play.steps:
            play.say(too_many)
