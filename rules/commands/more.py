"""The More button of a card that the journal doesn't have, such as a refusal or a datacard."""

from collections.abc import Sequence

from rules.actions import action
from rules.play import Play
from rules.report import Report


@action("card", read_only=True, private=True, campaign_optional=True)
def show_again(play: Play, *, report: Report, shown: Sequence[str] = ()) -> None:
    """Give back the part of a report that the button carries, with its scenario's foot as it now is.

    `shown` has the labels of the foot's controls that the card itself had room for.
    """
    running = [each for each in play.campaign.running if report.foot and report.foot.scenario == each.id]
    if foot := play.game.foot(play, running[0]) if running else None:
        foot = foot.but(controls=[each.but(more=True) for each in foot.controls if each.label not in shown])
    play.show(report.but(foot=foot))
