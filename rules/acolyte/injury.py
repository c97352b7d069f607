"""/casualty and /injury: who may be tested, and what a test's result does to the operative."""

from typing import Literal

from rules.acolyte.book import CONDITIONS, SCAR_PENALTY, SCARS, TABLES
from rules.acolyte.casualty import SLAIN, TESTS, Patient, Test, chances
from rules.acolyte.muster import is_deployed
from rules.acolyte.operative import Operative, Outing, XpShare
from rules.acolyte.scenario import Scenario, button, meant, under_way
from rules.acolyte.succession import offer_succession
from rules.choices import drop_choices
from rules.controls import Offer, call
from rules.dice import D10
from rules.game import Prospects, action
from rules.lookup import model_named
from rules.play import Play
from rules.records import Ref
from rules.refusal import Refusal
from rules.report import Rolled, Tone, fact, note, warning
from rules.rights import require_roller
from rules.tables import Row


@action("casualty")
def casualty(play: Play, *, name: Ref, modifier: int = 0, scenario: int | None = None) -> None:
    meant(play, scenario)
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
    if scenario and (first := operative.outing_in(scenario.id)):
        raise Refusal(
            f"{operative.name} was already tested in {scenario.name}: {first.result}, entry {first.entry} "
            "of the log. If that roll was a mistake, use /undo.",
            Offer(
                label="This is a new game: roll",
                call=call("scenario close", scenario=scenario.id).before(play.call.given(scenario=None)),
            ),
        )
    chance = chances(test, _patient(play, operative, modifier))
    row = went_down(play, operative, scenario, test, modifier)
    if test == "permanent-injury" and operative.kind == "follower":
        play.say(warning("By the book a Follower takes no Permanent Injury test: grievous harm slays it."))
    _relate_to_last_game(play, operative, scenario)
    if scenario:
        play.offer(button("Tracker", "scenario show", scenario))
    play.result(f"{operative.name}: {row.name}", _tone(row), chance[row.name])


def _relate_to_last_game(play: Play, operative: Operative, scenario: Scenario | None) -> None:
    """A test soon after a debrief may be one that was forgotten, or one that the debrief has made."""
    award = operative.award
    last = award and play.campaign.get(Scenario, award.scenario)
    if not award or not last or not last.finished_tonight(play.now) or (scenario and scenario.tracked):
        return
    if award.tested:
        play.say(
            warning(f"{operative.name} was already tested in {last.name}. If this is for that game, undo it.")
        )
    else:
        play.say(note(f"If this happened in {last.name}, count it there and its XP is put right."))
        late = call("casualty count", name=operative.id, scenario=last.id, entry=play.number)
        play.offer(Offer(label=f"Count it for {last.name}", call=late, primary=True, repeatable=True))


def went_down(
    play: Play, operative: Operative, scenario: Scenario | None, test: Test = "casualty", modifier: int = 0
) -> Row:
    """Test an operative that was incapacitated, and remember the result for the debrief."""
    row = take_test(play, operative, test, modifier)
    tested = play.campaign.get(Operative, operative.id) or operative
    share = _xp_share(row)
    outing = Outing(
        scenario=scenario.id if scenario else None,
        entry=play.number,
        at=play.now,
        result=row.name,
        xp_share=share,
    )
    fresh = [row.name] if scenario and row.name in SCARS else []
    play.put(tested.but(outing=outing, fresh_scars=(*tested.fresh_scars, *fresh)), quietly=True)
    if share == "half" and row is not SLAIN:
        earned = "half XP, rounded up," if operative.kind == "acolyte" else "at most 1 XP"
        play.say(note(f"{operative.name} earns {earned} for this scenario."))
    if scenario and not is_deployed(operative, scenario):
        play.say(
            warning(f"{operative.name} wasn't deployed in {scenario.name}, and now counts as taking part.")
        )
    offer_succession(play, tested)
    return row


def take_test(play: Play, operative: Operative, test: Test, modifier: int = 0) -> Row:
    """Roll a test and all that follows from it, and put the result on the operative's sheet."""
    patient, first_step = _patient(play, operative, modifier), len(play.steps)
    row = TESTS[test](play, patient)
    penalised_later = any(
        isinstance(step, Rolled) and step.purpose != TABLES["casualty"].title and step.roll.total != 6
        for step in play.steps[first_step:]
    )
    if row.name == "Lesson Learnt":
        operative = operative.but(xp=operative.xp + (play.roll(D10, "XP learnt") if patient.acolyte else 1))
    elif row.name in CONDITIONS:
        operative = operative.but(conditions=(*operative.conditions, row.name))
    elif row is SLAIN:
        operative = operative.but(status="dead", items=(), owed=())
        drop_choices(play, operative)
    play.put(operative)
    play.say(fact(row.name, row.effect))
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
