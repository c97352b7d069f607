"""/scenario finish: a scenario's result and casualties, reported for the first time or corrected."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from rules.acolyte.campaign.adventure.finale import close_chapter, follow_typed_final, with_finale
from rules.acolyte.events import Casualty, down_in
from rules.acolyte.injury.late_casualty import move_test
from rules.acolyte.progression.fold import unhurt_xp
from rules.acolyte.roster.model import Operative
from rules.acolyte.scenario.counts import totals_of
from rules.acolyte.scenario.current import (
    button,
    current,
    draft_scenario,
    latest,
    offer_to_finish,
    played_before,
    reload,
    reports_for,
    require_retinue,
    require_scenario,
)
from rules.acolyte.scenario.debrief import abridge_awards, can_abridge, offer_details
from rules.acolyte.scenario.ending import end_scenario, say_what_waits
from rules.acolyte.scenario.enemy.force import fielded_dv
from rules.acolyte.scenario.muster import multiplier
from rules.acolyte.scenario.report_form import list_loose_tests, list_tonights_tests, report_form
from rules.acolyte.scenario.reporting import roll_casualties
from rules.acolyte.scenario.state import Leads, Result, Scenario, Totals
from rules.actions import action
from rules.attacks import require_none_open
from rules.choices import put_open_questions
from rules.controls import Offer, call
from rules.lookup import name_apart
from rules.play import Play
from rules.records import Ref
from rules.refusal import FormNeeded, Refusal
from rules.report import fact, note, warning
from rules.scenarios import finished_lately

Score = Annotated[int, Field(ge=0, le=999)]

_LABELS = {
    "vp": "VP",
    "slain_dv": "DV slain",
    "final": "Final scenario",
    "follower_xp": "Followers' bonus XP",
}


@action("scenario finish")
def finish(
    play: Play,
    *,
    vp: Score | None = None,
    slain_dv: Score | None = None,
    final: bool | None = None,
    down: str | list[Ref] = "",
    follower_xp: Score | None = None,
    scenario: int | None = None,
    after: int | None = None,
    ticked: list[int] | None = None,
    prefilled: dict[str, int] | None = None,
) -> None:
    """Report a scenario, or open the form for that if no part of a report is given.

    A button names any played scenario in `scenario`, or asks for a new one with `after`: the id of the one
    before it, or 0. A form also says how it opened: `ticked` is who it showed as down, and `prefilled` is the
    score that it showed.
    """
    require_retinue(play, "finish the scenario")
    played = _choose_scenario(play, scenario, after)
    if played:
        require_none_open(play, played)
    if not play.call.options.keys() - {"scenario", "after"}:
        raise FormNeeded(report_form(play, played))
    guessed = scenario is None and after is None and (played is None or played.status == "planned")
    played = played or _start_off_the_books(play)
    follow_typed_final(play, played, final)
    given = {"vp": vp, "slain_dv": slain_dv, "final": final, "follower_xp": follower_xp}
    score = {key: value for key, value in given.items() if value is not None}
    if prefilled and (played.result or totals_of(play, played)):
        # A box that was left as it opened mustn't overrule what another player has counted or reported since.
        score = {key: value for key, value in score.items() if value != prefilled.get(key)}
    report_result(play, played, score, down, ticked or ())
    if guessed:
        _offer_to_refile(play, played)


def report_result(
    play: Play,
    played: Scenario,
    score: dict[str, int],
    down: str | list[Ref] = "",
    ticked: Sequence[int] = (),
) -> None:
    """Finish a scenario. If it is finished, add the casualties and correct the parts of the score given.

    The tracker's counts supply whatever a first report leaves out. Those it has as down are tested, except
    that `down` has the last word on any who were `ticked` in a form.
    """
    play.about(played)
    if played.began is None:
        played = play.put(played.but(began=play.clock))
    old = played.result
    totals = (None if old else totals_of(play, played)) or Totals()
    counted = Result(by=play.actor.id, vp=totals.vp, slain_dv=totals.slain_dv, final=False)
    result = with_finale(play, played, (old or counted).but(**score))
    in_short = can_abridge(play.campaign, played)
    # A form may have opened before another player counted their own operative as down.
    theirs = {
        o.id for o in play.campaign.all(Operative) if o.id in totals.own_marks and not reports_for(play, o)
    }
    rolled = roll_casualties(
        play, played, down, [key for key in totals.down if key not in {*ticked} - theirs]
    )
    if result == old and not rolled:
        raise Refusal(
            f"{played.name} is finished already, with {result.vp} VP and {result.slain_dv} DV slain, "
            "so nothing changed.",
            button("Correct the result", "scenario finish", played),
        )
    first = len(play.steps)
    ended = (
        reload(play, played)
        if result == old
        else end_scenario(play, reload(play, played), "finished", result)
    )
    put_open_questions(play)
    if not old:
        say_what_waits(play, ended)
    if in_short:
        abridge_awards(play, ended, play.steps[first:])
    if played.replaced:
        _reset_inherited_plans(play, played)
    share = unhurt_xp("acolyte", result, played.difficulty)
    play.lead(
        fact("Acolytes' XP", f"{result.slain_dv} DV slain + {result.vp} VP {multiplier(played)} = {share}")
    )
    _warn_of_more_slain_than_fielded(play, played, result)
    if old:
        changed = [key for key in _LABELS if getattr(old, key) != getattr(result, key)]
        play.lead(
            *(
                fact(_LABELS[key], f"{_show(getattr(old, key))} → {_show(getattr(result, key))}")
                for key in changed
            )
        )
        play.result(f"Debrief corrected: {played.name}")
    else:
        play.result(f"Debrief: {played.name}" + (", the adventure's end" if result.final else ""), "good")
    _offer_next_steps(play, ended)
    close_chapter(play, ended, was_counted=played.status != "cancelled")


def _warn_of_more_slain_than_fielded(play: Play, scenario: Scenario, result: Result) -> None:
    fielded = fielded_dv(scenario)
    if 0 < fielded < result.slain_dv:
        besides = ", besides the wildlife" if scenario.wildlife else ""
        play.lead(
            warning(
                f"{result.slain_dv} DV slain is more than the {fielded} DV that was fielded{besides}. "
                "If that is a slip, press Correct the result."
            )
        )


def _show(value: int) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value)


def _choose_scenario(play: Play, card: int | None, after: int | None) -> Scenario | None:
    """Return the scenario that a report is for, or None if it is for a new one that nobody planned."""
    if card is not None:
        return _as_last_briefed(play, require_scenario(play, card))
    if after is not None:
        # If a scenario has been recorded since the form opened, the form is a second report of that one.
        return next((s for s in play.campaign.all(Scenario) if s.id > after and s.was_played), None)
    scenario, newest = current(play.campaign), latest(play.campaign)
    for last in [] if scenario else played_before(play.campaign, None, 1):
        if newest and (last.status == "closed" or finished_lately(last, play.now)):
            state = "is already finished, for the whole retinue" if last.result else "was closed with no XP"
            same = f"{'Add this to' if last.result else 'Finish'} {name_apart(play.campaign, last)}"
            raise Refusal(
                f"{last.name} {state}. Is this that game, or a new one?",
                Offer(label=same, call=play.call.given(scenario=last.id), primary=True, repeatable=True),
                Offer(
                    label="This is a new game: finish it",
                    call=play.call.given(after=newest.id),
                    repeatable=True,
                ),
            )
    return scenario


def _as_last_briefed(play: Play, scenario: Scenario) -> Scenario:
    """A mission that was replaced or cancelled with no test in it, and then briefed again, is one game."""
    if (
        scenario.status != "cancelled"
        or not scenario.briefings
        or play.campaign.ledger.during(scenario, Casualty)
    ):
        return scenario
    for later in (other for other in play.campaign.all(Scenario) if other.id > scenario.id):
        if later.is_same_game(scenario):
            scenario = later
        if later.status != "cancelled":
            break
    return scenario


def _start_off_the_books(play: Play) -> Scenario:
    """Make a scenario for a game that nobody planned. Tonight's tests were plainly made in it."""
    tests, last = list_tonights_tests(play), latest(play.campaign)
    since = (last and last.ended) or 0  # Games never overlap, so a test from before then is moved up.
    began = min((test.moment for test in tests if test.moment > since), default=play.clock)
    scenario = play.put(draft_scenario(play).but(status="running", unplanned=True, began=began))
    play.aside(
        note(
            f"Nothing was planned, so this closes a game played off the books, "
            f"on {scenario.difficulty} difficulty."
        )
    )
    for test in tests:
        if operative := play.campaign.get(Operative, test.model):
            result = move_test(play, test, scenario).result
            play.aside(note(f"{operative.name}'s test from earlier ({result}) counts for this game."))
    return reload(play, scenario)


def _reset_inherited_plans(play: Play, replaced: Scenario) -> None:
    """Clear the Investigation and hires that the next mission kept from one that was played after all."""
    plan = current(play.campaign)
    if plan and plan.status == "planned" and plan.leads == replaced.leads:
        if plan.leads.rolled or plan.militia or plan.extra_ep:
            play.aside(
                note(f"{plan.name} no longer has the Investigation, militia or EP of {replaced.name}.")
            )
        play.put(plan.but(leads=Leads(), militia=(), extra_ep=0, spent_ep=()), quietly=True)


def _offer_next_steps(play: Play, scenario: Scenario) -> None:
    if scenario == latest(play.campaign):
        play.offer(
            Offer(label="Next scenario", call=call("scenario generate", after=scenario.id), primary=True)
        )
    offer_details(play)
    play.offer(
        button("Correct the result", "scenario finish", scenario),
        button("Forgotten casualty", "who is down", scenario),
        button("Who played", "who played", scenario),
    )
    for test in list_loose_tests(play, scenario):
        operative = play.campaign.get(Operative, test.model)
        if operative and not down_in(play.campaign, scenario, operative):
            label = f"Count {operative.name}'s test for this game"
            play.offer(button(label, "casualty count", scenario, name=operative.id, entry=test.entry))
    offer_to_finish(play, scenario)


def _offer_to_refile(play: Play, scenario: Scenario) -> None:
    """Offer to move a report that landed on a scenario with no other sign of having been played."""
    for last in played_before(play.campaign, scenario, 1):
        play.offer(
            button(
                f"This report was for {name_apart(play.campaign, last)}",
                "scenario refile",
                scenario,
                to=last.id,
            )
        )
