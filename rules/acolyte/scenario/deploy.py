"""/scenario deploy: choosing who goes, hiring militia and buying EP."""

import re
from collections import Counter
from typing import Annotated

from pydantic import Field

from rules.acolyte.roster.model import Operative
from rules.acolyte.scenario.briefing import offer_preparations
from rules.acolyte.scenario.counts import Battle
from rules.acolyte.scenario.current import (
    button,
    find_or_plan_scenario,
    reload,
    reports_for,
    require_open_scenario,
    require_retinue,
)
from rules.acolyte.scenario.enemy.force import keep_to_budget
from rules.acolyte.scenario.muster import Muster, is_deployed, listed_dv, party
from rules.acolyte.scenario.state import MILITIA_WEAPONS, Militia, Scenario
from rules.actions import action, suggests
from rules.controls import MAX_PICKS, Blank, Form, Menu, Offer, Pick, call
from rules.journal import Entry
from rules.lookup import models_named
from rules.names import choose, counted, fold, listed
from rules.parsing import is_nothing
from rules.play import Options, Play
from rules.records import Ref
from rules.refusal import FormNeeded, Refusal
from rules.report import fact, warning
from rules.rights import is_master

MAX_MILITIA = 50
Hires = Annotated[int, Field(ge=0, le=MAX_MILITIA)]
ExtraEp = Annotated[int, Field(ge=0, le=200)]

_SIDEARMS = ("gun butt", "combat blade")  # these come with the weapon


@action("scenario deploy")
def deploy(
    play: Play,
    *,
    names: str | list[Ref] | None = None,
    militia: Hires | None = None,
    heavy_militia: Hires | None = None,
    weapons: str = "",
    extra_ep: ExtraEp = 0,
    despite_misadventure: bool = False,
) -> None:
    """Set the whole force, so that an option left out goes back to its default."""
    require_retinue(play, "deploy the retinue")
    plan = find_or_plan_scenario(play, None)
    going = None if names is None else models_named(play, Operative, names)
    if going and despite_misadventure:
        barred = [key for key in plan.leads.barred if key not in {operative.id for operative in going}]
        plan = plan.but(leads=plan.leads.but(barred=barred))
    if going is not None:
        _require_deployable(play, plan, going)
    deployed = None if going is None else [operative.id for operative in going]
    _settle(
        play,
        plan.but(
            deployed=deployed, militia=_read_militia(militia, heavy_militia, weapons), extra_ep=extra_ep
        ),
    )


@action("scenario pick")
def pick_operatives(play: Play, *, scenario: int, names: list[int], first: int, last: int) -> None:
    """Deploy those picked in the muster's menu.

    A long roster has several menus, and each speaks only for the ids from its `first` to its `last`.
    """
    require_retinue(play, "deploy the retinue")
    plan = require_open_scenario(play, scenario)
    picked = models_named(play, Operative, names)
    if gone := [o.name for o in picked if not _can_go(o, plan)]:
        raise Refusal(f"{listed(gone)} can no longer go.", button("Choose again", "muster", plan))
    others = [
        o.id for o in play.campaign.all(Operative) if is_deployed(o, plan) and not first <= o.id <= last
    ]
    _settle(play, plan.but(deployed=sorted([*others, *(operative.id for operative in picked)])))


@action("scenario hire")
def hire(
    play: Play,
    *,
    scenario: int,
    militia: Hires | None = None,
    heavy_militia: Hires | None = None,
    weapons: str = "",
    extra_ep: ExtraEp | None = None,
) -> None:
    require_retinue(play, "deploy the retinue")
    plan = require_open_scenario(play, scenario)
    if extra_ep is None:
        raise FormNeeded(_hiring_form(plan))
    _settle(play, plan.but(militia=_read_militia(militia, heavy_militia, weapons), extra_ep=extra_ep))


@action("muster", read_only=True)
def muster(play: Play, *, scenario: int) -> None:
    _show(play, require_open_scenario(play, scenario))


def _require_deployable(play: Play, plan: Scenario, going: list[Operative]) -> None:
    if not going:
        raise Refusal("Name who goes, or leave names out for everyone fit.")
    for operative in going:
        if operative.status == "dead" and not operative.down:
            raise Refusal(f"{operative.name} is slain, and can't be deployed. Leave that name out.")
        if operative.id in plan.leads.barred:
            raise Refusal(
                f"{operative.name} met with Misadventure and misses this scenario. Leave that name out.",
                Offer(label="Deploy them anyway", call=play.call.given(despite_misadventure=True)),
            )
        if operative.status in ("resting", "lost"):
            play.aside(warning(f"{operative.name} is marked as {operative.status}."))


def _can_go(operative: Operative, plan: Scenario) -> bool:
    return operative.status != "dead" and operative.id not in plan.leads.barred


def _read_militia(light: int | None, heavy: int | None, typed: str) -> list[Militia]:
    """Turn counts and weapons into militia. With no count, each weapon named hires one to carry it."""
    weapons, hired = _read_weapons(typed), []
    for is_heavy, count in ((False, light), (True, heavy)):
        named = [weapon for weapon in weapons if MILITIA_WEAPONS[weapon] == is_heavy]
        if named and count is None and (light or heavy):
            raise Refusal(
                f"{named[0]} is for {2 if is_heavy else 1} DV militia, and only the other kind is counted. "
                "Give both counts, or the weapons alone."
            )
        count = len(named) if count is None else count
        if len(named) > count or count > MAX_MILITIA:
            option = "heavy_militia" if is_heavy else "militia"
            raise Refusal(
                f"{counted(len(named), 'weapon')} for {min(count, MAX_MILITIA)} {option} is too many "
                f"({listed(list(dict.fromkeys(named)))}). Name one for each, or leave {option} out."
            )
        named = named * count if len(named) == 1 else named + [""] * (count - len(named))
        hired += [Militia(heavy=is_heavy, weapon=weapon) for weapon in named]
    return hired


def _read_weapons(typed: str) -> list[str]:
    """Reads "Flamer, 2 Autoguns" and "Autogun x2"."""
    weapons = []
    known = {name: name for name in MILITIA_WEAPONS}
    for part in map(fold, re.split(r"[,;]| and ", typed)):
        found = re.fullmatch(r"(?:([0-9]{1,2}) ?[x×]? ?)?(.*?)s?(?: ?[x×] ?([0-9]{1,2}))?", part)
        if found and not is_nothing(part) and found[2] not in _SIDEARMS:
            weapons += [choose(found[2] or part, known, "militia weapon")] * int(found[1] or found[3] or 1)
    return weapons


def _hiring_form(plan: Scenario) -> Form:
    counts = Counter(militia.heavy for militia in plan.militia)
    blanks = (
        Blank(
            option="militia",
            label="Planetary Militia, 1 DV each",
            hint="Autogun, Shotgun or Autopistol",
            default=str(counts[False] or ""),
        ),
        Blank(
            option="heavy_militia",
            label="Planetary Militia, 2 DV each",
            hint="Boltgun, Flamer, Grenade launcher or Heavy stubber",
            default=str(counts[True] or ""),
        ),
        Blank(
            option="weapons",
            label="Their weapons",
            hint="Like 2 Autoguns, Flamer",
            default=", ".join(militia.weapon for militia in plan.militia if militia.weapon),
        ),
        Blank(
            option="extra_ep", label="Extra EP, 1 DV for each 4", default=str(plan.extra_ep), required=True
        ),
    )
    return Form(title="Militia and equipment", call=call("scenario hire", scenario=plan.id), blanks=blanks)


def _require_others_stay(play: Play, plan: Scenario) -> None:
    """A list that merely leaves out another player's operative never takes it out of a running scenario."""
    before = reload(play, plan)
    for operative in party(play.campaign, before) if before.status == "running" else ():
        if not (operative.down or is_deployed(operative, plan) or reports_for(play, operative)):
            out = call("scenario took part", scenario=plan.id, name=operative.id, played=False)
            offers = [Offer(label=f"Take {operative.name} out", call=out)] if is_master(play) else []
            raise Refusal(
                f"{plan.name} is under way, and {operative.name} is another player's. Only they or a "
                "Campaign Master can take it out.",
                button("Choose again", "muster", plan),
                *offers,
            )


def require_right_to_undo(play: Play, entry: Entry) -> None:
    """Only a Campaign Master may take another player's operative out by going back to an earlier muster."""
    for change in () if is_master(play) else entry.changes:
        plan, before = play.campaign.get(Scenario, change.id), change.before or {}
        if plan and "deployed" in before and "status" not in before:
            _require_others_stay(play, plan.but(deployed=before["deployed"]))


def _settle(play: Play, plan: Scenario) -> None:
    for fallen in Battle.of(play, reload(play, plan)).untested:
        if not is_deployed(fallen, plan):
            raise Refusal(
                f"{fallen.name} is down in {plan.name}, so it can't be left out. If it isn't down, /damage "
                "with a negative amount heals it."
            )
    _require_others_stay(play, plan)
    if Muster.of(play.campaign, plan).operatives:
        plan = plan.but(dv=None)  # a typed DV only stood in for the force that is now chosen
    _show(play, play.put(keep_to_budget(play, plan), quietly=True))


def _show(play: Play, plan: Scenario) -> None:
    """Write the muster's card. Of the enemy it gives only the budget, or what has just changed."""
    force = Muster.of(play.campaign, plan)
    if not play.steps:
        play.say(fact("Enemy budget", f"{force.budget} DV, against the retinue's {force.dv}"))
    play.lead(*force.lines())
    able = [operative for operative in play.campaign.all(Operative) if _can_go(operative, plan)]
    for start in range(0, len(able), MAX_PICKS):
        part = able[start : start + MAX_PICKS]
        picks = [
            Pick(label=f"{o.name}, {listed_dv(o)} DV", value=o.id, selected=is_deployed(o, plan))
            for o in part
        ]
        pick = call("scenario pick", scenario=plan.id, first=part[0].id, last=part[-1].id)
        play.offer(
            Menu(label="Who goes", call=pick, option="names", picks=tuple(picks), many=True, repeatable=True)
        )
    hiring = button("Militia and EP", "scenario hire", plan), button("Spend EP", "scenario equip", plan)
    offer_preparations(play, plan, hiring)
    size = len(force.operatives) + len(plan.militia)
    play.result(f"Muster: {counted(size, 'operative')}, {force.dv} DV")


@suggests("militia weapon")
def militia_weapons(play: Play, options: Options) -> list[str]:
    return list(MILITIA_WEAPONS)
