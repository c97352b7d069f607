"""Two players who report different results for one scenario. `correction.py` changes the result."""

from rules import bylines
from rules.actions import action
from rules.battle_companies.book import INFLUENCE, OPPOSITE, Result
from rules.battle_companies.roster.company import Company
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.scenario.fold import CAPTURED_IN
from rules.battle_companies.scenario.state import (
    Scenario,
    Side,
    companies_in,
    find_finished,
    may_speak_for,
    players_in,
    reports_for_side,
    require_participant,
)
from rules.controls import Offer, call
from rules.play import Play
from rules.refusal import Refusal
from rules.report import fact, note


def find_conceding_side(scenario: Scenario, result: Result) -> Side:
    """The side that would be worse off if the first side's result became this one."""
    first, second = scenario.sides
    return first if INFLUENCE[result] < INFLUENCE[first.result or result] else second


def may_correct(play: Play, scenario: Scenario, result: Result) -> bool:
    conceding = find_conceding_side(scenario, result)
    return conceding.company is None or may_speak_for(play, conceding)


def require_conceding_side(play: Play, scenario: Scenario, result: Result, deed: str) -> None:
    if not may_correct(play, scenario, result):
        conceding = find_conceding_side(scenario, result)
        raise Refusal(f"Only a player of {conceding.name}, or a Campaign Master, can {deed}.")


def _describe_result(scenario: Scenario, result: Result) -> str:
    return "a draw" if result == "draw" else f"a win for {scenario.sides[result == 'loss'].name}"


def _correct_button(scenario: Scenario, result: Result) -> Offer:
    correct = call("scenario correct", scenario=scenario.id, result=result)
    return Offer(label=f"Change it to {_describe_result(scenario, result)}", call=correct, repeatable=True)


def dispute_button(play: Play, scenario: Scenario, result: Result) -> Offer:
    """The button that makes `result` the first side's, or asks for that if it costs the other side.

    It is repeatable, so that pressing it leaves a refusal's other buttons working.
    """
    conceding = find_conceding_side(scenario, result)
    if conceding.company is None or reports_for_side(play, scenario, conceding):
        return _correct_button(scenario, result)
    ask = call("scenario dispute", scenario=scenario.id, result=result)
    return Offer(label=f"Dispute it: it was {_describe_result(scenario, result)}", call=ask, repeatable=True)


def offer_dispute_of_capture(play: Play, scenario: Scenario) -> None:
    """A player who is asked whether their Hero is captured may hold that the game wasn't lost."""
    hero = play.campaign.get(Fighter, scenario.rescue)
    if hero and hero.find_question(f"{CAPTURED_IN}{scenario.id}"):
        play.say(fact(hero.name, "is captured only if their player agrees."))
        ask = call("scenario dispute", scenario=scenario.id)
        play.offer(Offer(label="Dispute the result", call=ask, repeatable=True))


def as_first_sides(scenario: Scenario, company: Company, result: Result) -> Result:
    """Turn a company's result into that of the scenario's first side."""
    return result if scenario.sides[0].company == company.id else OPPOSITE[result]


@action("scenario dispute", undoable=False)
def dispute(play: Play, *, scenario: int, result: Result | None = None) -> None:
    """`result` is what the caller says that the first side's was. With none, they are asked."""
    # The entry isn't marked as being about the scenario, since it would then block an undo of the finish.
    finished = find_finished(play, scenario)
    require_participant(play, companies_in(play.campaign, finished), "dispute its result")
    if result is None:
        others = (
            dispute_button(play, finished, each) for each in OPPOSITE if each != finished.sides[0].result
        )
        raise Refusal(f"{finished.headline}. What was the result?", *others)
    if result == finished.sides[0].result:
        raise Refusal(f"That is the result already. {finished.headline}.")
    play.say(
        fact("Recorded", _describe_result(finished, finished.sides[0].result or result)),
        fact(bylines.says(play.actor.name), _describe_result(finished, result)),
    )
    conceding = find_conceding_side(finished, result)
    play.say(note(f"The player of {conceding.name}, or a Campaign Master, can agree. Every roll stands."))
    stands = call("scenario uphold", scenario=scenario, against=result)
    play.offer(_correct_button(finished, result), Offer(label="No, it stands", call=stands))
    play.summon(*players_in(play.campaign, finished))
    play.result(f"The result of {finished.name} is disputed", "bad")


@action("scenario uphold", undoable=False)
def uphold(play: Play, *, scenario: int, against: Result) -> None:
    """Turn down a dispute, which held that the first side's result was `against`."""
    finished = find_finished(play, scenario)
    if against == finished.sides[0].result:
        raise Refusal(f"The result has been changed since. {finished.headline}.")
    require_conceding_side(play, finished, against, "answer that")
    play.say(
        fact(bylines.says(play.actor.name), _describe_result(finished, finished.sides[0].result or against)),
        note("If you still disagree, a Campaign Master can change it."),
    )
    play.summon(*players_in(play.campaign, finished))
    play.result(f"The result of {finished.name} stands")
