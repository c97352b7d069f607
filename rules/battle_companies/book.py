"""The game's printed tables and figures, and its house rule."""

from typing import Literal

from rules import library
from rules.play import HouseRule, Play
from rules.tables import Table, load_tables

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

Result = Literal["win", "draw", "loss"]

COMPANY_SIZE = 15
SERGEANTS = 2
MAX_XP = 105
MOST_FATE = 3
RESCUES = ("Secure the Area", "A Daring Rescue")


def find_imported_table(play: Play, kind: str, name: str) -> Table | None:
    """The group's own "path" or "reinforcements" table of that name, if it has imported one."""
    return library.find_table(name, library.of_kind(play, kind)) if name else None
