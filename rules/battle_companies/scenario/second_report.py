"""A finish that may be the second report on a scenario that is already finished."""

from typing import Any

from rules.battle_companies.book import Result
from rules.battle_companies.roster.company import (
    Company,
)
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.scenario.dispute import as_first_sides, dispute_button
from rules.battle_companies.scenario.late_report import add_button, add_to_finished
from rules.battle_companies.scenario.outing import outing_in
from rules.battle_companies.scenario.report_form import report_form
from rules.battle_companies.scenario.reporting import Account
from rules.battle_companies.scenario.reports import list_reports
from rules.battle_companies.scenario.state import OFF_THE_BOOKS, Scenario, played_by
from rules.controls import Offer, call
from rules.lookup import models_named, name_apart
from rules.play import Play
from rules.refusal import FormNeeded, Refusal
from rules.scenarios import finished_lately


def _result_for(scenario: Scenario, company: Company) -> Result | None:
    return next(side.result for side in scenario.sides if side.company == company.id)


def add_second_report(
    play: Play, scenario: Scenario, own: Company, result: Result | None, account: Account
) -> None:
    """Take a Finish button or form that reaches a scenario after the other player has finished it."""
    if result is None:
        raise FormNeeded(report_form(play, scenario, call("scenario addendum", scenario=scenario.id)))
    if result != _result_for(scenario, own):
        report = call("scenario addendum", scenario=scenario.id, **_gather_report(play))
        raise Refusal(
            f"That game is already finished, with another result. {scenario.headline}. "
            "Whichever is right, add your casualties and Wounds to it.",
            dispute_button(play, scenario, as_first_sides(scenario, own, result)),
            Offer(label="Add my casualties and Wounds", call=report, primary=True, repeatable=True),
        )
    add_to_finished(play, scenario, account)


def find_last_finished(play: Play, company: Company) -> Scenario | None:
    return next((each for each in played_by(play.campaign, company) if each.status == "finished"), None)


def refuse_if_repeated(play: Play, company: Company, upcoming: Scenario | None, result: Result) -> None:
    """Ask before recording a new scenario from what may be a second report on the last one."""
    last = find_last_finished(play, company)
    # A late injury may have started the next scenario in passing, which doesn't show that it was played.
    if last is None or (upcoming and upcoming.status == "running" and not upcoming.started_in_passing):
        return
    recent = finished_lately(last, play.now)
    agrees = result == _result_for(last, company)
    if upcoming:
        in_doubt = recent and agrees
    else:
        begun = list_reports(play.campaign, company.id, None, play.now)
        in_doubt = recent or (agrees and last.name != OFF_THE_BOOKS and not begun)
    if not in_doubt:
        return
    told = _gather_report(play)
    add = add_button(last, "Add to that game")
    if told:
        add = Offer(label="Add this to that game", call=call("scenario addendum", scenario=last.id, **told))
    raise Refusal(
        f"Your last game is already finished. {last.headline}. Is this about that game, or a new one?",
        add.but(primary=True),
        Offer(label="This is a new game: finish it", call=play.call.given(new_game=True)),
        *([] if agrees else [dispute_button(play, last, as_first_sides(last, company, result))]),
    )


def _gather_report(play: Play) -> dict[str, Any]:
    """The options of the finish in hand that can be added to another scenario."""
    return {
        key: said
        for key in ("down", "wounds", "fled", "shown", "dice")
        if (said := play.call.options.get(key))
    }


def offer_to_move_report(
    play: Play, company: Company, finished: Scenario, last: Scenario | None, result: Result
) -> None:
    """Offer to take a typed finish back, as the caller's half of the game that their rival last finished.

    The injuries that the report named keep their dice.
    """
    if last is None or last.finished_by == play.actor.id or result != _result_for(last, company):
        return
    told, rolled = _gather_report(play), []
    for fighter in models_named(play, Fighter, told.get("down", ())):
        outing = outing_in(play.campaign, fighter, finished)
        if outing and (injury := outing.injury) and injury.entry == play.number:
            dice = filter(None, (injury.rolls[0] - injury.modifier, injury.influence_roll))
            rolled.append(" ".join(map(str, (fighter.name, *dice))))
    moved = call("scenario second report", scenario=last.id, **told).given(dice=", ".join(rolled) or None)
    undo = call("undo", entry=play.number)
    play.offer(
        Offer(label=f"That was my report on {name_apart(play.campaign, last)}", call=undo.before(moved))
    )
