"""/scenario show: the briefing of a planned scenario, or the tracker of a running one."""

from rules.acolyte.scenario.briefing import briefing, offer_preparations
from rules.acolyte.scenario.state import existing
from rules.acolyte.scenario.tracker import deployment_lines, show_tracker
from rules.actions import action
from rules.play import Play


@action("scenario show", read_only=True)
def show(play: Play, *, scenario: int | None = None) -> None:
    game = existing(play, scenario)
    if game.status == "running":
        show_tracker(play, game, in_full=True)
    else:
        play.say(*briefing(play, game), *deployment_lines(play, game))
        offer_preparations(play, game)
        play.result(f"Briefing: {game.name}")
