"""/scenario investigate: the roll before a scenario, and what each result does."""

from collections.abc import Callable

from rules import library
from rules.acolyte.events import SwiftRecovery
from rules.acolyte.injury.charts import SLAIN
from rules.acolyte.injury.fold import list_scarred
from rules.acolyte.injury.late_casualty import record_test
from rules.acolyte.injury.recovery import require_scars_chosen
from rules.acolyte.progression.abilities import ASSET, describe_all, list_picks
from rules.acolyte.roster.model import Operative
from rules.acolyte.roster.retinue import put_in_stash
from rules.acolyte.scenario.briefing import investigations_left, offer_preparations, refuse_while_running
from rules.acolyte.scenario.current import (
    date_before_the_game,
    find_or_plan_scenario,
    require_open_scenario,
    require_retinue,
)
from rules.acolyte.scenario.loot import search
from rules.acolyte.scenario.state import Effect, Leads
from rules.actions import action
from rules.choices import put_open_questions
from rules.controls import Blank, Form, Menu, Offer
from rules.dice import D6
from rules.names import clean_name, listed
from rules.play import Play
from rules.refusal import FormNeeded, Refusal
from rules.report import fact

# The leads after a result, and what came of it where the table's own words don't say.
Outcome = tuple[Leads, str]

_LOTS = 840  # A Swift Recovery draws one of so many, which divide evenly among up to eight operatives.


@action("scenario investigate")
def investigate(
    play: Play, *, scenario: int | None = None, done: int | None = None, late: bool = False
) -> None:
    require_retinue(play, "investigate")
    plan = find_or_plan_scenario(play, scenario)
    left = investigations_left(play.campaign, plan)
    if plan.status == "running" and not (late and left > 0):
        anyway = Offer(label="Investigate for this game", call=play.call.given(late=True))
        raise refuse_while_running(play, plan, "investigate", *([anyway] if left > 0 else []))
    if left <= 0 or done not in (None, len(plan.leads.rolled)):
        found = listed([rolled.name for rolled in plan.leads.rolled]) or "nothing"
        raise Refusal(
            f"The retinue has already investigated for {plan.name}, and found {found}. It has one roll a "
            "scenario, or two with the Spy Network asset (/campaign settings assets)."
        )
    for follower in _available_operatives(play, _is_follower):  # before the roll, which may be a Misadventure
        require_scars_chosen(play, follower)
    find = library.roll_through(play, library.table(play, "investigations"))
    apply = _RESULTS.get(find.row.key)  # Any other result is left to the players.
    leads, came_of_it = apply(play, plan.leads) if apply else (plan.leads, "")
    rolled = Effect(name=find.name, text=came_of_it or find.row.effect)
    play.lead(fact(rolled.name, rolled.text))
    deployed = plan.deployed and [key for key in plan.deployed if key not in leads.barred]
    cp = None if plan.cp is None else max(plan.cp + leads.cp - plan.leads.cp, 0)
    after = plan.but(leads=leads.but(rolled=(*leads.rolled, rolled)), deployed=deployed, cp=cp)
    play.put(after, quietly=True)
    offer_preparations(play, after)
    play.result(f"Investigation: {rolled.name}")


def _acquisition(play: Play, leads: Leads) -> Outcome:
    found = search(play, library.table(play, "loot"))
    if found.item is None:
        return leads, f"{found.name}: nothing is gained, and nobody is hurt."
    put_in_stash(play, found.item.but(find=None))
    return leads, f"{found.name} goes to the stash. /item take hands it out."


def _swift_recovery(play: Play, leads: Leads) -> Outcome:
    scarred = list_scarred(play.campaign)
    picked = _pick_operative(play, lambda operative: operative in scarred)
    recovery = play.record(SwiftRecovery, model=picked and picked.id, lot=play.pick_quietly(range(_LOTS)))
    date_before_the_game(play, recovery, picked)
    play.book()
    put_open_questions(play)
    folded = play.campaign.get(SwiftRecovery, recovery.id) or recovery
    patient = play.campaign.get(Operative, folded.patient)
    if patient is None:
        return leads, "Nobody has a Battle Scar, so nothing happens."
    return leads, f"{patient.name} loses a Battle Scar."


def _lucky_score(play: Play, leads: Leads) -> Outcome:
    follower = _pick_operative(play, lambda o: _is_follower(o) and o.id not in leads.barred)
    if follower is None:
        return leads, "The retinue has no Follower for it, so nothing happens."
    return leads.but(lucky=(*leads.lucky, follower.id)), f"{follower.name} gets 1 EP of equipment free."


def _enemy_forewarned(play: Play, leads: Leads) -> Outcome:
    dv = play.roll(D6, "DV of reinforcements")
    text = f"{dv} DV of enemies come at the end of the Turning Point in which combat begins."
    return leads.but(forewarned_dv=leads.forewarned_dv + dv), text


def _misadventure(play: Play, leads: Leads) -> Outcome:
    follower = _pick_operative(play, _is_follower)
    if follower is None:
        return leads, "The retinue has no Follower, so nothing happens."
    test = record_test(play, follower, None, misadventure=True)
    fate = (
        "is slain." if test.result == SLAIN.name else f"misses this scenario. Casualty Test: {test.result}."
    )
    return leads.but(barred=sorted({*leads.barred, follower.id})), f"{follower.name} {fate}"


def _is_follower(operative: Operative) -> bool:
    return operative.kind == "follower"


def _available_operatives(play: Play, fits: Callable[[Operative], bool]) -> list[Operative]:
    return [o for o in play.campaign.all(Operative) if o.status in ("ready", "resting") and fits(o)]


def _pick_operative(play: Play, fits: Callable[[Operative], bool]) -> Operative | None:
    among = _available_operatives(play, fits)
    picked = play.pick("Operative", among, lambda operative: operative.name) if among else None
    play.about(picked)
    return picked


_RESULTS: dict[str, Callable[[Play, Leads], Outcome]] = {
    "acquisition": _acquisition,
    "intelligence": lambda _, leads: (leads.but(cp=leads.cp + 1), ""),
    "swift-recovery": _swift_recovery,
    "bodyguard": lambda _, leads: (leads.but(follower_dv=leads.follower_dv + 1), ""),
    "requisition": lambda _, leads: (leads.but(requisitions=leads.requisitions + 1), ""),
    "lucky-score": _lucky_score,
    "local-contact": lambda _, leads: (leads.but(auxiliary_dv=leads.auxiliary_dv + 1), ""),
    "tactical-blunder": lambda _, leads: (leads.but(cp=leads.cp - 1), ""),
    "enemy-forewarned": _enemy_forewarned,
    "misadventure": _misadventure,
}


@action("scenario requisition")
def requisition(play: Play, *, scenario: int, asset: str | None = None, by_hand: bool = False) -> None:
    require_retinue(play, "name the asset")
    plan = require_open_scenario(play, scenario)
    if not plan.leads.requisitions:
        raise Refusal("The asset is already named. /scenario edit assets changes it.")
    if asset is None:
        if not by_hand and (picks := list_picks(play, ASSET)):
            raise Refusal(
                "Which Strategic Asset does the retinue borrow?",
                Menu(label="Strategic Asset", call=play.call, option="asset", picks=picks),
                Offer(label="Enter it by hand", call=play.call.given(by_hand=True), repeatable=True),
            )
        question = Blank(option="asset", label="Which Strategic Asset?", required=True)
        raise FormNeeded(Form(title="Requisition", call=play.call, blanks=(question,)))
    name = clean_name(asset, "An asset's name")
    leads = plan.leads.but(requisitions=plan.leads.requisitions - 1, assets=(*plan.leads.assets, name))
    offer_preparations(play, play.put(plan.but(leads=leads)))
    play.say(fact(f"For {plan.name} only", describe_all(play, ASSET, [name])))
    play.result(f"Requisitioned: {name}", "good")
