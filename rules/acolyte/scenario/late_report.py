"""Corrections to a finished scenario: who played in it, and a report that was meant for an earlier one."""

from rules import scenarios
from rules.acolyte.campaign.adventure.finale import move_recovery_bonus
from rules.acolyte.events import Casualty, Ending, Find, awards_in, casualty_in, down_in
from rules.acolyte.injury.fold import SCAR_AFTER, recovery_purpose
from rules.acolyte.injury.late_casualty import move_test, withdraw_test
from rules.acolyte.progression.advance import offer_advances
from rules.acolyte.roster.model import Operative
from rules.acolyte.scenario.current import latest, reload, reports_for, require_retinue, require_scenario
from rules.acolyte.scenario.finish import report_result
from rules.acolyte.scenario.muster import is_deployed, party
from rules.acolyte.scenario.state import Scenario
from rules.actions import action
from rules.controls import Offer, call
from rules.kept_rolls import take_back
from rules.ledger import Decision
from rules.lookup import model_named
from rules.names import listed
from rules.play import Play
from rules.refusal import Refusal
from rules.report import note
from rules.rights import is_among, require_among, require_player


@action("who played", read_only=True, private=True)
def who_played(play: Play, *, scenario: int) -> None:
    played = require_scenario(play, scenario)
    for award in awards_in(play.campaign, played).values():
        operative = play.campaign.get(Operative, award.operative)
        if operative and is_among(play, [operative.player]) and not award.down:
            label = f"{operative.name} {'sat it out' if award.played else 'played'}"
            change = call("scenario took part", scenario=scenario, name=operative.id, played=not award.played)
            play.offer(Offer(label=label, call=change))
    if not play.controls:
        raise Refusal(f"You have no operative whose part in {played.name} is in doubt.")
    play.result(f"Which is true of {played.name}?")


@action("scenario took part")
def took_part(play: Play, *, scenario: int | list[int], name: int, played: bool) -> None:
    """Count an operative in or out of a scenario, or of several."""
    operative = model_named(play, Operative, name)
    require_player(play, operative)
    named = [require_scenario(play, key) for key in (scenario if isinstance(scenario, list) else [scenario])]
    wrong = [each for each in named if _find_part(play, operative, each) == (not played)]
    if not wrong:
        raise Refusal("That has changed since. Press Who played again.")
    for each in wrong:
        deployed = {*(each.deployed or (member.id for member in party(play.campaign, each)))}
        if played:
            deployed.add(operative.id)
        else:  # An heir also goes wherever the fallen Acolyte was listed.
            taking_part = {member.id for member in party(play.campaign, each)}
            deployed -= {operative.id, *(key for key in operative.succeeds if key not in taking_part)}
        play.put(each.but(deployed=sorted(deployed)))
    play.book()
    offer_advances(play, model_named(play, Operative, name))
    play.result(f"{operative.name} {'played in' if played else 'sat out'} {listed([s.name for s in wrong])}")


def _find_part(play: Play, operative: Operative, scenario: Scenario) -> bool | None:
    """Tell whether an operative counts as playing in a scenario, or give None if that can't be changed."""
    if scenario.is_open:
        can_change = operative.status != "dead" and not operative.down
        return is_deployed(operative, scenario) if can_change else None
    award = awards_in(play.campaign, scenario).get(operative.id)
    return award.played if award and not award.down else None


@action("scenario refile")
def refile(play: Play, *, scenario: int, to: int) -> None:
    """Move a result, and the tests that were rolled with it, to an earlier scenario."""
    require_retinue(play, "move a report")
    wrong, right = require_scenario(play, scenario), require_scenario(play, to)
    result = wrong.result
    # Only a scenario that had never started gets this button, so one that was tracked has been played since.
    if result is None or wrong.tracked or wrong.totals or right.is_open:
        raise Refusal("That report has already been moved.")
    require_among(play, [result.by], "move another player's report")
    ledger = play.campaign.ledger
    tests, finds = ledger.during(wrong, Casualty), ledger.during(wrong, Find)
    _unfinish(play, wrong)
    for find in finds:
        scenarios.move(play, find, right)
    for test in tests:
        operative = play.campaign.get(Operative, test.model)
        if operative and not (
            down_in(play.campaign, right, operative) or casualty_in(play.campaign, right, operative)
        ):
            move_test(play, test, right)
            continue
        if operative and test.reporter is None and not reports_for(play, operative):
            raise Refusal(
                f"{operative.name} is another player's, and has a test in both games. One has to be undone."
            )
        withdraw_test(play, test, as_undone=True)
    # A part of the score that was left at nothing says nothing about the earlier scenario.
    score = {key: getattr(result, key) for key in ("vp", "slain_dv", "final", "follower_xp")}
    score = {key: value for key, value in score.items() if value}
    if wrong.adventure or right.adventure:  # The adventure decides which scenario is its last.
        score.pop("final", None)
    play.book()
    right = reload(play, right)
    if right.result is None or right.result.but(**score) != right.result:
        report_result(play, right, score)
    move_recovery_bonus(play, wrong.adventure)
    play.say(note(f"{wrong.name} no longer counts as played."))
    play.result(f"The report counts for {right.name}")


def _unfinish(play: Play, scenario: Scenario) -> None:
    """Take a scenario's result away. One that was planned, and is the latest, is planned again."""
    unplayed = scenario.but(status="cancelled", result=None, finished_at=None)
    ending = scenarios.ending_of(play.campaign, scenario, Ending)
    if ending and scenario == latest(play.campaign) and not scenario.unplanned:
        deployed = None if all(award.played for award in ending.awards) else scenario.deployed
        unplayed = unplayed.but(status="planned", began=None, ended=None, deployed=deployed)
        play.remove(ending)
    purposes = (recovery_purpose(scenario.id), f"{SCAR_AFTER}{scenario.id}")
    for event in play.campaign.ledger.since(scenario.id):
        if isinstance(event, Decision) and event.purpose in purposes:
            take_back(play, event)
    play.put(unplayed, quietly=True)
