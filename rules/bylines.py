"""The phrases in which a stored report names a player.

/campaign forget finds a display name by these, so a report that is journalled must use no other.
"""


def by(name: str) -> str:
    return f"By {name}."


def asks_to(name: str, deed: str = "") -> str:
    return f"{name} asks to {deed}"


def says(name: str) -> str:
    return f"{name} says"


ALL = (by, asks_to, says)
