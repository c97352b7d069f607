"""/roster promote: a Follower takes a slain Acolyte's place."""

from rules.acolyte.progression.advance import offer_advances
from rules.acolyte.roster.fold import vacancy_of
from rules.acolyte.roster.model import Operative
from rules.acolyte.roster.succession import can_succeed, record_succession, require_vacancy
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
        if can_succeed(follower, slain) and is_among(play, [follower.player]):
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
    slain = (
        vacancy_of(play.campaign, follower.player) if replacing is None else require_vacancy(play, replacing)
    )
    if not can_succeed(follower, slain):
        state = "slain" if follower.status == "dead" else "already an Acolyte"
        raise Refusal(f"{follower.name} is {state}. Name a living Follower.")
    scenario = running(play.campaign)
    if scenario and follower.promoted_in == scenario.id:
        raise Refusal(
            f"{follower.name} is already promoted, and becomes an Acolyte when {scenario.name} ends."
        )
    play.about(scenario)
    play.put(follower.but(player=(slain and slain.player) or follower.player))
    record_succession(play, slain, follower)
    heir = model_named(play, Operative, follower.id)
    offer_advances(play, heir)
    if slain:
        play.say(
            note(f"{follower.name} takes {slain.name}'s place, and keeps profile, skills, wounds and items.")
        )
    else:
        play.say(warning("By the book a Follower is promoted only when its player's Acolyte is slain."))
    if heir.player and heir.player != follower.player:
        play.say(fact(f"{follower.name} now belongs to", "", players=(heir.player,)))
    if scenario and heir.promoted_in:
        play.lead(note("Until then it takes a Follower's tests."))
        play.result(f"{follower.name} becomes an Acolyte when {scenario.name} ends", "good")
    elif heir.status == "dead":
        play.result(f"{follower.name} became an Acolyte, and was slain all the same", "grave")
    else:
        play.result(f"{follower.name} is now an Acolyte", "good")
