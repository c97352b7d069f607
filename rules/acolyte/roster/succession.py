"""The place that a slain Acolyte leaves open, and filling it. `fold.py` has what that does to the sheets."""

from itertools import takewhile

from rules.acolyte.events import Heir, Succession
from rules.acolyte.roster.model import SUCCESSOR, Fall, Operative
from rules.acolyte.scenario.current import newest_first, running
from rules.actions import action
from rules.campaign import Campaign
from rules.commands.roster import correct, enlist
from rules.controls import Blank, Form, Offer, call
from rules.ledger import UNUSED
from rules.lookup import model_named
from rules.play import Origin, Play
from rules.refusal import FormNeeded, Refusal
from rules.report import fact
from rules.rights import require_player

_PROFILE = (
    Blank(option="name", label="Name", required=True),
    Blank(option="dv", label="DV"),
    Blank(option="move", label="Move"),
    Blank(option="hit", label="Hit"),
    Blank(option="wounds", label="Wounds"),
)


def succession_buttons(slain: Operative) -> list[Offer]:
    ways = {
        "New Acolyte": call("roster replace", replacing=slain.id),
        "Promote a Follower": call("who is promoted", replacing=slain.id),
    }
    return [
        Offer(label=f"{way} for {slain.name}", call=ways[way], primary=True, repeatable=True) for way in ways
    ]


def offer_succession(play: Play, slain: Operative) -> None:
    offers = succession_buttons(slain)
    if slain.is_vacancy and offers[0] not in play.controls:
        play.say(fact(f"{slain.name}'s place", "a new Acolyte or a promoted Follower can take it."))
        play.offer(*offers)


def _was_put_off(campaign: Campaign, slain: Operative, fall: Fall) -> bool:
    """Tell whether the scenario after a fall began with the place known to be empty."""
    since = takewhile(lambda scenario: (scenario.ended or UNUSED) > fall.moment, newest_first(campaign))
    later = [s for s in since if s.id != fall.scenario and s.was_played and s.began]
    return (
        bool(later) and (later[-1].began or 0) > fall.reported and slain.id not in (later[-1].deployed or ())
    )


def can_succeed(follower: Operative, slain: Operative | None) -> bool:
    """A Follower who is slain can still take the place of an Acolyte who fell in an earlier scenario."""
    if follower.kind != "follower" or follower.status != "dead":
        return follower.kind == "follower"
    if not (slain and slain.fall and follower.fall):
        return False
    fell_together = slain.fall.scenario is not None and slain.fall.scenario == follower.fall.scenario
    return follower.id < slain.fall.moment < follower.fall.moment and not fell_together


def record_succession(play: Play, slain: Operative | None, heir: Operative) -> None:
    """Have a Follower or a new Acolyte take a place, or promote a Follower for whom none is open.

    An heir serves from the fall. If the choice was put off it serves from now, and a button dates it back.
    """
    newcomer = heir if heir.kind == "acolyte" else None
    play.about(slain, heir)
    fall = slain.fall if slain and slain.fall and (newcomer or heir.id < slain.fall.moment) else None
    if slain and fall and (heir.status == "dead" or not _was_put_off(play.campaign, slain, fall)):
        _name_heir(play, slain, fall, heir.id, newcomer)
    else:
        during = None if newcomer else running(play.campaign)
        taken = play.record(Succession, during, heir=heir.id, slain=slain and slain.id, newcomer=newcomer)
        if slain and fall:
            dating = call("roster backdate", replacing=slain.id, succession=taken.id)
            play.offer(Offer(label=f"Date it from {slain.name}'s fall", call=dating))
    play.book()


def _name_heir(play: Play, slain: Operative, fall: Fall, heir: int, newcomer: Operative | None) -> None:
    for event in play.campaign.ledger.since(fall.moment):
        if isinstance(event, Heir) and event.model == slain.id:  # That heir didn't live to serve.
            play.remove(event)
    play.decide(slain, SUCCESSOR, Heir, heir=heir, newcomer=newcomer)


@action("roster backdate")
def backdate(play: Play, *, replacing: int, succession: int) -> None:
    """Have an heir who was chosen late serve from the fall after all."""
    slain = model_named(play, Operative, replacing)
    require_player(play, slain)
    since = play.campaign.ledger.since(slain.fall.moment) if slain.fall else ()
    taken = next((e for e in since if isinstance(e, Succession) and e.id == succession), None)
    if slain.fall is None or taken is None or taken.slain != slain.id:
        raise Refusal(f"That has changed since. /roster show has {slain.name}'s story.")
    heir = model_named(play, Operative, taken.heir)
    play.remove(taken)
    _name_heir(play, slain, slain.fall, heir.id, taken.newcomer)
    play.result(f"{heir.name} has served since {slain.name} fell", "good")


def require_vacancy(play: Play, replacing: int) -> Operative:
    slain = model_named(play, Operative, replacing)
    require_player(play, slain)
    if not slain.is_vacancy:
        raise Refusal(f"{slain.name}'s place is already filled. /roster add adds anyone else.")
    return slain


def _may_be_the_heir(operative: Operative, slain: Operative) -> bool:
    """Tell whether it is a newer Acolyte of the same player, as one added before the fall was reported is."""
    is_free = operative.kind == "acolyte" and operative.status != "dead" and not operative.succeeds
    return is_free and operative.player == slain.player and operative.id > slain.id


@action("roster replace")
def new_acolyte(play: Play, *, replacing: int, name: str | None = None, **profile: str) -> None:
    slain = require_vacancy(play, replacing)
    if name is None:
        raise FormNeeded(Form(title="A new Acolyte", call=play.call, blanks=_PROFILE))
    if (known := play.campaign.find(Operative, name)) and _may_be_the_heir(known, slain):
        heir = correct(play, known, profile, Origin.SUCCESSION)
    else:
        fields = {**profile, "player": str(slain.player or "anyone")}
        heir = enlist(play, name, "acolyte", fields, Origin.SUCCESSION)
    record_succession(play, slain, model_named(play, Operative, heir.id))
    play.game.datacard(play, model_named(play, Operative, heir.id))
    play.result(f"{heir.name} takes {slain.name}'s place", "good")
