"""What a player says of a model's part in a scenario, and who may say it.

Each player answers for their own side. The other may name a model as down, or give Wounds for one that has no
tally yet, and nothing else.
"""

from typing import Literal

from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.scenario.history import with_outing_in
from rules.battle_companies.scenario.outing import Outing
from rules.battle_companies.scenario.revision import revise, save_revision
from rules.battle_companies.scenario.state import Scenario, start_if_planned
from rules.play import Play
from rules.rights import may_roll

Mark = Literal["fled", "down", "absent", "fighting"]

MAX_WOUNDS = 99
LEFT_OUT = "left out by its player"


def with_mark(outing: Outing, mark: Mark) -> Outing:
    return outing.but(
        fled=mark == "fled", unsettled=mark == "down", absent=LEFT_OUT if mark == "absent" else ""
    )


def objection(play: Play, fighter: Fighter, outing: Outing, claimed: Outing) -> str:
    """Why the caller may not make this change to a model's outing, or nothing if they may."""
    if may_roll(play, fighter):
        return ""
    if claimed.wounds != outing.wounds and (outing.tallied or outing.wounds):
        return f"{fighter.name}'s tally stays at {outing.wounds}, since only its player can change it."
    unmarks = outing.unsettled and not claimed.unsettled
    if unmarks or (claimed.fled, claimed.absent) != (outing.fled, outing.absent):
        return f"Only {fighter.name}'s player can say whether it fled or sat out, or change its mark."
    return ""


def outing_to_claim(play: Play, fighter: Fighter, scenario: Scenario | None) -> Outing:
    """A model's outing as it stands, or a blank one."""
    return with_outing_in(play, fighter, scenario)[1]


def record_claim(play: Play, fighter: Fighter, scenario: Scenario | None, claimed: Outing) -> Fighter:
    """Save a model's new outing in a scenario, with all that follows from it."""
    if scenario and claimed.fought:
        start_if_planned(play, scenario)
    play.about(scenario)
    fighter, outing = with_outing_in(play, fighter, scenario)
    if scenario and scenario.is_open and fighter.status == "ready" and claimed.absent == outing.absent:
        # Until the finish, a count changes no sheet and no rating, and a tracker makes many of them.
        return play.put(fighter.with_outing(outing, claimed), quietly=True)
    return save_revision(play, revise(play, fighter, outing, claimed))
