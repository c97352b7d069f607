"""A Hero's or Warrior's fields, as they are typed and exported."""

from rules.battle_companies.book import WOUNDS
from rules.battle_companies.company import Company, company_of, company_to_join
from rules.battle_companies.fighter import Fighter
from rules.fields import (
    ITEMS,
    NAME,
    NOTES,
    PLAYER,
    STATUS,
    Field,
    is_nothing,
    list_field,
    number_field,
    word_field,
)
from rules.play import Play

KINDS = ("hero", "warrior")
MAX_XP = 105


def _transfer(play: Play, fighter: Fighter, text: str) -> Fighter:
    return fighter if is_nothing(text) else fighter.but(company=company_to_join(play, text, fighter).id)


FIELDS = (
    NAME,
    word_field("kind", "Kind", KINDS),
    Field(
        "company",
        "Company",
        lambda campaign, fighter: company_of(campaign, fighter).name,
        _transfer,
        lambda campaign, _: [company.name for company in campaign.all(Company)],
    ),
    STATUS,
    number_field("xp", "XP", 0, MAX_XP, blank=0),
    number_field("move", "Move", 1, 24),
    number_field("wounds", "Wounds", 1, 99),
    number_field("fate", "Fate", 0, 9, blank=0),
    list_field("conditions", "Conditions", list(WOUNDS), stacking=["Old Battle Wound"]),
    ITEMS,
    NOTES,
    PLAYER,
)
