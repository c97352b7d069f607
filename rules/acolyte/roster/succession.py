"""The place that a slain Acolyte leaves open, and filling it with a new Acolyte."""

from rules.acolyte.progression.career import Career
from rules.acolyte.roster.model import Operative
from rules.acolyte.scenario.current import current, newest_first
from rules.acolyte.scenario.outing import Award, Outing
from rules.actions import action
from rules.commands.roster import enlist
from rules.controls import Blank, Form, Offer, call
from rules.lookup import model_named
from rules.play import Origin, Play
from rules.refusal import FormNeeded, Refusal
from rules.report import note, warning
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
        play.summon(slain.player)
        play.say(note(f"{slain.name}'s player can create a new Acolyte, or promote a Follower."))
        for label, verb in (("New Acolyte", "roster replace"), ("Promote a Follower", "who is promoted")):
            offered = call(verb, replacing=slain.id)
            play.offer(Offer(label=f"{label} for {slain.name}", call=offered, repeatable=True))


def fill_vacancy(play: Play, slain: Operative, heir: Operative) -> None:
    """Give an heir the slain Acolyte's place, in any force that is chosen for a later scenario too."""
    play.put(slain.but(replaced=True))
    play.put(heir.but(succeeds=slain.id), quietly=True)
    _deploy_in_place_of(play, slain, heir)


def _deploy_in_place_of(play: Play, slain: Operative, heir: Operative) -> None:
    plan = current(play.campaign)
    if plan and plan.deployed and slain.id in plan.deployed and not slain.outing_in(plan.id):
        play.put(plan.but(deployed=sorted({*plan.deployed, heir.id} - {slain.id})), quietly=True)
        play.aside(note(f"{heir.name} is deployed in {plan.name} in place of {slain.name}."))


def follow_fall(play: Play, slain: Operative, old: Outing, new: Outing | None) -> None:
    """Follow a fatal test that was moved or withdrawn, so that the heir serves from the scenario after it."""
    heir = next((o for o in play.campaign.all(Operative) if o.succeeds == slain.id), None)
    if heir is None:
        return
    if new is None or slain.status != "dead":
        play.put(heir.but(succeeds=None, promoted_in=None if heir.kind == "follower" else heir.promoted_in))
        play.say(warning(f"{slain.name} lives after all. /roster edit or remove can put {heir.name} right."))
    elif new.scenario and new.position > old.position:
        _hold_heir_back(play, heir, new.scenario)
    elif new.scenario and old.scenario:
        _bring_heir_forward(play, slain, heir, new.scenario, old.scenario)


def _hold_heir_back(play: Play, heir: Operative, fell_in: int) -> None:
    promoted = heir.joins_after is None
    career = Career(
        play, heir.but(promoted_in=fell_in) if promoted else heir.but(joins_after=fell_in), fell_in
    )
    award = career.award_for(fell_in)
    if award and not promoted:
        career.change(award, deployed=False)
    career.replay()


def _bring_heir_forward(play: Play, slain: Operative, heir: Operative, fell_in: int, served_in: int) -> None:
    promoted = heir.joins_after is None
    career = Career(play, heir.but(promoted_in=None) if promoted else heir.but(joins_after=fell_in), fell_in)
    award = career.award_for(served_in)
    waiting = heir.kind == "follower" or bool(award and _was_promoted_after(career, award))
    if award:
        career.change(award, promoted=False, deployed=award.deployed or not promoted)
    if promoted and waiting:
        earlier = [e for e in career.events if isinstance(e, Award) and e.scenario < served_in]
        career.change(earlier[0] if earlier else career.add_award(fell_in), promoted=True)
    career.replay()
    _deploy_in_place_of(play, slain, heir)


def _was_promoted_after(career: Career, award: Award) -> bool:
    """Tell whether a Follower became an Acolyte as an award's scenario ended, or before the next one."""
    was_follower = award.before is not None and award.before.kind == "follower"
    return was_follower and career.standing_at(award.position).kind == "acolyte"


def backdate_promotion(play: Play, slain: Operative, heir: Operative) -> None:
    """If a fall was reported after later scenarios had begun, have the promoted heir serve in those too."""
    fall = slain.outing
    if fall is None or fall.scenario is None:
        return
    for scenario in newest_first(play.campaign):
        if scenario.id <= fall.scenario:
            return
        # Only the living get an award, so it shows that the scenario ended before the fall was known.
        had_ended = any(award.operative == slain.id for award in scenario.awards)
        had_started = scenario.started_at is not None and scenario.started_at <= fall.at
        if scenario.was_played and (had_started or had_ended):
            _bring_heir_forward(play, slain, heir, fall.scenario, scenario.id)
            return


def require_vacancy(play: Play, replacing: int) -> Operative:
    slain = model_named(play, Operative, replacing)
    require_player(play, slain)
    if not is_vacancy(slain):
        raise Refusal(f"{slain.name}'s place is already filled. /roster add adds anyone else.")
    return slain


def welcome_new_acolyte(play: Play, slain: Operative, heir: Operative) -> None:
    """Fill a place with a new Acolyte, who has no part in the scenario in which the other fell."""
    fell_in = slain.outing.scenario if slain.outing else None
    fill_vacancy(play, slain, heir.but(joins_after=fell_in or 0))


@action("roster replace")
def new_acolyte(play: Play, *, replacing: int, name: str | None = None, **profile: str) -> None:
    slain = require_vacancy(play, replacing)
    if name is None:
        raise FormNeeded(Form(title="A new Acolyte", call=play.call, blanks=_PROFILE))
    fields = {**profile, "player": str(slain.player or "anyone")}
    heir = enlist(play, name, "acolyte", fields, Origin.SUCCESSION)
    welcome_new_acolyte(play, slain, model_named(play, Operative, heir.id))
    play.game.datacard(play, heir)
    play.result(f"{heir.name} takes {slain.name}'s place", "good")
