"""The foot of a running scenario's cards, which makes the newest card the controls."""

from rules.controls import Menu, Offer
from rules.memo import Memo
from rules.play import Play
from rules.records import Scenario
from rules.report import Foot, Report

_ANSWERS_BESIDE_FOOT = 2
_feet = Memo[Foot | None](size=4)  # An action and the live card that follows it have the same foot.


def foot_for(play: Play) -> Foot | None:
    """The foot of the running scenario that a card is about or, failing that, of the caller's own."""
    if sum(control.call.verb == "attack answer" for control in play.controls) > _ANSWERS_BESIDE_FOOT:
        return None  # It would put some of an attack's answers behind More.
    running = play.campaign.running
    if play.report.live is not None or play.call.verb == "live card":  # It is the same for every reader.
        meant = [
            scenario for scenario in running if play.report.live in (scenario.id, scoreboard(scenario.id))
        ]
    else:
        meant = [scenario for scenario in running if scenario.id in play.subjects]
        is_briefing = not meant and not play.subjects.isdisjoint(play.campaign.open_scenarios)
        if not (meant or is_briefing):  # Another game's buttons would be taken for the planned one's.
            meant = [scenario for scenario in running if play.game.is_playing(play, scenario)]
    if len(meant) != 1:
        return None
    campaign, scenario = play.campaign, meant[0]
    return _feet.recall(lambda: play.game.foot(play, scenario), campaign.shelves, campaign.ledger, scenario)


def with_more(play: Play, report: Report) -> Report:
    """A card with all that its foot has behind More: the rarer menus first, and the rarer buttons last."""
    if not (report.foot and (scenario := play.campaign.get(Scenario, report.foot.scenario))):
        return report
    play.report = report
    play.behind_more(*play.game.behind_foot(play, scenario))
    menus = [control for control in play.controls if isinstance(control, Menu)]
    buttons = [control for control in play.controls if isinstance(control, Offer)]
    return play.report.but(foot=report.foot.but(controls=(*menus, *report.foot.controls, *buttons)))


def scoreboard(scenario_id: int) -> int:
    """What stands for a scenario's scoreboard, where any other live card has its record's id."""
    return -scenario_id


def draw_scoreboard(play: Play, scenario: Scenario) -> None:
    """The live card that answers a count made away from the tracker. It is a title and the foot."""
    play.report = play.report.but(live=scoreboard(scenario.id))
    play.result(scenario.name)
