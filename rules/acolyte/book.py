"""The game's printed tables, and its house rules."""

from rules.play import HouseRule
from rules.tables import load_tables

TABLES = load_tables("rules.acolyte")

SCAR_PENALTY = HouseRule(
    "scar-penalty",
    {
        "casualty": "Old wounds count against the Casualty Test.",
        "all-tests": "Old wounds also count against the Battle Scar and Permanent Injury tests.",
    },
)
UNUSED_FINDS = HouseRule(
    "unused-finds",
    {
        "stash": "A find that nobody takes into the next scenario goes to the stash.",
        "reassigned": "A find that nobody takes into the next scenario is gone.",
    },
    for_new_campaigns="reassigned",
)

# A Chaos Cult's gods, each with the rule that it gives CULTIST operatives.
GOD_RULES = {
    "Khorne": "Fury. After a Charge, a CULTIST's first strike in a fight does 1 more damage.",
    "Nurgle": "Rot. On a D6 of 6, an incapacitated CULTIST is replaced by a Zombie with an Engage order.",
    "Slaanesh": "Decadence. Fighting an injured target, a CULTIST resolves two hits in place of its first.",
    "Tzeentch": "Fate. Whoever fights or shoots at a CULTIST can't re-roll attack dice.",
}

# What each lasting result does, by name.
SCARS = {row.name: row.effect for row in TABLES["battle-scar"].rows if 2 <= row.low <= 5}
PERMANENT_INJURIES = {row.name: row.effect for row in TABLES["permanent-injury"].rows if row.low >= 2}
CONDITIONS = SCARS | PERMANENT_INJURIES
