"""The place that a slain Acolyte leaves open, and filling it with a new Acolyte."""

from rules.acolyte.roster.model import Operative
from rules.actions import action
from rules.commands.roster import enlist
from rules.controls import Blank, Form, Offer, call
from rules.lookup import model_named
from rules.play import Origin, Play
from rules.refusal import FormNeeded, Refusal
from rules.report import note
from rules.rights import require_player

_PROFILE = (
    Blank(option="name", label="Name", required=True),
    Blank(option="dv", label="DV"),
    Blank(option="move", label="Move"),
    Blank(option="hit", label="Hit"),
    Blank(option="wounds", label="Wounds"),
)


def is_vacancy(operative: Operative) -> bool:
    return operative.kind == "acolyte" and operative.status == "dead" and not operative.replaced


def vacancy_of(play: Play, player: int | None) -> Operative | None:
    """The newest of a player's slain Acolytes whose place is still open."""
    return next(
        (o for o in reversed(play.campaign.all(Operative)) if is_vacancy(o) and o.player == player), None
    )


def offer_succession(play: Play, slain: Operative) -> None:
    if is_vacancy(slain):
        play.say(note(f"{slain.name}'s player can create a new Acolyte, or promote a Follower."))
        for label, verb in (("New Acolyte", "roster replace"), ("Promote a Follower", "who is promoted")):
            offered = call(verb, replacing=slain.id)
            play.offer(Offer(label=f"{label} for {slain.name}", call=offered, repeatable=True))


def require_vacancy(play: Play, replacing: int) -> Operative:
    slain = model_named(play, Operative, replacing)
    require_player(play, slain)
    if not is_vacancy(slain):
        raise Refusal(f"{slain.name}'s place is already filled. /roster add adds anyone else.")
    return slain


@action("roster replace")
def new_acolyte(play: Play, *, replacing: int, name: str | None = None, **profile: str) -> None:
    slain = require_vacancy(play, replacing)
    if name is None:
        raise FormNeeded(Form(title="A new Acolyte", call=play.call, blanks=_PROFILE))
    heir = enlist(
        play, name, "acolyte", {**profile, "player": str(slain.player or "anyone")}, Origin.SUCCESSION
    )
    play.game.datacard(play, heir)
    play.result(f"{heir.name} takes {slain.name}'s place", "good")
