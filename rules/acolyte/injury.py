"""/casualty and /injury: who may be tested, and what a test's result does to the operative."""

from typing import Literal

from rules.acolyte.book import CONDITIONS, SCAR_PENALTY, TABLES
from rules.acolyte.casualty import SLAIN, TESTS, Patient, Test, chances
from rules.acolyte.operative import Operative, Outing, XpShare
from rules.acolyte.scenario import Scenario, under_way
from rules.choices import drop_choices
from rules.controls import Offer, call
from rules.dice import D10
from rules.game import Prospects, action
from rules.lookup import model_named
from rules.play import Play
from rules.records import Ref
from rules.refusal import Refusal
from rules.report import Rolled, Tone, fact, note
from rules.rights import require_roller
from rules.tables import Row


@action("casualty")
def casualty(play: Play, *, name: Ref, modifier: int = 0) -> None:
    _test_on_request(play, name, "casualty", modifier)


@action("injury")
def injury(
    play: Play,
    *,
    name: Ref,
    modifier: int = 0,
    test: Literal["battle-scar", "permanent-injury"] = "battle-scar",
) -> None:
    _test_on_request(play, name, test, modifier)


def _test_on_request(play: Play, name: Ref, test: Test, modifier: int) -> None:
    operative = model_named(play, Operative, name, or_add=True)
    require_roller(play, operative)
    if operative.status == "dead":
        raise Refusal(f"{operative.name} is slain. If that is a mistake, use /undo or /roster edit.")
    scenario = under_way(play)
    if scenario and (first := operative.outing) and first.scenario == scenario.id:
        raise Refusal(
            f"{operative.name} was already tested in {scenario.name}: {first.result}, entry {first.entry} "
            "of the log. If that roll was a mistake, use /undo.",
            Offer(
                label="This is a new game: roll",
                call=call("scenario close", scenario=scenario.id).before(play.call),
            ),
        )
    chance = chances(test, _patient(play, operative, modifier))
    row = take_test(play, operative, test, scenario, modifier)
    play.result(f"{operative.name}: {row.name}", _tone(row), chance[row.name])


def take_test(
    play: Play, operative: Operative, test: Test, scenario: Scenario | None, modifier: int = 0
) -> Row:
    """Roll a test and all that follows from it, and put the result on the operative's sheet."""
    patient, first_step = _patient(play, operative, modifier), len(play.steps)
    row = TESTS[test](play, patient)
    share = _xp_share(row)
    if scenario:
        outing = Outing(scenario=scenario.id, entry=play.number, result=row.name, xp_share=share)
        operative = operative.but(outing=outing)
    penalised_later = any(
        isinstance(step, Rolled) and step.purpose != TABLES["casualty"].title and step.roll.total != 6
        for step in play.steps[first_step:]
    )
    if row.name == "Lesson Learnt":
        operative = operative.but(xp=operative.xp + (play.roll(D10, "XP learnt") if patient.acolyte else 1))
    elif row.name in CONDITIONS:
        operative = operative.but(conditions=(*operative.conditions, row.name))
    elif row is SLAIN:
        operative = operative.but(status="dead", items=())
        drop_choices(play, operative)
    play.put(operative)
    play.say(fact(row.name, row.effect))
    if share == "half" and row is not SLAIN:
        earned = "half XP, rounded up," if patient.acolyte else "at most 1 XP"
        play.say(note(f"{operative.name} earns {earned} for this scenario."))
    if patient.penalty_on_all_tests and patient.conditions and penalised_later:
        play.cite(SCAR_PENALTY)
    return row


def _xp_share(row: Row) -> XpShare:
    if row.name == "Cerebral Affliction":
        return "none"
    # Only a Casualty roll of 1 leads to the later tests, so going straight to one brings its halving too.
    return "full" if row.name in ("Full Recovery", "Lesson Learnt") else "half"


def _tone(row: Row) -> Tone:
    return "grave" if row is SLAIN else "good" if row.name in ("Full Recovery", "Lesson Learnt") else "bad"


def _patient(play: Play, operative: Operative, modifier: int) -> Patient:
    all_tests = play.house_rule(SCAR_PENALTY) == "all-tests"
    return Patient(operative.kind == "acolyte", frozenset(operative.conditions), modifier, all_tests)


def prospects(play: Play, operative: Operative, modifier: int) -> Prospects:
    patient = _patient(play, operative, modifier)
    if patient.penalty_on_all_tests and patient.conditions:
        play.cite(SCAR_PENALTY)
    return Prospects(TABLES["casualty"].title, chances("casualty", patient))
