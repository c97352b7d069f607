"""Changing a finished scenario's result. Its XP, Influence and rescue follow, and its injuries stand."""

from rules.actions import action
from rules.battle_companies.book import Result
from rules.battle_companies.campaign.stakes import say_places
from rules.battle_companies.events import GameEnd
from rules.battle_companies.scenario.dispute import dispute_button, may_correct, require_conceding_side
from rules.battle_companies.scenario.ending import list_other_sides
from rules.battle_companies.scenario.entered_dice import ReportedDice
from rules.battle_companies.scenario.late_report import require_finished
from rules.battle_companies.scenario.reporting import roll_on_plain_paths
from rules.battle_companies.scenario.rewards import ask_for_reward
from rules.battle_companies.scenario.state import Scenario, any_scenario
from rules.journal import Entry
from rules.play import Play
from rules.refusal import Refusal
from rules.scenarios import ending_of


@action("scenario correct")
def correct_result(play: Play, *, scenario: int, result: Result) -> None:
    """`result` is the first side's. It takes the player whose side is the worse for the change."""
    finished = require_finished(play, scenario)
    if result == finished.sides[0].result:
        raise Refusal(f"That is the result already. {finished.headline}.")
    require_conceding_side(play, finished, result, "agree to that")
    if end := ending_of(play.campaign, finished, GameEnd):
        play.put(end.but(reported_against=list_other_sides(play, finished)))
    play.put(finished.with_result(result))
    play.book()
    corrected = any_scenario(play, scenario)
    roll_on_plain_paths(play, corrected, ReportedDice(play, corrected))
    ask_for_reward(play, corrected)
    say_places(play, corrected)
    play.result(corrected.headline)


def require_right_to_undo(play: Play, entry: Entry) -> None:
    """Undoing a corrected result is a correction too, so it takes the side that would be the worse for it."""
    for change in entry.changes:
        finished, before = play.campaign.get(Scenario, change.id), change.before or {}
        old = before["sides"][0].get("result") if finished and "sides" in before else None
        now = finished.sides[0].result if finished else None
        if finished and old and now not in (None, old) and not may_correct(play, finished, old):
            raise Refusal(
                "That correction stands for both players, so it takes the other's word to change it back.",
                dispute_button(play, finished, old),
            )
