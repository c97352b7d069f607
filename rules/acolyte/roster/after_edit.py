"""What else changes when an operative is added, edited or removed by hand."""

from datetime import timedelta

from rules.acolyte.progression.levels import follower_capacity
from rules.acolyte.roster.fold import vacancy_of
from rules.acolyte.roster.model import Operative
from rules.acolyte.roster.succession import record_succession
from rules.acolyte.scenario.current import button, current, running
from rules.acolyte.scenario.muster import is_deployed
from rules.acolyte.scenario.state import operatives_named_in
from rules.campaign import Campaign
from rules.controls import Offer, call
from rules.names import counted
from rules.play import Origin, Play
from rules.report import note, warning

# An operative that is added longer than this after a scenario's start is taken to have missed it.
LONGEST_GAME = timedelta(hours=2)


def follow_edit(play: Play, before: Operative | None, after: Operative | None, origin: Origin) -> None:
    if before and after:
        _follow_correction(play, before, after, origin)
    elif after:
        _follow_arrival(play, after, origin)
        if origin is Origin.ADD:
            _remind_to_deploy(play, after)
    elif before:
        _follow_removal(play, before.id)


def warn_of_follower_capacity(play: Play, before: Campaign) -> None:
    """Warn if an action has added Followers, and left more of them than the Acolytes can lead."""
    followers = len(_list_living(play.campaign, "follower"))
    if followers <= len(_list_living(before, "follower")):
        return
    capacities = [follower_capacity(acolyte) for acolyte in _list_living(play.campaign, "acolyte")]
    if capacities and followers > sum(capacities):
        play.aside(
            warning(
                f"The retinue has {counted(followers, 'Follower')}, "
                f"past its Acolytes' Follower Capacity of {sum(capacities)}."
            )
        )


def _list_living(campaign: Campaign, kind: str) -> list[Operative]:
    return [o for o in campaign.all(Operative) if o.kind == kind and o.status != "dead"]


def _follow_correction(play: Play, before: Operative, after: Operative, origin: Origin) -> None:
    new = [scar for scar in after.scars if scar not in before.scars] if running(play.campaign) else []
    fresh = (*after.fresh_scars, *new)
    kept = after.but(fresh_scars=fresh, promoted_in=after.promoted_in if after.kind == before.kind else None)
    kept = kept.but(stand_ins=[s for s in after.stand_ins if getattr(before, s) == getattr(after, s)])
    if kept != after:
        play.put(kept, quietly=True)
    if before.fall and after.status != "dead" and origin is Origin.EDIT:
        play.say(
            note(f"{after.name} lives from now on. If the test that slew it was a mistake, strike it out.")
        )
        striking = call("casualty strike", name=after.id, test=before.fall.reported)
        play.offer(Offer(label=f"{after.name} was never slain", call=striking))
    if after.kind != before.kind or origin is not Origin.EDIT:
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


def _follow_arrival(play: Play, new: Operative, origin: Origin) -> None:
    """A player's new Acolyte takes the place of their slain one, and not in the game in which that fell."""
    slain = vacancy_of(play.campaign, new.player) if new.kind == "acolyte" and new.status != "dead" else None
    # A roster that is imported lists the living beside the fallen, and nobody in it is a successor.
    if origin is not Origin.ADD:
        return
    new, scenario = play.campaign.get(Operative, new.id) or new, running(play.campaign)
    if slain:
        record_succession(play, slain, new)
    elif (
        scenario
        and scenario.started_at
        and play.now - scenario.started_at > LONGEST_GAME
        and not play.call.then
    ):
        play.put(new.but(joins_after=scenario.id))


def _remind_to_deploy(play: Play, new: Operative) -> None:
    scenario, new = current(play.campaign), play.campaign.get(Operative, new.id) or new
    if scenario and new.status == "ready" and not is_deployed(new, scenario) and not play.call.then:
        play.aside(note(f"The force for {scenario.name} is already chosen, and {new.name} isn't in it."))
        play.offer(button("Deploy", "muster", scenario))


def _follow_removal(play: Play, gone: int) -> None:
    def others(ids: tuple[int, ...]) -> list[int]:
        return [key for key in ids if key != gone]

    plan = current(play.campaign)
    if plan and gone in operatives_named_in(plan):
        leads = plan.leads.but(lucky=others(plan.leads.lucky), barred=others(plan.leads.barred))
        play.put(plan.but(leads=leads, deployed=plan.deployed and others(plan.deployed)))
