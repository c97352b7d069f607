"""Keeping the records in step with edits, and naming what is impossible."""

from collections.abc import Iterator

from rules.acolyte.book import CONDITIONS
from rules.acolyte.levels import LEVELS, OWED
from rules.acolyte.muster import party
from rules.acolyte.operative import Operative
from rules.acolyte.retinue import Retinue
from rules.acolyte.scenario import Scenario, button, current, running
from rules.acolyte.succession import vacancy_of
from rules.campaign import Campaign
from rules.controls import Offer, call
from rules.play import Play
from rules.records import Choice
from rules.report import note, warning


def edited(play: Play, before: Operative | None, after: Operative | None) -> None:
    if before and after:
        _corrected(play, before, after)
    elif after:
        _joined(play, after)
        _remind_to_deploy(play, after)
    elif before:
        _left(play, before.id)


def _corrected(play: Play, before: Operative, after: Operative) -> None:
    new = [scar for scar in after.scars if scar not in before.scars] if running(play.campaign) else []
    fresh = [scar for scar in dict.fromkeys([*after.fresh_scars, *new]) if scar in after.scars]
    # An Acolyte's award means nothing to a Follower, nor the other way round.
    award = after.award if after.kind == before.kind else None
    kept = after.but(fresh_scars=fresh, award=award, replaced=after.replaced and after.status == "dead")
    if kept != after:
        play.put(kept, quietly=True)
    if after.kind != before.kind or play.call.verb != "roster edit":
        return
    gains = call("roster levels", name=after.id, since=before.level, level=after.level)
    if after.level > before.level:
        play.say(note("A new level's gains aren't added by an edit, in case the sheet has them already."))
        play.offer(Offer(label="Add the gains", call=gains))
    elif after.level < before.level:
        play.say(
            warning("If the sheet has a lost level's gains, take them back, or it will earn them twice.")
        )
        play.offer(Offer(label="Take back the gains", call=gains))


def _joined(play: Play, new: Operative) -> None:
    """A player's new Acolyte takes the place of their slain one, and not in the game in which that fell."""
    if new.fresh_scars:
        _corrected(play, new, new)
    slain = vacancy_of(play, new.player) if new.kind == "acolyte" and new.status != "dead" else None
    # A roster that is imported lists the living beside the fallen, and nobody in it is a successor.
    if slain is None or play.call.verb not in ("roster add", "roster replace"):
        return
    play.put(slain.but(replaced=True))
    game = running(play.campaign)
    if game and game.deployed is None and slain.outing_in(game.id):
        play.put(game.but(deployed=[o.id for o in party(play.campaign, game) if o.id != new.id]))


def _remind_to_deploy(play: Play, new: Operative) -> None:
    game = current(play.campaign)
    if game and game.deployed is not None and play.call.verb == "roster add" and not play.call.then:
        play.aside(note(f"The force for {game.name} is already chosen, and {new.name} isn't in it."))
        play.offer(button("Deploy", "muster", game))


def _left(play: Play, gone: int) -> None:
    def others(ids: tuple[int, ...]) -> list[int]:
        return [key for key in ids if key != gone]

    for scenario in play.campaign.all(Scenario):
        if gone in _named_in(scenario):
            leads = scenario.leads.but(
                lucky=others(scenario.leads.lucky), barred=others(scenario.leads.barred)
            )
            play.put(scenario.but(leads=leads, deployed=scenario.deployed and others(scenario.deployed)))


def _named_in(scenario: Scenario) -> set[int]:
    return {*(scenario.deployed or ()), *scenario.leads.lucky, *scenario.leads.barred}


def faults(campaign: Campaign) -> Iterator[str]:
    operatives = {operative.id: operative for operative in campaign.all(Operative)}
    scenarios = campaign.all(Scenario)
    known = {None, *(scenario.id for scenario in scenarios)}
    if len(campaign.all(Retinue)) > 1:
        yield "there are two stashes"
    for scenario in scenarios:
        if scenario.open and scenario is not scenarios[-1]:
            yield f"{scenario.name} is {scenario.status}, though {scenarios[-1].name} came after it"
        if (scenario.status == "finished") != (scenario.result is not None):
            yield f"{scenario.name} is {scenario.status}, which doesn't agree with its result"
        if _named_in(scenario) - operatives.keys():
            yield f"{scenario.name} names an operative who isn't on the roster"
        if set(scenario.deployed or ()) & set(scenario.leads.barred) and scenario.status == "planned":
            yield f"{scenario.name} deploys a Follower who is barred from it"
        if scenario.turning_point < 1 or min(scenario.cp or 0, scenario.extra_ep, scenario.dv or 0) < 0:
            yield f"{scenario.name} has an impossible Turning Point, CP, EP or DV"
    for operative in operatives.values():
        yield from _faults_of(operative)
        played = {past.scenario for past in (operative.outing, operative.award) if past}
        if {*played, operative.promoted_in} - known:
            yield f"{operative.name} took part in a scenario that doesn't exist"
    for choice in campaign.all(Choice):
        if operatives[choice.model].status == "dead":
            yield "a choice is open for a slain operative"


def _faults_of(operative: Operative) -> Iterator[str]:
    name, conditions = operative.name, operative.conditions
    if min(operative.xp, operative.sat_out, operative.dv or 0) < 0:
        yield f"{name} has a negative XP, DV or count of scenarios sat out"
    if not 0 <= operative.level < len(LEVELS[operative.kind]):
        yield f"{name} is at level {operative.level}, which isn't on the progression table"
    if len(set(conditions)) < len(conditions) or set(conditions) - CONDITIONS.keys():
        yield f"{name} has a scar or injury twice, or one that isn't in the book"
    if set(operative.fresh_scars) - set(operative.scars):
        yield f"{name} has a fresh scar that isn't among its conditions"
    if set(operative.owed) - set(OWED):
        yield f"{name} is owed something that isn't in the book"
