"""Stats as players write them."""

import re

from rules.battle_companies.roster.model import STATS
from rules.names import choose, fold, quoted
from rules.parsing import is_nothing
from rules.refusal import Refusal

SPELLINGS = {
    **{fold(stat): stat for stat in STATS},
    "defense": "Defence",
    "attack": "Attacks",
    "wound": "Wounds",
}
# As profiles are printed.
INITIALS = {
    "mv": "Move",
    "f": "Fight",
    "s": "Strength",
    "d": "Defence",
    "a": "Attacks",
    "w": "Wounds",
    "c": "Courage",
}


def read_stats(text: str) -> dict[str, str]:
    """Fields from "Fight 4, Defence 6", or from a printed line such as "F4/3+ S3 D6"."""
    one = r"""([a-z]+) ?[:=]? ?([0-9]+)["+]?(?: ?/ ?([0-9])\+?)?"""
    if not is_nothing(text) and (rest := re.sub(one, "", fold(text)).strip(" ,;.")):
        raise Refusal(f"{quoted(rest)} isn't a stat with its new value. Write them like Fight 4, Defence 6.")
    stats = {}
    for word, value, shoot in re.findall(one, fold(text)):
        stats[(INITIALS.get(word) or choose(word, SPELLINGS, "stat")).lower()] = value
        if shoot:
            stats["shoot"] = shoot
    return stats
