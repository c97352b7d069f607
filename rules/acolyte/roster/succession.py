"""Taking a slain Acolyte's place: a new Acolyte, or a Follower's promotion."""

from rules.acolyte.roster.model import Operative
from rules.acolyte.scenario.state import running
from rules.actions import action
from rules.commands.roster import enlist
from rules.controls import Blank, Form, Offer, call
from rules.lookup import model_named
from rules.play import Origin, Play
from rules.records import Ref
from rules.refusal import FormNeeded, Refusal
from rules.report import note, warning
from rules.rights import is_among, require_player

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


def _open_place(play: Play, replacing: int) -> Operative:
    slain = model_named(play, Operative, replacing)
    require_player(play, slain)
    if not is_vacancy(slain):
        raise Refusal(f"{slain.name}'s place is already filled. /roster add adds anyone else.")
    return slain


@action("roster replace")
def new_acolyte(play: Play, *, replacing: int, name: str | None = None, **profile: str) -> None:
    slain = _open_place(play, replacing)
    if name is None:
        raise FormNeeded(Form(title="A new Acolyte", call=play.call, blanks=_PROFILE))
    heir = enlist(
        play, name, "acolyte", {**profile, "player": str(slain.player or "anyone")}, Origin.SUCCESSION
    )
    play.game.datacard(play, heir)
    play.result(f"{heir.name} takes {slain.name}'s place", "good")


@action("who is promoted", read_only=True, private=True)
def who_is_promoted(play: Play, *, replacing: int) -> None:
    slain = _open_place(play, replacing)
    for follower in play.campaign.all(Operative):
        if follower.kind == "follower" and follower.status != "dead" and is_among(play, [follower.player]):
            play.offer(
                Offer(label=follower.name, call=call("roster promote", name=follower.id, replacing=slain.id))
            )
    if not play.controls:
        raise Refusal(
            "You have no Follower to promote. Another player can hand you one with /roster edit.",
            Offer(label="New Acolyte", call=call("roster replace", replacing=slain.id), repeatable=True),
        )
    play.say(note("It keeps its profile, skills, wounds and items, and starts again at level 0."))
    play.result(f"Who takes {slain.name}'s place?")


@action("roster promote")
def promote(play: Play, *, name: Ref, replacing: int | None = None) -> None:
    follower = model_named(play, Operative, name)
    require_player(play, follower)
    if follower.kind != "follower" or follower.status == "dead":
        state = "slain" if follower.status == "dead" else "already an Acolyte"
        raise Refusal(f"{follower.name} is {state}. Name a living Follower.")
    slain = vacancy_of(play, follower.player) if replacing is None else _open_place(play, replacing)
    player, game = (slain and slain.player) or follower.player, running(play.campaign)
    play.about(game)
    follower = follower.but(promoted_in=game.id if game else None)
    play.put(follower.but(kind="acolyte", xp=0, level=0, sat_out=0, award=None, player=player))
    if slain:
        play.put(slain.but(replaced=True))
        play.say(
            note(f"{follower.name} takes {slain.name}'s place, and keeps profile, skills, wounds and items.")
        )
    else:
        play.say(warning("By the book a Follower is promoted only when its player's Acolyte is slain."))
    play.result(f"{follower.name} is now an Acolyte", "good")
