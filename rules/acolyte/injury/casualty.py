"""/casualty and /injury: who may be tested, and which scenario the test belongs to."""

from typing import Literal

from rules.acolyte.book import SCAR_PENALTY, TABLES
from rules.acolyte.injury.charts import SLAIN, Test, chances
from rules.acolyte.injury.consequences import patient_for, roll_casualty
from rules.acolyte.injury.late_casualty import (
    count_casualty,
    owing_a_test,
    relate_to_last_game,
    require_game_known,
)
from rules.acolyte.injury.recovery import came_after, open_recoveries, require_decided, scars_assumed_healed
from rules.acolyte.roster.model import Operative, require_alive
from rules.acolyte.scenario.current import button, current, scenario_of_card, start_if_planned
from rules.actions import action
from rules.controls import Offer, call
from rules.lookup import model_named
from rules.names import listed
from rules.play import Play, Prospects
from rules.records import Ref
from rules.refusal import Refusal
from rules.report import Tone, warning
from rules.rights import require_roller
from rules.tables import Row


@action("casualty")
def casualty(
    play: Play, *, name: Ref, modifier: int = 0, scenario: int | None = None, last_game: int | None = None
) -> None:
    """`last_game` comes from a button: the finished scenario in which it went down, or 0 for none."""
    scenario_of_card(play, scenario)
    _test_on_request(play, name, "casualty", modifier, last_game)


@action("injury")
def injury(
    play: Play,
    *,
    name: Ref,
    modifier: int = 0,
    test: Literal["battle-scar", "permanent-injury"] = "battle-scar",
    last_game: int | None = None,
) -> None:
    _test_on_request(play, name, test, modifier, last_game)


def _test_on_request(play: Play, name: Ref, test: Test, modifier: int, last_game: int | None) -> None:
    operative = model_named(play, Operative, name, or_add=True)
    require_roller(play, operative)
    require_alive(operative)
    _require_untested(play, operative, late=bool(last_game))
    if last_game is None:
        require_game_known(play, operative)
    award = owing_a_test(operative, last_game) if last_game else None
    # For the last game it is tested as it was then, with the scars that have healed since.
    waiting = [c for c in open_recoveries(play, operative) if not (award and came_after(c, award.scenario))]
    require_decided(play, waiting)
    patient = patient_for(play, operative, modifier, having=award.healed if award else ())
    scenario = None if award else start_if_planned(play)
    row = roll_casualty(play, operative, scenario, patient, test)
    if test == "permanent-injury" and operative.kind == "follower":
        play.say(warning("By the book a Follower takes no Permanent Injury test: grievous harm slays it."))
    if award:
        count_casualty(play, name=operative.id, scenario=award.scenario, entry=play.number)
    elif last_game is None:
        relate_to_last_game(play, operative)
    if scenario:
        play.offer(button("Tracker", "scenario show", scenario))
    play.result(f"{operative.name}: {row.name}", _tone(row), chances(test, patient)[row.name])


def _require_untested(play: Play, operative: Operative, *, late: bool) -> None:
    scenario = current(play.campaign)
    if scenario and (first := operative.outing_in(scenario.id)):
        again = call("scenario close", scenario=scenario.id).before(
            play.call.given(scenario=None, last_game=0)
        )
        raise Refusal(
            f"{operative.name} was already tested in {scenario.name}: {first.result}, entry {first.entry} "
            "of the log. If that roll was a mistake, use /undo.",
            *([] if late else [Offer(label="This is a new game: roll", call=again)]),
        )


def _tone(row: Row) -> Tone:
    return "grave" if row is SLAIN else "good" if row.name in ("Full Recovery", "Lesson Learnt") else "bad"


def prospects(play: Play, operative: Operative, modifier: int) -> Prospects:
    gone = scars_assumed_healed(play, operative)
    patient = patient_for(play, operative, modifier, lacking=gone)
    if patient.penalty_on_all_tests and patient.conditions:
        play.cite(SCAR_PENALTY)
    assumed = f"The recovery that is still to be settled heals {listed(gone)}." if gone else ""
    return Prospects(TABLES["casualty"].title, chances("casualty", patient), assumed, gone)
