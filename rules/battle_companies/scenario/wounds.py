"""/company wounds: counting the Wounds that a model has caused."""

from rules.actions import action
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.scenario.claims import MAX_WOUNDS
from rules.battle_companies.scenario.marks import (
    find_outing,
    is_tracked,
    offer_to_recount,
    save_claim,
)
from rules.battle_companies.scenario.outing import Outing, offer_earlier
from rules.controls import call
from rules.lookup import model_named, name_apart
from rules.names import counted
from rules.play import Play
from rules.records import Ref
from rules.refusal import Refusal
from rules.rights import may_roll


@action("company wounds")
def count_wounds(
    play: Play, *, name: Ref, count: int = 1, scenario: int | None = None, after: int | None = None
) -> None:
    """The last two come from buttons: the scenario that is meant, or the one that it follows."""
    fighter = model_named(play, Fighter, name)
    outing = find_outing(play, fighter, scenario, after, _took_part)
    target, tally = outing.scenario, outing.tally
    if outing.absent:
        raise Refusal(
            f"{fighter.name} is missing this game: {outing.absent}. /company mark overrules that.",
            *offer_earlier(play, fighter, outing, _took_part),
        )
    total = tally.wounds + count
    if not count or not 0 <= total <= MAX_WOUNDS:
        raise Refusal(
            f"{fighter.name} has caused {counted(tally.wounds, 'Wound')}, and the tally runs from 0 to "
            f"{MAX_WOUNDS}. count adds to it or, below zero, takes away."
        )
    is_moved_away = bool(play.call.then) and not total
    save_claim(play, outing, tally.but(wounds=total, tallied=may_roll(play, fighter) and not is_moved_away))
    again = call("company wounds", name=fighter.id, count=count)
    offer_to_recount(play, outing, again.given(count=-count), again, _took_part)
    title = f"{fighter.name} has caused {counted(total, 'Wound')}"
    if target and play.call.then:  # It is being moved, and the card goes on to another scenario's tally.
        title += f" in {name_apart(play.campaign, target)}"
    if is_tracked(play, target):
        play.count(title, "good")
    else:
        play.result(title, "good")


def _took_part(outing: Outing) -> bool:
    return not outing.absent
