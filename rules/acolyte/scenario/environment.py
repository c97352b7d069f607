"""The killzone's environment, with the rolls that follow from it."""

import re
from dataclasses import dataclass
from functools import partial

from rules import library
from rules.acolyte.scenario.board import EDGES
from rules.acolyte.scenario.enemy.force import number_enemies
from rules.acolyte.scenario.state import Enemy, Scenario
from rules.names import choose, slug
from rules.play import Play

_WILDLIFE_PLACES = (
    "the centre of the board",
    "the midpoint of the non-deployment edge on the retinue's left",
    "the midpoint of the non-deployment edge on the retinue's right",
)


@dataclass(frozen=True)
class Environment:
    name: str
    effect: str
    wildlife: tuple[Enemy, ...] = ()


def set_environment(play: Play, scenario: Scenario, environment: Environment) -> Scenario:
    """Return the scenario in an environment, unsaved. Any wildlife takes the place of the last one's."""
    scenario = scenario.numbered().but(
        environment=environment.name, environment_effect=environment.effect, wildlife=()
    )
    return scenario.but(wildlife=number_enemies(play, scenario, environment.wildlife))


def choose_environment(play: Play, chosen: str | None) -> Environment:
    """The environment's name and what it does: rolled, unless it was chosen or switched off."""
    table = library.table(play, "environment")
    if chosen is None or slug(chosen) in ("roll", "random"):
        row = play.roll_on(table)
    elif slug(chosen) in ("none", "off", "no", "no-special-rules"):
        return Environment("None", "No special rules.")
    else:
        row = choose(chosen, {row.name: row for row in table.rows}, "environment")
    lookup = partial(library.table, play)
    if row.key == "sandstorm":
        return Environment(row.name, f"It blows from the {play.pick('Storm edge', EDGES)} edge. {row.effect}")
    if row.key == "local-wildlife":
        threat = play.follow(play.roll_on(lookup("wildlife")), lookup).name
        place = play.pick("Wildlife enters at", _WILDLIFE_PLACES)
        return Environment(row.name, f"{threat}, at {place}. {row.effect}", _read_creatures(threat))
    find = play.follow(row, lookup)
    return Environment(find.name, find.row.effect)


def _read_creatures(threat: str) -> tuple[Enemy, ...]:
    """Read a threat such as "Ambull and 3 Borewyrms". The rules give wildlife no DV, so each has 0."""
    creatures = []
    for part in threat.split(" and "):
        if several := re.fullmatch("([0-9]{1,2}) (.+?)s?", part):
            creatures += [Enemy(name=several[2], dv=0)] * int(several[1])
        else:
            creatures.append(Enemy(name=part, dv=0))
    return tuple(creatures)
