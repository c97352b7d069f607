"""Changing a finished scenario's result. Its XP and Influence follow, and its injuries stand."""

from rules.actions import action
from rules.battle_companies.book import INFLUENCE, Result
from rules.battle_companies.campaign.stakes import say_places
from rules.battle_companies.roster.company import Company
from rules.battle_companies.scenario.claims import record_claim
from rules.battle_companies.scenario.dispute import UNDO_A_RESCUE, find_conceding_side, may_correct
from rules.battle_companies.scenario.entered_dice import ReportedDice
from rules.battle_companies.scenario.late_report import require_finished
from rules.battle_companies.scenario.reporting import roll_progression
from rules.battle_companies.scenario.rewards import ask_for_reward, may_claim_reward
from rules.battle_companies.scenario.state import Scenario, Side, any_scenario, fighters_in, outing_in
from rules.play import Play
from rules.refusal import Refusal


@action("scenario correct")
def correct_result(play: Play, *, scenario: int, result: Result) -> None:
    """`result` is the first side's. It takes the player whose side is the worse for the change."""
    finished = require_finished(play, scenario)
    if result == finished.sides[0].result:
        raise Refusal(f"That is the result already. {finished.headline}.")
    if finished.rescue is not None:
        raise Refusal(UNDO_A_RESCUE)
    if not may_correct(play, finished, result):
        conceding = find_conceding_side(finished, result)
        raise Refusal(f"Only a player of {conceding.name}, or a Campaign Master, can agree to that.")
    corrected = play.put(finished.with_result(result))
    for old, new in zip(finished.sides, corrected.sides, strict=True):
        _correct_company(play, old, new)
        _correct_models(play, corrected, new)
    roll_progression(play, corrected, ReportedDice(play))
    ask_for_reward(play, corrected)
    say_places(play, any_scenario(play, scenario))
    play.result(corrected.headline)


def _correct_company(play: Play, old: Side, new: Side) -> None:
    company = play.campaign.get(Company, new.company)
    if company and old.result and new.result:
        influence = company.influence + INFLUENCE[new.result] - INFLUENCE[old.result]
        recounted = company.with_games(old.result, -1).with_games(new.result, 1)
        play.put(recounted.but(influence=max(influence, 0)))


def _correct_models(play: Play, scenario: Scenario, side: Side) -> None:
    """Give or take the XP for a win, and take back a reward that the side's new result doesn't earn."""
    for fighter in fighters_in(play.campaign, scenario):
        outing = outing_in(fighter, scenario)
        if outing and fighter.company == side.company:
            corrected = outing.but(won=side.result == "win")
            if not may_claim_reward(scenario, side):
                corrected = corrected.but(reward="", reward_xp=0)
            if corrected != outing:
                record_claim(play, fighter, scenario, corrected)
