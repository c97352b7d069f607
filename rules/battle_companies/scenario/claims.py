"""What a player says of a model's part in a scenario, and who may say it.

Each player answers for their own side. The other may name a model as down, or give Wounds for one that has no
tally yet, and nothing else.
"""

from typing import Literal

from rules import scenarios
from rules.battle_companies.events import Tally, UnplannedTally
from rules.battle_companies.scenario.attendance import NO_TALLY
from rules.battle_companies.scenario.outing import Outing
from rules.battle_companies.scenario.state import Scenario, start_if_planned
from rules.ledger import Event
from rules.play import Play
from rules.rights import may_roll

Mark = Literal["fled", "down", "absent", "fighting"]

MAX_WOUNDS = 99
LEFT_OUT = "left out by its player"

_COUNTS = Tally.model_fields.keys() - Event.model_fields.keys() - {"model"}


def with_mark(outing: Outing, mark: Mark) -> Tally:
    tally = outing.tally
    return tally.but(
        mark=mark if mark in ("fled", "down") else "",
        absent=LEFT_OUT if mark == "absent" else "",
        counted_in=mark != "absent" and (tally.counted_in or bool(outing.absent and not tally.absent)),
    )


def find_objection(play: Play, outing: Outing, claimed: Tally) -> str:
    """Why the caller may not make this change to a model's tally, or nothing if they may."""
    fighter, tally = outing.fighter, outing.tally
    if may_roll(play, fighter):
        return ""
    if claimed.wounds != tally.wounds and (tally.tallied or tally.wounds):
        return f"{fighter.name}'s tally stays at {tally.wounds}, since only its player can change it."
    is_remarked = claimed.mark != tally.mark and (tally.mark or claimed.mark != "down")
    if is_remarked or (claimed.absent, claimed.counted_in) != (tally.absent, tally.counted_in):
        return f"Only {fighter.name}'s player can say whether it fled or sat out, or change its mark."
    return ""


def save_tally(play: Play, outing: Outing, claimed: Tally) -> None:
    """Put a model's new tally in the ledger. One that shows fighting starts a planned scenario."""
    counts = {key: value for key in _COUNTS if (value := getattr(claimed, key)) != getattr(NO_TALLY, key)}
    scenario, model = outing.scenario, outing.fighter.id
    if scenario and scenario.status == "planned":
        scenario = (
            start_if_planned(play, scenario)
            if claimed.shows_fighting
            else scenarios.open_books(play, scenario)
        )
    play.about(scenario, outing.fighter)
    if outing.tally is not NO_TALLY and counts:
        play.put(claimed)
    elif outing.tally is not NO_TALLY:
        play.remove(outing.tally)
    elif counts and scenario:
        play.record(Tally, scenario, model=model, **counts)
    elif counts:
        play.record(UnplannedTally, model=model, at=play.now, **counts)


def adopt_tally(play: Play, tally: Tally, scenario: Scenario) -> None:
    """Count a tally that was kept with no game planned for the scenario that was played."""
    play.remove(tally)
    play.record(Tally, scenario, model=tally.model, **{key: getattr(tally, key) for key in _COUNTS})
