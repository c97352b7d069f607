"""/roster promote: a Follower takes a slain Acolyte's place."""

from rules.acolyte.roster.model import Operative
from rules.acolyte.roster.succession import backdate_promotion, fill_vacancy, require_vacancy, vacancy_of
from rules.acolyte.scenario.current import running
from rules.actions import action
from rules.controls import Offer, call
from rules.lookup import model_named
from rules.play import Play
from rules.records import Ref
from rules.refusal import Refusal
from rules.report import fact, note, warning
from rules.rights import is_among, require_player


@action("who is promoted", read_only=True, private=True)
def who_is_promoted(play: Play, *, replacing: int) -> None:
    slain = require_vacancy(play, replacing)
    for follower in play.campaign.all(Operative):
        if follower.kind == "follower" and follower.status != "dead" and is_among(play, [follower.player]):
            changes_hands = slain.player not in (None, follower.player)
            label = f"{follower.name} (changes player)" if changes_hands else follower.name
            play.offer(Offer(label=label, call=call("roster promote", name=follower.id, replacing=slain.id)))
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
    scenario = running(play.campaign)
    if scenario and follower.promoted_in == scenario.id:
        raise Refusal(
            f"{follower.name} is already promoted, and becomes an Acolyte when {scenario.name} ends."
        )
    slain = vacancy_of(play, follower.player) if replacing is None else require_vacancy(play, replacing)
    heir = follower.but(player=(slain and slain.player) or follower.player, joins_after=None)
    play.about(scenario)
    if scenario:
        heir = play.put(heir.but(promoted_in=scenario.id))
    else:
        heir = play.put(heir.but(kind="acolyte", xp=0, level=0, sat_out=0, award=None))
    if slain:
        fill_vacancy(play, slain, heir)
        backdate_promotion(play, slain, model_named(play, Operative, heir.id))
        play.say(
            note(f"{follower.name} takes {slain.name}'s place, and keeps profile, skills, wounds and items.")
        )
    else:
        play.say(warning("By the book a Follower is promoted only when its player's Acolyte is slain."))
    if heir.player and heir.player != follower.player:
        play.say(fact(f"{follower.name} now belongs to", "", players=(heir.player,)))
        play.summon(heir.player, follower.player)
    if scenario and model_named(play, Operative, heir.id).kind == "follower":
        play.lead(note("Until then it takes a Follower's tests."))
        play.result(f"{follower.name} becomes an Acolyte when {scenario.name} ends", "good")
    else:
        play.result(f"{follower.name} is now an Acolyte", "good")
