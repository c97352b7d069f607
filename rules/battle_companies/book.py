"""The game's printed tables, and its house rule."""

from rules.game import HouseRule
from rules.tables import load_tables

TABLES = load_tables("rules.battle_companies")

HEALING = HouseRule(
    "healing",
    {
        "any-full-recovery": "An old wound heals on 6-8, 11, 12 and a won rescue.",
        "six-to-eight": "An old wound heals only on a roll of 6-8.",
    },
)

# What each lasting wound does, by name.
WOUNDS = {row.name: row.effect for row in TABLES["hero-injury"].rows if row.name.endswith(" Wound")}
