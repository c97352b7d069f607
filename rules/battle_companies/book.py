"""The game's printed tables and figures, and its house rules."""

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
BOUNTIES = HouseRule(
    "bounties",
    {
        "off": "No bounty can be placed.",
        "on": "Influence staked on a rival's Hero goes to the company that kills it outright.",
    },
)
# The book suggests 3 to 5 Influence as a standard price.
RANSOM = HouseRule(
    "ransom",
    {
        "off": "A lost Hero comes home only by a rescue.",
        **{str(price): f"A lost Hero's company may pay the captor {price} Influence." for price in (3, 4, 5)},
        "agreed": "A lost Hero's company may pay the Influence that the captor asks.",
    },
)

# What each lasting wound does, by name.
WOUNDS = {row.name: row.effect for row in TABLES["hero-injury"].rows if row.name.endswith(" Wound")}

Result = Literal["win", "draw", "loss"]
OPPOSITE: dict[Result, Result] = {"win": "loss", "draw": "draw", "loss": "win"}
INFLUENCE: dict[Result, int] = {"win": 4, "draw": 3, "loss": 2}

COMPANY_SIZE = 15
SERGEANTS = 2
MAX_XP = 105
MOST_FATE = 3
RESCUES = ("Secure the Area", "A Daring Rescue")


def find_imported_table(play: Play, kind: str, name: str) -> Table | None:
    """The group's own "path" or "reinforcements" table of that name, if it has imported one."""
    return library.find_table(name, library.of_kind(play, kind)) if name else None
