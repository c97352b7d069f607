"""Something that a model carries."""

from rules.frozen import Frozen


class Item(Frozen):
    name: str
    rare: bool = False
    found_in: int | None = None  # the scenario's id
