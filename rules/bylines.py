"""The phrases in which a stored report or record names a player.

/campaign forget finds a display name by these, so whatever is stored must use no other.
"""

from rules.names import MAX_NAME, tidy


def by(name: str) -> str:
    return f"By {name}."


def asks_to(name: str, deed: str = "") -> str:
    return f"{name} asks to {deed}"


def says(name: str) -> str:
    return f"{name} says"


def company_of(name: str) -> str:
    """The name of a company that is made for a player who has none. It leaves room for a number."""
    return f"{tidy(name)[: MAX_NAME - 15]}'s Company"


ALL = (by, asks_to, says, company_of)
