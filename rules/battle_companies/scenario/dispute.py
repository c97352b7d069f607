"""Two players who report different results for one scenario."""

from rules.actions import action
from rules.battle_companies.scenario.state import Scenario, companies_in, require_participant
from rules.controls import Offer, call
from rules.play import Play
from rules.refusal import Refusal
from rules.report import note


def dispute_button(scenario: Scenario) -> Offer:
    return Offer(label="Dispute that result", call=call("scenario dispute", scenario=scenario.id))


@action("scenario dispute", undoable=False)
def dispute(play: Play, *, scenario: int) -> None:
    # The entry isn't marked as being about the scenario, since it would then block the undo that it asks for.
    finished = play.campaign.get(Scenario, scenario)
    if finished is None or finished.status != "finished":
        raise Refusal("That game's finish was undone. /scenario finish records it.")
    require_participant(play, companies_in(play.campaign, finished), "dispute its result")
    play.say(
        note(f"{finished.headline}, as first reported."),
        note("Whoever reported it, or a Campaign Master, can press Undo on that finish and finish it again."),
        note("Anything that was added to the game since then has to be undone first."),
    )
    play.summon(finished.finished_by)
    play.result(f"The result of {finished.name} is disputed", "bad")
