"""What the special rules of the book's profiles do, and the spells."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files


@cache
def load_effects() -> Mapping[str, str]:
    """Each rule's and spell's effect, by its name."""
    sections = tomllib.loads((files(__package__) / "special_rules.toml").read_text(encoding="utf-8"))
    return {**sections["rules"], **sections["spells"]}


def find_effect(name: str) -> str:
    """The effect for a name as a sheet has it, such as "Hatred (Rohan)". One that isn't known has none."""
    return load_effects().get(name.partition(" (")[0], "")
