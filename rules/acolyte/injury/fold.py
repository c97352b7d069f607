"""What a test does to an operative, and how a Battle Scar heals."""

from rules.acolyte.book import CONDITIONS
from rules.acolyte.events import Casualty, SwiftRecovery
from rules.acolyte.injury.charts import SLAIN, TESTS, xp_share
from rules.acolyte.roster.fold import slay
from rules.acolyte.roster.model import Down, Operative
from rules.campaign import Campaign
from rules.dice import D6, D10
from rules.fold import Book
from rules.records import Question
from rules.report import Rolled
from rules.roller import modifiers

RECOVERY_TEST = "Recovery test"
RECOVERY_NEEDS = {"acolyte": 4, "follower": 5}
SCAR_AFTER = "scar after "  # begins the purpose of a choice of scar, which ends in the id of what healed it


def apply_casualty(book: Book, test: Casualty) -> Casualty:
    operative = book.campaign.get(Operative, test.model)
    if operative is None or operative.status == "dead" or (test.misadventure and operative.kind == "acolyte"):
        return test
    healing = assume_healed(operative)
    old_wounds = [held for held in operative.conditions if held not in healing]
    test = test.but(as_acolyte=operative.plays_as == "acolyte", old_wounds=old_wounds)

    roll = "misadventure" if test.misadventure else "test"
    with book.roller(operative, test.purpose, each_game=roll) as roller:
        result, learnt = TESTS[test.test](roller, test.patient).name, 0
        if result == "Lesson Learnt":
            learnt = roller.roll(D10, "XP learnt") if test.as_acolyte else 1
    dice = [step.roll.total for step in roller.steps if isinstance(step, Rolled)]

    suffered = [result] if result in CONDITIONS else []
    if learnt or suffered:
        operative = book.put(
            operative.but(xp=operative.xp + learnt, conditions=(*operative.conditions, *suffered))
        )
    if test.scenario:
        down = Down(result=result, xp_share=xp_share(result))
        operative = book.put(operative.but(down=down, fresh_scars=(*operative.fresh_scars, *suffered)))
    promoted = slay(book, operative, test) if result == SLAIN.name else None
    return test.but(result=result, learnt=learnt, dice=dice, promoted=promoted)


def recovery_purpose(scenario: int) -> str:
    return f"recovery after {scenario}"


def passes_recovery_test(book: Book, operative: Operative, scenario: int, *, final: bool) -> bool:
    needed = RECOVERY_NEEDS[operative.plays_as]
    rest = operative.sat_out if operative.plays_as == "follower" else 0
    with book.roller(operative, recovery_purpose(scenario), each_game="recovery") as roller:
        total = roller.roll(
            D6,
            RECOVERY_TEST,
            modifiers((rest, "sat out"), (int(final), "final scenario")),
            lambda total: "a scar heals" if total >= needed else "no change",
        )
    return total >= needed


def heal_one(book: Book, operative: Operative, scars: list[str], after: int) -> str:
    """Heal the scar that the operative's player chose, and return it. Until they choose, none heals."""
    scar = book.choose(operative, f"{SCAR_AFTER}{after}", scars)
    if scar:
        book.put(operative.but(conditions=[held for held in operative.conditions if held != scar]))
    return scar or ""


def apply_swift_recovery(book: Book, recovery: SwiftRecovery) -> SwiftRecovery:
    scarred = list_scarred(book.campaign)
    if not scarred:
        return recovery
    patient = next((o for o in scarred if o.id == recovery.model), scarred[recovery.lot % len(scarred)])
    return recovery.but(patient=patient.id, healed=heal_one(book, patient, patient.scars, recovery.id))


def list_scarred(campaign: Campaign) -> list[Operative]:
    """List those whom a Swift Recovery can pick."""
    fit = (o for o in campaign.all(Operative) if o.status in ("ready", "resting"))
    return [o for o in fit if {*o.scars} - {*o.fresh_scars, *assume_healed(o)}]


def open_recoveries(operative: Operative) -> list[Question]:
    """List the recoveries whose scar is still to be chosen, the earliest first."""
    return [question for question in operative.questions if question.purpose.startswith(SCAR_AFTER)]


def assume_healed(operative: Operative) -> list[str]:
    """List the scars that would heal if each open recovery took the first of those that it offers."""
    gone: list[str] = []
    for question in open_recoveries(operative):
        gone += [scar for scar in question.options if scar in operative.conditions and scar not in gone][:1]
    return gone
