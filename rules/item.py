"""Something that a model carries."""

from typing import Literal

from rules.frozen import Frozen


class Item(Frozen):
    name: str
    # For loot: "new" until the game in which it was found is over, and "free" through the next.
    find: Literal["new", "free"] | None = None
