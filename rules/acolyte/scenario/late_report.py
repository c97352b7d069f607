"""Corrections to a finished scenario: who played in it, and a report that was meant for an earlier one."""

from rules.acolyte.campaign.adventure.finale import move_recovery_bonus
from rules.acolyte.injury.late_casualty import file_test, withdraw_test
from rules.acolyte.progression.advance import offer_advances
from rules.acolyte.progression.career import Career
from rules.acolyte.roster.model import Operative
from rules.acolyte.roster.retinue import retinue, save_retinue
from rules.acolyte.scenario.current import latest, reload, require_retinue, require_scenario
from rules.acolyte.scenario.finds import restore_finds, restore_items, settle_expired_finds
from rules.acolyte.scenario.finish import report_result
from rules.acolyte.scenario.state import Scenario
from rules.actions import action
from rules.controls import Offer, call
from rules.lookup import model_named
from rules.play import Play
from rules.refusal import Refusal
from rules.report import note
from rules.rights import is_among, require_among, require_player, require_roller


@action("who played", read_only=True, private=True)
def who_played(play: Play, *, scenario: int) -> None:
    played = require_scenario(play, scenario)
    for award in played.awards:
        operative = play.campaign.get(Operative, award.operative)
        if operative and is_among(play, [operative.player]) and not award.tested:
            label = f"{operative.name} {'sat it out' if award.deployed else 'played'}"
            change = call(
                "scenario took part", scenario=scenario, name=operative.id, played=not award.deployed
            )
            play.offer(Offer(label=label, call=change))
    if not play.controls:
        raise Refusal(f"You have no operative whose part in {played.name} is in doubt.")
    play.result(f"Which is true of {played.name}?")


@action("scenario took part")
def took_part(play: Play, *, scenario: int, name: int, played: bool) -> None:
    ended, operative = require_scenario(play, scenario), model_named(play, Operative, name)
    require_player(play, operative)
    career = Career(play, operative, scenario)
    award = career.award_for(scenario)
    if award is None or award.deployed == played:
        raise Refusal("That has changed since. Press Who played again.")
    career.change(award, deployed=played)
    offer_advances(play, career.replay())
    play.result(f"{operative.name} {'played in' if played else 'sat out'} {ended.name}")


@action("scenario refile")
def refile(play: Play, *, scenario: int, to: int) -> None:
    """Move a result, and the tests that were rolled with it, to an earlier scenario."""
    require_retinue(play, "move a report")
    wrong, right = require_scenario(play, scenario), require_scenario(play, to)
    result = wrong.result
    # Only a scenario that had never started gets this button, so one that was tracked has been played since.
    if result is None or wrong.tracked or wrong.totals:
        raise Refusal("That report has already been moved.")
    require_among(play, [result.by], "move another player's report")
    _unfinish(play, wrong)
    for key in [operative.id for operative in play.campaign.all(Operative)]:
        operative = model_named(play, Operative, key)
        outing = operative.outing_in(wrong.id)
        if outing and operative.outing_in(right.id):
            if outing.reporter is None:
                require_roller(play, operative)
            withdraw_test(play, operative, outing)
        elif outing:
            file_test(play, operative, outing, reload(play, right))
    # A part of the score that was left at nothing says nothing about the earlier scenario.
    score = {key: getattr(result, key) for key in ("vp", "slain_dv", "final", "follower_xp")}
    score = {key: value for key, value in score.items() if value}
    if wrong.adventure or right.adventure:  # The adventure decides which scenario is its last.
        score.pop("final", None)
    right = reload(play, right)
    if right.result is None or right.result.but(**score) != right.result:
        report_result(play, right, score)
    move_recovery_bonus(play, wrong.adventure)
    play.say(note(f"{wrong.name} no longer counts as played."))
    play.result(f"The report counts for {right.name}")


def _unfinish(play: Play, scenario: Scenario) -> None:
    """Take back all that a scenario's end did. One that was planned, and is the latest, is planned again."""
    newest = scenario == latest(play.campaign)
    status = "planned" if newest and not scenario.unplanned else "cancelled"
    play.put(scenario.but(status=status, result=None, stash_finds=(), replaced=False), quietly=True)
    for award in scenario.awards:
        operative = play.campaign.get(Operative, award.operative)
        if operative is None:
            continue
        if newest and operative.status != "dead":
            settle_expired_finds(play, award, alive=False, played=False)
            operative = restore_finds(operative, award.finds)
        career = Career(play, operative, scenario.id)
        career.withdraw(award)
        career.replay()
    if newest and scenario.stash_finds:
        held = retinue(play.campaign)
        save_retinue(play, held.but(stash=restore_items(held.stash, scenario.stash_finds)))
    if status == "planned":
        everyone_went = all(award.deployed for award in scenario.awards)
        play.put(
            reload(play, scenario).but(deployed=None if everyone_went else scenario.deployed), quietly=True
        )
