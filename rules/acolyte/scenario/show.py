"""/scenario show: the briefing of a planned scenario, or the tracker of a running one."""

from rules.acolyte.scenario.current import require_open_scenario
from rules.acolyte.scenario.tracker import draw_live_card
from rules.actions import action
from rules.play import Play


@action("scenario show", read_only=True)
def show(play: Play, *, scenario: int | None = None) -> None:
    draw_live_card(play, require_open_scenario(play, scenario))
