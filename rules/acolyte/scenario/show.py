"""/scenario show: the briefing of a planned scenario, or the tracker of a running one."""

from rules.acolyte.scenario.briefing import briefing, offer_preparations
from rules.acolyte.scenario.current import require_open_scenario
from rules.acolyte.scenario.tracker import deployment_lines, show_tracker
from rules.actions import action
from rules.play import Play


@action("scenario show", read_only=True)
def show(play: Play, *, scenario: int | None = None) -> None:
    ongoing = require_open_scenario(play, scenario)
    if ongoing.status == "running":
        show_tracker(play, ongoing, in_full=True)
    else:
        play.say(*briefing(play, ongoing), *deployment_lines(play, ongoing))
        offer_preparations(play, ongoing)
        play.result(f"Briefing: {ongoing.name}")
