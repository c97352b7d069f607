"""/scenario finish: a scenario's result and casualties, reported for the first time or corrected."""

import re
from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from rules.acolyte.campaign.finale import close_chapter, follow_typed_final, is_final_known, with_finale
from rules.acolyte.injury.late_casualty import file_test, record_test, withdraw_test
from rules.acolyte.injury.recovery import require_scars_chosen
from rules.acolyte.progression.experience import acolyte_xp
from rules.acolyte.roster.model import Operative
from rules.acolyte.scenario.counts import totals_of
from rules.acolyte.scenario.current import (
    button,
    current,
    dice_for,
    draft_scenario,
    latest,
    offer_to_finish,
    played_before,
    reload,
    require_retinue,
    require_scenario,
)
from rules.acolyte.scenario.debrief import end_scenario, say_what_waits
from rules.acolyte.scenario.debrief_summary import abridge_awards, abridge_test, offer_details
from rules.acolyte.scenario.enemy import fielded_dv
from rules.acolyte.scenario.muster import multiplier, party
from rules.acolyte.scenario.outing import Outing
from rules.acolyte.scenario.state import SAME_NIGHT, Leads, Result, Scenario, Totals
from rules.actions import action
from rules.controls import MAX_PICKS, Blank, Form, Offer, Pick, call
from rules.dice import EnteredDice
from rules.lookup import entries, model_named, models_named
from rules.play import Play
from rules.records import Ref
from rules.refusal import FormNeeded, Refusal
from rules.report import fact, heading, note, warning
from rules.rights import may_roll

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
) -> None:
    """`scenario` may be any that was played. `after` is for a new one: the id of the one before it, or 0.

    `ticked` comes with a form: the operatives that it showed as down, for whom its answer has the last word.
    """
    require_retinue(play, "finish the scenario")
    played = _choose_scenario(play, scenario, after)
    if not play.call.options.keys() - {"scenario", "after"}:
        raise FormNeeded(_form(play, played))
    guessed = scenario is None and after is None and (played is None or played.status == "planned")
    played = played or _start_off_the_books(play)
    follow_typed_final(play, played, final)
    given = {"vp": vp, "slain_dv": slain_dv, "final": final, "follower_xp": follower_xp}
    score = {key: value for key, value in given.items() if value is not None}
    totals = None if played.result else totals_of(play, played)
    if totals:
        score = {"vp": totals.vp, "slain_dv": totals.slain_dv} | score
    counted_down = [key for key in totals.down if key not in (ticked or ())] if totals else []
    report_result(play, played, score, down, counted_down)
    if guessed:
        _offer_to_refile(play, played)


def report_result(
    play: Play,
    played: Scenario,
    score: dict[str, int],
    down: str | list[Ref] = "",
    counted_down: Sequence[int] = (),
) -> None:
    """Finish a scenario. If it is finished, add the casualties and correct the parts of the score given."""
    play.about(played)
    old = played.result
    blank = Result(at=play.now, by=play.actor.id, vp=0, slain_dv=0, final=False, follower_xp=0)
    result = with_finale(play, played, (old or blank).but(**score))
    rolled = _roll_casualties(play, played, down, counted_down)
    if result == old and not rolled:
        raise Refusal(f"{played.name} is finished with all that already, so nothing changed.")
    first = len(play.steps)
    ended = (
        reload(play, played)
        if result == old
        else end_scenario(play, reload(play, played), "finished", result)
    )
    if not old:
        say_what_waits(play, ended)
    if played.is_open:  # A late report may change later games too, so its card says everything.
        abridge_awards(play, ended, play.steps[first:])
    if played.replaced:
        _reset_inherited_plans(play, played)
    share = acolyte_xp(result.vp, result.slain_dv, played.difficulty)
    play.lead(
        fact("Acolytes' XP", f"{result.slain_dv} DV slain + {result.vp} VP {multiplier(played)} = {share}")
    )
    _warn_of_more_slain_than_fielded(play, played, result)
    if old:
        changed = [key for key in _LABELS if (getattr(old, key) or 0) != (getattr(result, key) or 0)]
        play.lead(
            *(
                fact(_LABELS[key], f"{_show(getattr(old, key))} → {_show(getattr(result, key))}")
                for key in changed
            )
        )
        if changed:
            play.summon(old.by)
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


def _show(value: int | None) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value or 0)


def _choose_scenario(play: Play, card: int | None, after: int | None) -> Scenario | None:
    """Return the scenario that a report is for, or None if it is for a new one that nobody planned."""
    if card is not None:
        return require_scenario(play, card)
    if after is not None:
        # If a scenario has been recorded since the form opened, the form is a second report of that one.
        return next((s for s in play.campaign.all(Scenario) if s.id > after and s.was_played), None)
    scenario, newest = current(play.campaign), latest(play.campaign)
    for last in [] if scenario else played_before(play.campaign, None, 1):
        if newest and (last.status == "closed" or last.finished_tonight(play.now)):
            state = "is already finished, for the whole retinue" if last.result else "was closed with no XP"
            same = f"Add this to {last.name}" if last.result else f"Finish {last.name}"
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


def _form(play: Play, scenario: Scenario | None) -> Form:
    result, last = scenario.result if scenario else None, latest(play.campaign)
    if scenario:
        untested = [o for o in party(play.campaign, scenario) if not o.outing_in(scenario.id)]
    else:
        untested = [
            o for o in play.campaign.all(Operative) if o.status == "ready" and not _tested_tonight(play, o)
        ]
    totals = totals_of(play, scenario) if scenario and not result else None
    vp, slain_dv = _fill_in_score(result, totals)
    fielded = fielded_dv(scenario) if scenario else 0
    fallen = [operative for operative in untested if totals and operative.id in totals.down]
    blanks = [
        Blank(option="vp", label="Victory Points scored", default=vp, required=True),
        Blank(
            option="slain_dv",
            label="Total DV of the enemies slain" + (f", of {fielded} fielded" if fielded else ""),
            default=slain_dv,
            required=True,
        ),
    ]
    down = Blank(option="down", label="Who went down and is still to roll?")
    if len(untested) > MAX_PICKS:
        blanks.append(down.but(hint="Names, separated by commas", default=", ".join(o.name for o in fallen)))
    elif untested:
        picks = [Pick(label=o.name, value=o.id, selected=o in fallen) for o in untested]
        blanks.append(down.but(picks=picks, many=True))
    # Nothing is picked at first, so that a second player's form doesn't overrule the first's answer unasked.
    answers = (Pick(label="No", value="no"), Pick(label="Yes: +1 to Recovery tests", value="yes"))
    if not is_final_known(play, scenario):
        blanks.append(Blank(option="final", label="An adventure's final scenario?", picks=answers))
    blanks.append(
        Blank(option="follower_xp", label="Bonus XP for each Follower", hint="If the scenario gives any")
    )
    which = {"scenario": scenario.id} if scenario else {"after": last.id if last else 0}
    title = (
        f"{'Correct' if result else 'Finish'} {scenario.name if scenario else 'a game played off the books'}"
    )
    finishing = call("scenario finish", ticked=[operative.id for operative in fallen] or None, **which)
    return Form(title=title, call=finishing, blanks=tuple(blanks))


def _fill_in_score(result: Result | None, totals: Totals | None) -> tuple[str, str]:
    """A group that counted no VP and no kill, and only sprang a trap, gets empty boxes and not zeros."""
    if result:
        return str(result.vp), str(result.slain_dv)
    if totals and (totals.vp or totals.kills):
        return str(totals.vp), str(totals.slain_dv)
    return "", ""


def _loose_test(play: Play, operative: Operative, scenario: Scenario | None) -> Outing | None:
    """Return the operative's newest test outside any scenario since the one before this one."""
    since = next((last.id for last in played_before(play.campaign, scenario, 1)), 0)
    loose = [o for o in operative.outings if o.scenario is None and (o.follows >= since or not o.before)]
    return loose[-1] if loose else None


def _tested_tonight(play: Play, operative: Operative, scenario: Scenario | None = None) -> Outing | None:
    outing = _loose_test(play, operative, scenario)
    return outing if outing and play.now - outing.at <= SAME_NIGHT else None


def _start_off_the_books(play: Play) -> Scenario:
    """Make a scenario for a game that nobody planned. Tonight's tests were plainly made in it."""
    scenario = play.put(draft_scenario(play).but(status="running", unplanned=True))
    play.aside(
        note(
            f"Nothing was planned, so this closes a game played off the books, "
            f"on {scenario.difficulty} difficulty."
        )
    )
    for operative in play.campaign.all(Operative):
        if outing := _tested_tonight(play, operative, scenario):
            filed = file_test(play, model_named(play, Operative, operative.id), outing, scenario)
            play.aside(note(f"{operative.name}'s test from earlier ({filed.result}) counts for this game."))
    return reload(play, scenario)


def _read_down(play: Play, down: str | list[Ref]) -> dict[int, str]:
    """Return the ids of those who went down, each with any dice after its name, as in "Vex 1 5, Hob 3"."""
    if not isinstance(down, str):
        # Discord promises no order for a menu's picks, so they are tested in roster order.
        return dict.fromkeys(sorted(o.id for o in models_named(play, Operative, down)), "")

    def read(text: str) -> tuple[Operative, str] | None:
        words = text.replace(":", ": ").split()
        if whole := play.campaign.find(Operative, text):
            return whole, ""
        for split in reversed(range(1, len(words))):
            if not re.fullmatch("[0-9]{1,2}", words[split]):
                break
            if found := play.campaign.find(Operative, " ".join(words[:split]).removesuffix(":")):
                return found, " ".join(words[split:])
        return None

    named = {}
    for text, found in entries(down, read):
        operative, dice = found or (models_named(play, Operative, text)[0], "")
        named[operative.id] = dice
    return named


def _roll_casualties(
    play: Play, scenario: Scenario, down: str | list[Ref], counted_down: Sequence[int]
) -> bool:
    """Test those who went down, and tell whether anyone was."""
    rolled, named = False, _read_down(play, down)
    tied_to_names = any(named.values())
    # One who was counted as down may have left the roster since a scenario was closed.
    unnamed = [key for key in sorted(counted_down) if key not in named and play.campaign.get(Operative, key)]
    for key, dice in (named | dict.fromkeys(unnamed, "")).items():
        operative = model_named(play, Operative, key)
        outing = operative.outing_in(scenario.id)
        own_dice = tied_to_names or key in unnamed  # It takes no dice but those after its name.
        entered = bool(dice) if own_dice else play.dice.waiting
        if outing and outing.reporter and entered and may_roll(play, operative):
            play.say(note(f"{operative.name}'s own dice replace the bot's {outing.result}."))
            operative = withdraw_test(play, operative, outing)
        elif outing:
            play.aside(
                note(f"{operative.name} was already tested ({outing.result}), and doesn't roll again.")
            )
            continue
        if operative.status == "dead" and scenario.is_open:
            raise Refusal(f"{operative.name} is already slain. Leave that name out.")
        if entered and not may_roll(play, operative):
            raise Refusal(
                f"{operative.name} is another player's, so you can't enter its dice. Give dice after the "
                "names of your own, like down:Vex 1 5, Hob, and the bot rolls for the rest."
            )
        require_scars_chosen(play, operative, scenario.id)
        first = len(play.steps)
        play.say(heading(f"{operative.name} went down"))
        if own_dice:
            _record_with_dice(play, operative, scenario, dice)
        else:
            record_test(play, operative, scenario)
        if scenario.is_open:
            abridge_test(play, operative, scenario, play.steps[first:])
        if not may_roll(play, operative):
            play.summon(operative.player)
            play.offer(button(f"{operative.name} didn't go down", "casualty withdraw", scenario, name=key))
        rolled = True
    return rolled


def _record_with_dice(play: Play, operative: Operative, scenario: Scenario, dice: str) -> None:
    """Test an operative with the dice typed after its name, if any, and then with no others."""
    shared = play.dice
    play.dice = own = EnteredDice(dice, dice_for(play, None))
    record_test(play, operative, scenario)
    own.check_all_used()
    play.dice = shared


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
        play.offer(Offer(label="Next scenario", call=call("scenario generate", after=scenario.id)))
    offer_details(play)
    play.offer(
        button("Forgotten casualty", "who is down", scenario),
        button("Correct the result", "scenario finish", scenario),
        button("Who played", "who played", scenario),
    )
    for operative in play.campaign.all(Operative):
        outing = _loose_test(play, operative, scenario)
        if outing and not operative.outing_in(scenario.id):
            label = f"Count {operative.name}'s test for this game"
            play.offer(button(label, "casualty count", scenario, name=operative.id, entry=outing.entry))
    offer_to_finish(play, scenario)


def _offer_to_refile(play: Play, scenario: Scenario) -> None:
    """Offer to move a report that landed on a scenario with no other sign of having been played."""
    for last in played_before(play.campaign, scenario, 1):
        play.offer(button(f"This report was for {last.name}", "scenario refile", scenario, to=last.id))
