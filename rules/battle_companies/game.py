"""Battle Companies, as the shared code sees it."""

from rules.battle_companies import (
    addendum,
    advance,
    briefing,
    closing,
    companies,
    company,
    consequences,
    datacard,
    deeds,
    enlisting,
    finish,
    influence,
    injury,
    planning,
    ranks,
    recount,
    rescue,
    start,
)
from rules.battle_companies.book import HEALING, TABLES
from rules.battle_companies.faults import faults
from rules.battle_companies.fields import FIELDS, KINDS
from rules.battle_companies.fighter import Fighter
from rules.battle_companies.scenario import Scenario
from rules.game import Game

BATTLE_COMPANIES = Game(
    key="battle-companies",
    title="Battle Companies",
    kinds=KINDS,
    model=Fighter,
    records=(company.Company, Scenario),
    fields=FIELDS,
    tables=TABLES,
    house_rules=(HEALING,),
    modules=(
        addendum,
        advance,
        briefing,
        consequences,
        closing,
        companies,
        company,
        datacard,
        deeds,
        finish,
        influence,
        injury,
        planning,
        ranks,
        recount,
        rescue,
        start,
    ),
    datacard=datacard.datacard,
    roster=datacard.roster,
    overview=datacard.overview,
    prospects=injury.prospects,
    enlist=enlisting.enlist,
    edited=enlisting.edited,
    faults=faults,
    stand_ins=("missions",),
    table_kinds=("reinforcements", "path"),
)
