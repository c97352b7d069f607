"""Battle Companies, as the shared code sees it."""

from rules.battle_companies import company, datacard, injury
from rules.battle_companies.book import HEALING, TABLES
from rules.battle_companies.fields import FIELDS, KINDS
from rules.battle_companies.fighter import Fighter
from rules.game import Game

BATTLE_COMPANIES = Game(
    key="battle-companies",
    title="Battle Companies",
    kinds=KINDS,
    model=Fighter,
    records=(company.Company,),
    fields=FIELDS,
    tables=TABLES,
    house_rules=(HEALING,),
    modules=(company, injury),
    datacard=datacard.datacard,
    roster=datacard.roster,
    overview=datacard.overview,
    prospects=injury.prospects,
    enlist=company.enlist,
)
