"""/scenario show: a company's planned or running scenario."""

from rules.actions import action
from rules.battle_companies.scenario.state import (
    callers_playing_companies,
    open_scenarios,
    require_open_scenario,
)
from rules.battle_companies.scenario.tracker import show_open_scenario
from rules.controls import Offer, call
from rules.names import counted
from rules.play import Play
from rules.records import Ref
from rules.report import fact


@action("scenario show", read_only=True)
def show(play: Play, *, company: Ref | None = None) -> None:
    scenarios = open_scenarios(play)
    if (
        company is None
        and scenarios
        and len({each.scenario for each in callers_playing_companies(play)}) != 1
    ):
        for scenario in scenarios:
            play.say(fact(scenario.fixture, scenario.status))
            play.offer(
                Offer(
                    label=scenario.fixture,
                    call=call("scenario show", company=scenario.sides[0].company),
                    repeatable=True,
                )
            )
        play.result(f"{counted(len(scenarios), 'game')} planned or running")
        return
    show_open_scenario(play, require_open_scenario(play, company))
