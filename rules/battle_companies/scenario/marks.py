"""/company mark: marking a model as fled, down or absent."""

from typing import Literal

from rules.actions import action
from rules.battle_companies.injury.casualty import just_finished, outing_now, remind_of_roll, title_of
from rules.battle_companies.progression.experience import correct_experience
from rules.battle_companies.roster.company import company_of, reload
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.scenario.outing import Outing
from rules.battle_companies.scenario.state import (
    Scenario,
    rerate,
    scenario_of,
    scenario_of_card,
    start_if_planned,
)
from rules.lookup import model_named
from rules.play import Play
from rules.records import Ref
from rules.refusal import Refusal
from rules.report import note
from rules.rights import require_roller

Mark = Literal["fled", "down", "absent", "fighting"]
_MARKS = {
    "fled": ("has fled", "A model that flees makes no injury roll, and still earns its XP."),
    "down": ("is down", "The finish makes the roll, unless /injury has by then."),
    "absent": ("misses this game", "It earns no XP, and doesn't count towards the rating."),
    "fighting": ("is in the fight", "It takes part as usual."),
}


@action("company mark")
def mark(play: Play, *, name: Ref, status: Mark = "fled", scenario: int | None = None) -> None:
    fighter, outing = outing_to_mark(play, name, scenario, waiting_first=True)
    if outing.injury:
        raise Refusal(
            f"{fighter.name} has already rolled: {outing.injury}, log {outing.entry}. Use /undo first."
        )
    if fighter.status != "ready":
        raise Refusal(f"{fighter.name} is {fighter.status}. /roster edit changes that.")
    absent = "left out by its player" if status == "absent" else ""
    marked = outing.but(fled=status == "fled", unsettled=status == "down", absent=absent)
    title, meaning = _MARKS[status]
    if marked == outing:
        raise Refusal(f"{fighter.name} {title} already, so nothing changed.")
    finished = outing is fighter.last_outing
    if not finished:
        play.say(note(meaning))
    save_mark(play, fighter, outing, marked)
    remind_of_roll(play, reload(play, fighter))
    play.result(f"{fighter.name} {title}")


def outing_to_mark(
    play: Play, name: Ref, scenario: int | None, *, waiting_first: bool = False
) -> tuple[Fighter, Outing]:
    fighter = model_named(play, Fighter, name)
    require_roller(play, fighter)
    if scenario is not None:
        scenario_of_card(play, scenario)
    elif waiting_first and fighter.unsettled:
        return fighter, fighter.unsettled
    if last := just_finished(play, fighter):
        return fighter, last
    outing = outing_now(play, fighter, scenario_of(play.campaign, company_of(play.campaign, fighter)))
    if fighter.unsettled not in (None, outing):
        raise Refusal(f"{fighter.name}'s last injury comes first. /roster show has the buttons for it.")
    if fighter.status != "ready" and not outing.injury:
        raise Refusal(f"{fighter.name} is {fighter.status}, so isn't in the game. /roster edit changes that.")
    return fighter, outing


def save_mark(play: Play, fighter: Fighter, was: Outing, outing: Outing) -> None:
    scenario = play.campaign.get(Scenario, outing.scenario)
    play.about(scenario)
    if was is fighter.last_outing:
        play.say(note(f"Counted for {title_of(play, outing)}, which has finished."))
        correct_experience(play, play.put(fighter.but(last_outing=outing)))
        return
    if outing.scenario is None and not outing.unsettled:
        play.aside(note("No game is planned, so this counts only if /scenario finish follows within a day."))
    if scenario and (outing.wounds or outing.fled or outing.unsettled):
        start_if_planned(play, scenario)
    rerate(play, fighter, play.put(fighter.but(outing=outing)))
