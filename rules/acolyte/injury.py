"""/casualty and /injury: who may be tested, and what a test's result does to the operative."""

from collections.abc import Sequence
from typing import Literal

from rules.acolyte.book import CONDITIONS, SCAR_PENALTY, SCARS, TABLES
from rules.acolyte.casualty import SLAIN, TESTS, Patient, Test, chances
from rules.acolyte.late import count_casualty, owing_a_test, relate_to_last_game, require_game_known
from rules.acolyte.muster import is_deployed
from rules.acolyte.operative import Operative, Outing, XpShare, require_alive
from rules.acolyte.recovery import as_if_decided, came_after, require_decided, undecided
from rules.acolyte.scenario import Scenario, button, current, meant, under_way
from rules.acolyte.succession import offer_succession
from rules.choices import drop_choices
from rules.controls import Offer, call
from rules.dice import D10
from rules.game import Prospects, action
from rules.lookup import model_named
from rules.names import listed
from rules.play import Play
from rules.records import Ref
from rules.refusal import Refusal
from rules.report import Rolled, Tone, fact, note, warning
from rules.rights import require_roller
from rules.tables import Row


@action("casualty")
def casualty(
    play: Play, *, name: Ref, modifier: int = 0, scenario: int | None = None, last_game: int | None = None
) -> None:
    """`last_game` comes from a button: the finished scenario in which it went down, or 0 for none."""
    meant(play, scenario)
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
    waiting = [c for c in undecided(play, operative) if not (award and came_after(c, award.scenario))]
    require_decided(play, waiting)
    patient = patient_for(play, operative, modifier, having=award.healed if award else ())
    scenario = None if award else under_way(play)
    row = went_down(play, operative, scenario, patient, test)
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


def went_down(
    play: Play, operative: Operative, scenario: Scenario | None, patient: Patient, test: Test = "casualty"
) -> Row:
    """Test an operative that was incapacitated, and remember the result for the debrief."""
    row = take_test(play, operative, patient, test)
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


def take_test(play: Play, operative: Operative, patient: Patient, test: Test = "casualty") -> Row:
    """Roll a test and all that follows from it, and put the result on the operative's sheet."""
    first_step = len(play.steps)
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


def patient_for(
    play: Play,
    operative: Operative,
    modifier: int = 0,
    *,
    having: Sequence[str] = (),
    lacking: Sequence[str] = (),
) -> Patient:
    conditions = frozenset(operative.conditions).union(having).difference(lacking)
    all_tests = play.house_rule(SCAR_PENALTY) == "all-tests"
    return Patient(operative.kind == "acolyte", conditions, modifier, all_tests)


def prospects(play: Play, operative: Operative, modifier: int) -> Prospects:
    gone = as_if_decided(play, operative)
    patient = patient_for(play, operative, modifier, lacking=gone)
    if patient.penalty_on_all_tests and patient.conditions:
        play.cite(SCAR_PENALTY)
    assumed = f"The recovery that is still to be settled heals {listed(gone)}." if gone else ""
    return Prospects(TABLES["casualty"].title, chances("casualty", patient), assumed, gone)
