"""/scenario cancel, and closing a played scenario with no debrief."""

from rules.acolyte.roster.model import Operative
from rules.acolyte.scenario.current import require_open_scenario, require_retinue
from rules.acolyte.scenario.state import Scenario
from rules.actions import action
from rules.play import Play
from rules.report import note


@action("scenario cancel")
def cancel(play: Play) -> None:
    require_retinue(play, "cancel the scenario")
    scenario = _end(play, require_open_scenario(play, None).but(status="cancelled"))
    play.say(note("It gives no XP and no Recovery tests. Any wounds and finds stay on the sheets."))
    if scenario.leads.rolled and scenario.turning_point == 1:
        play.say(note("Its Investigation stands for the next scenario."))
    play.result(f"{scenario.name} is cancelled")


@action("scenario close")
def close(play: Play, *, scenario: int) -> None:
    require_retinue(play, "close a scenario")
    ongoing = _end(play, require_open_scenario(play, scenario).but(status="closed"))
    play.result(f"{ongoing.name} is closed, with no XP or Recovery tests")


def _end(play: Play, scenario: Scenario) -> Scenario:
    for operative in play.campaign.all(Operative):
        if operative.fresh_scars:
            play.put(operative.but(fresh_scars=()))
    return play.put(scenario, quietly=True)
