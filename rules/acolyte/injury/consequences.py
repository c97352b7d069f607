"""What the result of a test does to an operative."""

from collections.abc import Sequence

from rules.acolyte.book import CONDITIONS, SCAR_PENALTY, SCARS, TABLES
from rules.acolyte.injury.charts import SLAIN, TESTS, Patient, Test
from rules.acolyte.roster.model import Operative
from rules.acolyte.roster.succession import offer_succession
from rules.acolyte.scenario.muster import is_deployed
from rules.acolyte.scenario.outing import Outing, XpShare
from rules.acolyte.scenario.state import Scenario
from rules.choices import drop_choices
from rules.dice import D10
from rules.play import Play
from rules.report import Rolled, fact, note, warning
from rules.tables import Row


def roll_casualty(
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
