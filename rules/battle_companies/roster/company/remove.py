"""/company remove: taking a company and its models out of the league."""

from rules.actions import action
from rules.battle_companies.campaign.season.entrants import remove_from_seasons
from rules.battle_companies.roster.company import members, require_own_company
from rules.battle_companies.scenario.state import open_scenarios, rewrite_sides
from rules.controls import Offer, call
from rules.names import counted
from rules.play import Play
from rules.records import Ref
from rules.refusal import Refusal
from rules.report import note


@action("company remove")
def remove(play: Play, *, company: Ref, with_models: bool = False) -> None:
    gone = require_own_company(play, company)
    if planned := open_scenarios(play.campaign, gone.id):
        cancel = play.call.given(with_models=True)
        for scenario in planned:
            cancel = call("scenario cancel", scenario=scenario.id).before(cancel)
        raise Refusal(
            f"{gone.name} is in a game.",
            Offer(label="Cancel it, and remove the company and its models", call=cancel),
        )
    fighters = members(play.campaign, gone)
    if fighters and not with_models:
        raise Refusal(
            f"{gone.name} has {counted(len(fighters), 'model')}, the fallen included. /roster edit moves one "
            "to another company.",
            Offer(label="Remove its models too", call=play.call.given(with_models=True)),
        )
    # Officers last, so that nobody succeeds a leader on the way out.
    for fighter in sorted(fighters, key=lambda fighter: ("", "sergeant", "leader").index(fighter.rank)):
        said = len(play.steps)
        play.run(call("roster remove", name=fighter.id))
        del play.steps[said:]
    remove_from_seasons(play, gone)
    rewrite_sides(play, gone, company=None, former_company=gone.id)
    play.remove(gone)
    play.say(note("Its opponents keep their results."))
    play.result(f"{gone.name} is removed" + (f", with {counted(len(fighters), 'model')}" if fighters else ""))
