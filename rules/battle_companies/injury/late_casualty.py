"""Moving an injury that was counted for the wrong game: the one that has finished, or the next."""

from rules.actions import action
from rules.battle_companies.injury.casualty import outing_now, title_of
from rules.battle_companies.progression.experience import correct_experience
from rules.battle_companies.roster.company import company_of, reload
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.roster.succession import fill_command
from rules.battle_companies.scenario.outing import Outing
from rules.battle_companies.scenario.state import (
    Scenario,
    fighters_in,
    outing_in,
    scenario_of,
    start_if_planned,
)
from rules.lookup import model_named
from rules.play import Play
from rules.refusal import Refusal
from rules.report import note
from rules.rights import require_roller


def _move_injury(
    play: Play, fighter: Fighter, source: Outing | None, target: Outing | None, entry: int
) -> tuple[Outing, Outing]:
    """Two outings, after the injury has gone from the one to the other."""
    require_roller(play, fighter)
    if not (source and source.entry == entry and target and target.may_yet_roll and not target.unsettled):
        raise Refusal(
            "Too much has happened since that roll. Use /undo, or correct the sheet with /roster edit."
        )
    play.about(*(play.campaign.get(Scenario, outing.scenario) for outing in (source, target)))
    return (
        source.but(injury="", entry=None, unsettled=False),
        target.but(injury=source.injury, entry=entry, unsettled=source.unsettled),
    )


@action("injury last game")
def count_for_last_scenario(play: Play, *, name: int, entry: int) -> None:
    fighter = model_named(play, Fighter, name)
    outing, last = _move_injury(play, fighter, fighter.outing, fighter.last_outing, entry)
    kept = outing if outing.wounds else None
    correct_experience(play, play.put(fighter.but(outing=kept, last_outing=last)))
    scenario = play.campaign.get(Scenario, outing.scenario)
    if scenario and scenario.status == "running":
        if scenario.started_by == entry and not any(
            outing_in(f, scenario) for f in fighters_in(play.campaign, scenario)
        ):
            play.put(scenario.but(status="planned", started_by=None))
            play.say(note(f"{scenario.name} is waiting for its start again."))
        else:
            play.say(note(f"{scenario.name} is still under way."))
    if reload(play, fighter).status == "dead":
        fill_command(play, company_of(play.campaign, fighter))
    play.result(f"{fighter.name}'s injury counts for {title_of(play, last)}")


@action("injury new game")
def count_for_new_scenario(play: Play, *, name: int, entry: int) -> None:
    fighter = model_named(play, Fighter, name)
    scenario = scenario_of(play.campaign, company_of(play.campaign, fighter))
    last, outing = _move_injury(
        play, fighter, fighter.last_outing, outing_now(play, fighter, scenario), entry
    )
    if scenario:
        start_if_planned(play, scenario)
    correct_experience(play, play.put(fighter.but(outing=outing, last_outing=last)))
    play.result(f"{fighter.name}'s injury counts for a new game")
