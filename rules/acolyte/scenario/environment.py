"""The killzone's environment, with the rolls that follow from it."""

from functools import partial

from rules import library
from rules.acolyte.scenario.board import EDGES
from rules.names import choose, slug
from rules.play import Play

_WILDLIFE_PLACES = (
    "the centre of the board",
    "the midpoint of the non-deployment edge on the retinue's left",
    "the midpoint of the non-deployment edge on the retinue's right",
)


def choose_environment(play: Play, chosen: str | None) -> tuple[str, str]:
    """The environment's name and what it does: rolled, unless it was chosen or switched off."""
    table = library.table(play, "environment")
    if chosen is None or slug(chosen) in ("roll", "random"):
        row = play.roll_on(table)
    elif slug(chosen) in ("none", "off", "no", "no-special-rules"):
        return "None", "No special rules."
    else:
        row = choose(chosen, {row.name: row for row in table.rows}, "environment")
    lookup = partial(library.table, play)
    if row.key == "sandstorm":
        return row.name, f"It blows from the {play.pick('Storm edge', EDGES)} edge. {row.effect}"
    if row.key == "local-wildlife":
        threat = play.follow(play.roll_on(lookup("wildlife")), lookup).name
        return row.name, f"{threat}, at {play.pick('Wildlife enters at', _WILDLIFE_PLACES)}. {row.effect}"
    find = play.follow(row, lookup)
    return find.name, find.row.effect
