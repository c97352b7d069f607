"""/scenario finish: casualties, XP, Recovery tests, levels and finds, in that order."""

from typing import Annotated

from pydantic import Field

from rules.acolyte.injury.consequences import patient_for, roll_casualty
from rules.acolyte.injury.recovery import open_recoveries, recovery_test, require_decided
from rules.acolyte.progression.advance import offer_advances
from rules.acolyte.progression.experience import FOLLOWER_XP, acolyte_xp, award_xp, gain_levels
from rules.acolyte.progression.levels import RARE_EQUIPMENT
from rules.acolyte.roster.model import Operative
from rules.acolyte.roster.retinue import put_in_stash
from rules.acolyte.roster.succession import is_vacancy, offer_succession
from rules.acolyte.scenario.current import (
    draft_scenario,
    latest,
    newest_first,
    require_retinue,
    scenario_of_card,
)
from rules.acolyte.scenario.loot import is_rare
from rules.acolyte.scenario.muster import multiplier, party, standing
from rules.acolyte.scenario.state import SAME_NIGHT, Result, Scenario
from rules.actions import action
from rules.controls import MAX_PICKS, Blank, Form, Offer, Pick, call
from rules.lookup import models_named
from rules.names import listed
from rules.play import Play
from rules.records import Ref
from rules.refusal import FormNeeded, Refusal
from rules.report import fact, heading, note, warning

Score = Annotated[int, Field(ge=0, le=999)]


@action("scenario finish")
def finish(
    play: Play,
    *,
    vp: Score = 0,
    slain_dv: Score = 0,
    final: bool = False,
    down: str | list[Ref] = "",
    follower_xp: Score = 0,
    scenario: int | None = None,
    after: int | None = None,
) -> None:
    """`after` is on the form for a game played off the books: the id of the scenario before it, or 0."""
    require_retinue(play, "finish the scenario")
    ongoing, last = scenario_of_card(play, scenario), latest(play.campaign)
    if after not in (None, last.id if last else 0):
        raise Refusal("Another scenario was recorded since that form opened. /campaign show lists them.")
    if after is None:
        _mind_a_second_report(play, ongoing)
    if not play.call.options.keys() - {"scenario", "after"}:
        raise FormNeeded(_form(play, ongoing, last))
    ongoing = ongoing or _off_the_books(play, last)
    _roll_casualties(play, ongoing, down)
    went = {operative.id for operative in party(play.campaign, ongoing)}
    share = acolyte_xp(vp, slain_dv, ongoing.difficulty)
    _award_experience(play, ongoing, went, {"acolyte": share, "follower": FOLLOWER_XP + follower_xp})
    _test_for_recovery(play, final=final)
    _sort_out_finds(play, ongoing)
    _say_what_waits(play, ongoing)
    result = Result(at=play.now, by=play.actor.id, vp=vp, slain_dv=slain_dv, final=final)
    play.put(ongoing.but(status="finished", result=result, deployed=sorted(went), dropped=()), quietly=True)
    play.lead(fact("Acolytes' XP", f"{slain_dv} DV slain + {vp} VP {multiplier(ongoing)} = {share}"))
    play.offer(Offer(label="Next scenario", call=call("scenario generate", difficulty=ongoing.difficulty)))
    play.result(f"Debrief: {ongoing.name}" + (", the adventure's end" if final else ""), "good")


def _mind_a_second_report(play: Play, ongoing: Scenario | None) -> None:
    """Two players reporting one game is likelier than a second game that nobody planned."""
    last = next((scenario for scenario in newest_first(play.campaign) if scenario.result), None)
    if not (last and last.result and last.finished_tonight(play.now)) or last.result.by == play.actor.id:
        return
    if ongoing is None:
        newest = latest(play.campaign) or last
        raise Refusal(
            f"{last.name} is already finished, for the whole retinue. /casualty can still count for it.",
            Offer(label="This is a new game: finish it", call=play.call.given(after=newest.id)),
        )
    if ongoing.status == "planned":
        play.aside(
            warning(f"Another player has already finished {last.name}. If you meant that game, press Undo.")
        )


def _form(play: Play, scenario: Scenario | None, last: Scenario | None) -> Form:
    if scenario:
        untested = standing(play.campaign, scenario)
    else:
        untested = [
            o for o in play.campaign.all(Operative) if o.status == "ready" and not _tested_tonight(play, o)
        ]
    blanks = [
        Blank(option="vp", label="Victory Points scored", required=True),
        Blank(option="slain_dv", label="Total DV of the enemies slain", required=True),
    ]
    down = Blank(option="down", label="Who went down and is still to roll?")
    if len(untested) > MAX_PICKS:
        blanks.append(down.but(hint="Names, separated by commas"))
    elif untested:
        blanks.append(down.but(picks=[Pick(label=o.name, value=o.id) for o in untested], many=True))
    answers = (
        Pick(label="No", value="no", selected=True),
        Pick(label="Yes: +1 to Recovery tests", value="yes"),
    )
    blanks.append(Blank(option="final", label="An adventure's final scenario?", picks=answers))
    blanks.append(
        Blank(option="follower_xp", label="Bonus XP for each Follower", hint="If the scenario gives any")
    )
    which = {"scenario": scenario.id} if scenario else {"after": last.id if last else 0}
    title = f"Finish {scenario.name if scenario else 'a game played off the books'}"
    return Form(title=title, call=call("scenario finish", **which), blanks=tuple(blanks))


def _tested_tonight(play: Play, operative: Operative) -> bool:
    outing = operative.outing_in(None)
    return outing is not None and play.now - outing.at <= SAME_NIGHT


def _off_the_books(play: Play, last: Scenario | None) -> Scenario:
    """A scenario for a game that nobody planned. Tonight's tests were plainly made in it."""
    scenario = play.put(draft_scenario(play).but(status="running"))
    play.aside(note("Nothing was planned, so this closes a game played off the books, on normal difficulty."))
    if last and last.finished_tonight(play.now):
        play.aside(warning(f"{last.name} was already finished today. If this is the same game, undo this."))
    for operative in play.campaign.all(Operative):
        if operative.outing and _tested_tonight(play, operative):
            outing = operative.outing.but(scenario=scenario.id)
            play.put(
                operative.but(outing=outing, fresh_scars=[s for s in operative.scars if s == outing.result])
            )
            play.aside(note(f"{operative.name}'s test from earlier ({outing.result}) counts for this game."))
    return scenario


def _roll_casualties(play: Play, scenario: Scenario, down: str | list[Ref]) -> None:
    for operative in models_named(play, Operative, down):
        if outing := operative.outing_in(scenario.id):
            play.aside(
                note(f"{operative.name} was already tested ({outing.result}), and doesn't roll again.")
            )
        elif operative.status == "dead":
            raise Refusal(f"{operative.name} is already slain. Leave that name out.")
        else:
            require_decided(play, open_recoveries(play, operative))
            play.say(heading(f"{operative.name} went down"))
            roll_casualty(play, operative, scenario, patient_for(play, operative))


def _living(play: Play) -> list[Operative]:
    return [operative for operative in play.campaign.all(Operative) if operative.status != "dead"]


def _award_experience(play: Play, scenario: Scenario, went: set[int], unhurt: dict[str, int]) -> None:
    if living := _living(play):
        play.say(heading("Experience"))
    for operative in living:
        if operative.id in went:
            operative = award_xp(play, operative, scenario, unhurt[operative.kind]).but(sat_out=0)
        else:
            play.say(fact(operative.name, "sat this one out"))
            rested = "ready" if operative.status == "resting" else operative.status
            operative = operative.but(sat_out=operative.sat_out + 1, status=rested, award=None)
        # A test from outside any scenario can't belong to a later one now.
        play.put(gain_levels(play, operative.but(outing=operative.outing_in(scenario.id))))


def _test_for_recovery(play: Play, *, final: bool) -> None:
    if any(operative.old_scars for operative in _living(play)):
        play.say(heading("Recovery"))
    for operative in _living(play):
        if operative.fresh_scars:
            play.put(operative.but(fresh_scars=()))
        if operative.old_scars:
            recovery_test(play, operative, final=final)


def _sort_out_finds(play: Play, scenario: Scenario) -> None:
    lines = []
    for operative in _living(play):
        rare = [item for item in operative.items if is_rare(item)]
        basic = [item for item in operative.items if not is_rare(item)]
        new, expired = ([item for item in basic if item.find == age] for age in ("new", "free"))
        if not (rare or new or expired):
            continue
        kept = [item.but(find="free") if item.find else item for item in basic if item.find != "free"]
        play.put(
            operative.but(items=kept, owed=(*operative.owed, *[RARE_EQUIPMENT] * len(rare))), quietly=True
        )
        if expired:
            put_in_stash(play, *expired)
        fates = {
            "free in the next scenario": new,
            "to the stash": expired,
            "examined, so a roll is owed": rare,
        }
        said = [f"{listed([item.name for item in items])} ({fate})" for fate, items in fates.items() if items]
        lines.append(fact(operative.name, "; ".join(said)))
    if scenario.dropped:
        lines.append(fact("Left on the board and lost", listed([item.name for item in scenario.dropped])))
    if lines:
        play.say(heading("Finds"), *lines)


def _say_what_waits(play: Play, scenario: Scenario) -> None:
    owed = [operative for operative in _living(play) if operative.owed]
    slain = [o for o in play.campaign.all(Operative) if o.status == "dead" and o.outing_in(scenario.id)]
    if owed or slain or scenario.militia or scenario.contacts:
        play.say(heading("Before the next scenario"))
    for operative in owed:
        play.say(fact(f"{operative.name} is owed", "; ".join(operative.owed)))
        offer_advances(play, operative)
    for operative in slain:
        play.about(operative)
        play.say(fact(operative.name, "joins the roll of the fallen."))
        if is_vacancy(operative) and operative.outing and operative.outing.entry != play.number:
            offer_succession(play, operative)
    if scenario.militia:
        play.say(note("The Planetary Militia leave."))
    if scenario.contacts:
        play.say(fact("Local Contact", f"{scenario.contacts} DV of Auxiliaries goes free next time."))
