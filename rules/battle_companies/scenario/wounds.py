"""/company wounds: counting the Wounds that a model has caused."""

from rules.actions import action
from rules.battle_companies.scenario.marks import outing_to_mark, save_mark
from rules.names import counted
from rules.play import Play
from rules.records import Ref
from rules.refusal import Refusal

MAX_WOUNDS = 99


@action("company wounds")
def count_wounds(play: Play, *, name: Ref, count: int = 1, scenario: int | None = None) -> None:
    fighter, outing = outing_to_mark(play, name, scenario)
    if outing.absent:
        raise Refusal(f"{fighter.name} is missing this game: {outing.absent}. /company mark overrules that.")
    total = outing.wounds + count
    if not count or not 0 <= total <= MAX_WOUNDS:
        raise Refusal(
            f"{fighter.name} has caused {counted(outing.wounds, 'Wound')}, and the tally runs from 0 to "
            f"{MAX_WOUNDS}. count adds to it or, below zero, takes away."
        )
    save_mark(play, fighter, outing, outing.but(wounds=total))
    play.result(f"{fighter.name} has caused {counted(total, 'Wound')}", "good")
