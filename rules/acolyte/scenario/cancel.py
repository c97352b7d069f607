"""/scenario cancel, and closing a played scenario with no debrief. Either can still be finished later."""

from rules.acolyte.scenario.current import button, reports_for, require_open_scenario, require_retinue
from rules.acolyte.scenario.ending import end_scenario
from rules.acolyte.scenario.muster import party
from rules.actions import action
from rules.controls import Offer
from rules.play import Play
from rules.refusal import Refusal
from rules.report import note


@action("scenario cancel")
def cancel(play: Play, *, scenario: int | None = None) -> None:
    """Call off the open scenario. The button that confirms this gives its id in `scenario`."""
    require_retinue(play, "cancel the scenario")
    plan = require_open_scenario(play, scenario)
    is_running = plan.status == "running"
    if is_running and scenario is None and not all(reports_for(play, o) for o in party(play.campaign, plan)):
        raise Refusal(
            f"{plan.name} is running, and other players' operatives are in it.",
            button("Finish that game", "scenario finish", plan, primary=True),
            Offer(label="Cancel it, with no XP for anyone", call=play.call.given(scenario=plan.id)),
        )
    end_scenario(play, plan, "cancelled")
    if is_running:
        play.offer(button(f"Finish {plan.name}", "scenario finish", plan))
    play.say(note("It gives no XP and no Recovery tests. Any wounds and finds stay on the sheets."))
    if plan.leads.rolled and plan.turning_point == 1:
        play.say(note("Its Investigation stands for the next scenario."))
    play.result(f"{plan.name} is cancelled")


@action("scenario close")
def close(play: Play, *, scenario: int) -> None:
    require_retinue(play, "close a scenario")
    closed = end_scenario(play, require_open_scenario(play, scenario), "closed")
    play.result(f"{closed.name} is closed, with no XP or Recovery tests until it is finished")
