"""Filing a test under a scenario, and the buttons that move it to another or take it back."""

from rules.acolyte.injury.charts import SLAIN
from rules.acolyte.progression.advance import offer_advances
from rules.acolyte.progression.career import Career
from rules.acolyte.progression.old_records import complete_old_events
from rules.acolyte.roster.model import Operative
from rules.acolyte.roster.succession import follow_fall, offer_succession
from rules.acolyte.scenario.current import (
    current,
    latest,
    offer_to_finish,
    played_before,
    require_scenario,
    start_if_planned,
    unstart_if_untouched,
)
from rules.acolyte.scenario.outing import Outing, Test
from rules.acolyte.scenario.state import Scenario
from rules.actions import action
from rules.controls import Offer, call
from rules.lookup import model_named
from rules.play import Play
from rules.records import Ref
from rules.refusal import Refusal
from rules.report import note, warning
from rules.rights import may_roll, require_roller


def record_test(
    play: Play, operative: Operative, scenario: Scenario | None, test: Test = "casualty", modifier: int = 0
) -> Outing:
    """Roll a test for a scenario, or for none, and put it and all that follows from it on the sheet."""
    reporter = None if may_roll(play, operative) else play.actor.id
    blank = Outing(
        scenario=None,
        entry=play.number,
        at=play.now,
        result="",
        test=test,
        modifier=modifier,
        reporter=reporter,
    )
    return file_test(play, operative, blank, scenario)


def file_test(play: Play, operative: Operative, outing: Outing, scenario: Scenario | None) -> Outing:
    """Put a test under a scenario, or after the latest. One that the operative already has is moved."""
    moving = outing in operative.outings
    if moving:
        place = operative.outings.index(outing)
        operative = complete_old_events(play, operative)
        outing = operative.outings[place]
    last = latest(play.campaign)
    placed = outing.but(scenario=scenario and scenario.id, follows=last.id if last and not scenario else 0)
    # This test takes the place of any void one in its scenario, so that the scenario never has two.
    void = [other for other in operative.void_outings if not scenario or other.scenario != scenario.id]
    operative = operative.but(void_outings=void)
    career = Career(play, operative, min(placed.position, outing.position) if moving else placed.position)
    if moving:
        career.withdraw(outing)
    play.about(scenario, operative)
    career.add(placed)
    tested = career.replay()
    filed = next((o for o in tested.outings if o.position == placed.position), None)
    if filed is None:
        raise Refusal(
            f"{operative.name} was slain before then. If that is a mistake, use /undo or /roster edit."
        )
    if scenario and scenario.result and not career.award_for(scenario.id):
        play.say(warning(f"No XP is on record for it in {scenario.name}. /roster edit corrects its XP."))
    if moving and outing.result == SLAIN.name:
        follow_fall(play, tested, outing, filed)
    offer_succession(play, tested)
    if tested.status == "dead" and (predecessor := play.campaign.get(Operative, operative.succeeds)):
        offer_succession(play, predecessor)  # Its place is open again if its heir fell as a Follower.
    return filed


def withdraw_test(play: Play, operative: Operative, outing: Outing) -> Operative:
    career = Career(play, operative, outing.position)
    career.withdraw(outing)
    spared = career.replay()
    if outing.result == SLAIN.name:
        follow_fall(play, spared, outing, None)
    return spared


def other_scenarios(play: Play, operative: Operative, scenario: Scenario | None) -> list[Scenario]:
    """List the nearest scenarios, before and after this one, in which the operative could have gone down."""
    played = [s for s in played_before(play.campaign, scenario, 3) if s.includes(operative)]
    earlier = [s for s in played if not operative.outing_in(s.id)][:1]
    # A mission that was replaced may never have been played, so the scenario before it is offered too.
    if earlier and earlier[0].status == "cancelled":
        earlier += [s for s in played if s.status != "cancelled" and not operative.outing_in(s.id)][:1]
    if scenario is None or scenario.is_open:
        return earlier
    later = [s for s in play.campaign.all(Scenario) if s.id > scenario.id and s.was_played]
    return earlier + [s for s in later[:1] if not operative.outing_in(s.id)]


def offer_moves(play: Play, operative: Operative, outing: Outing) -> None:
    scenario = play.campaign.get(Scenario, outing.scenario)
    move = call("casualty count", name=operative.id, entry=outing.entry)
    for other in other_scenarios(play, operative, scenario):
        moved = move.given(scenario=other.id)
        play.offer(Offer(label=f"Count it for {other.name}", call=moved, repeatable=True))
    if scenario and not scenario.is_open and not current(play.campaign):
        play.offer(Offer(label="It was in a new game", call=move.given(scenario=0), repeatable=True))
    offer_to_finish(play, scenario)


@action("casualty count")
def count_casualty(play: Play, *, name: int, scenario: int, entry: int) -> None:
    """Move the test of a log entry to a scenario. 0 is the open scenario, or none if there is none."""
    operative = model_named(play, Operative, name)
    require_roller(play, operative)
    outing = next((outing for outing in operative.outings if outing.entry == entry), None)
    if outing is None:
        raise Refusal("That test is no longer on record. /roster edit corrects the sheet.")
    target = require_scenario(play, scenario) if scenario else current(play.campaign)
    if outing.scenario == (target and target.id):
        raise Refusal("That test is already counted there.")
    if target and (first := operative.outing_in(target.id)):
        raise Refusal(f"{operative.name} was already tested in {target.name}: {first.result}.")
    if target and target.is_open:
        target = start_if_planned(play)
    play.about(play.campaign.get(Scenario, outing.scenario))
    filed = file_test(play, operative, outing, target)
    unstart_if_untouched(play, outing.scenario)
    operative = model_named(play, Operative, name)
    offer_advances(play, operative)
    offer_moves(play, operative, filed)
    where = target.name if target else "a new game"
    play.result(f"{operative.name}'s test counts for {where}: {filed.result}")


@action("casualty withdraw")
def withdraw(play: Play, *, name: Ref, scenario: int) -> None:
    """Take back a test that another player reported, which the operative's own player can't undo."""
    operative, played = model_named(play, Operative, name), require_scenario(play, scenario)
    require_roller(play, operative)
    outing = operative.outing_in(scenario)
    if outing is None or outing.reporter is None:
        raise Refusal(
            f"No other player has {operative.name} down in {played.name}. /undo takes back your own."
        )
    play.say(note(f"The result was {outing.result}, entry {outing.entry} of the log."))
    offer_advances(play, withdraw_test(play, operative, outing))
    play.result(f"{operative.name}'s test in {played.name} is withdrawn")
