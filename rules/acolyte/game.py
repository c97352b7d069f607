"""ACOLYTE, as the shared code sees it."""

from rules.acolyte import briefing, datacard, injury, loot, scenario
from rules.acolyte.book import SCAR_PENALTY, TABLES
from rules.acolyte.fields import FIELDS, KINDS
from rules.acolyte.operative import Operative
from rules.game import Game

ACOLYTE = Game(
    key="acolyte",
    title="ACOLYTE",
    kinds=KINDS,
    model=Operative,
    records=(scenario.Scenario,),
    fields=FIELDS,
    tables=TABLES,
    house_rules=(SCAR_PENALTY,),
    modules=(briefing, injury, loot, scenario),
    datacard=datacard.datacard,
    roster=datacard.roster,
    overview=datacard.overview,
    prospects=injury.prospects,
    aliases=loot.aliases,
)
