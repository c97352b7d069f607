"""ACOLYTE, as the shared code sees it."""

from rules.acolyte import (
    advances,
    amend,
    briefing,
    datacard,
    deploy,
    enemy,
    events,
    experience,
    finish,
    injury,
    investigation,
    items,
    late,
    loot,
    recovery,
    setup,
    succession,
    tracker,
    upkeep,
)
from rules.acolyte.book import SCAR_PENALTY, TABLES
from rules.acolyte.fields import FIELDS, KINDS
from rules.acolyte.operative import Operative
from rules.acolyte.retinue import Retinue, set_assets
from rules.acolyte.scenario import Scenario
from rules.game import Game

ACOLYTE = Game(
    key="acolyte",
    title="ACOLYTE",
    kinds=KINDS,
    model=Operative,
    records=(Scenario, Retinue),
    fields=FIELDS,
    tables=TABLES,
    house_rules=(SCAR_PENALTY,),
    modules=(
        advances,
        amend,
        briefing,
        finish,
        deploy,
        enemy,
        events,
        experience,
        injury,
        investigation,
        items,
        late,
        loot,
        recovery,
        setup,
        succession,
        tracker,
    ),
    datacard=datacard.datacard,
    roster=datacard.roster,
    overview=datacard.overview,
    prospects=injury.prospects,
    edited=upkeep.edited,
    settings={"assets": set_assets},
    faults=upkeep.faults,
    stand_ins=(
        *(key for key, table in TABLES.items() if table.kind == "loot"),
        *("missions", "events", "investigations", "environment", "wildlife"),
    ),
    table_kinds=("faction", "rare-equipment"),
    aliases=loot.aliases,
)
