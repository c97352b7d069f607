"""What each row of the injury charts does to a model, worked out in the order of its scenarios.

An injury may be reported late, or moved to another scenario. The injuries from there on are then taken off
the sheet, and put back in order with the dice that they had. Only the difference reaches the sheet, so what a
player has edited in the meantime stands.
"""

from collections import Counter
from collections.abc import Sequence

from rules.battle_companies.book import HEALING, MOST_FATE, WOUNDS
from rules.battle_companies.injury.charts import Patient, result_of
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.scenario.history import was_played
from rules.battle_companies.scenario.outing import ABSENCES, Outing
from rules.dice import D6
from rules.play import Play

SCRATCH = "Just a Scratch"
RECOVERIES = ("Full Recovery", "The Wounds of a Hero", "Protected by the Valar")
_WORTH_OF_FATE = 5
_NO_EFFECT = {"injury": "", "healed": "", "may_heal": (), "fate": 0}


def wounds_before(fighter: Fighter, outing: Outing) -> Counter[str]:
    """The lasting wounds that a model had before an outing. One that was edited away may count below zero."""
    wounds = Counter(fighter.conditions)
    for each in fighter.outings[fighter.outings.index(outing) :]:
        if each.rolls and each.injury in WOUNDS:
            wounds[each.injury] -= 1
        if each.healed:
            wounds[each.healed] += 1
    return wounds


def patient_for(fighter: Fighter, outing: Outing, modifier: int = 0) -> Patient:
    """A model as it was when it fell. A Warrior whom that scenario's XP made a Hero is still a Warrior."""
    hero = outing.injury == SCRATCH or fighter.was_hero_in(outing)
    return Patient(hero, frozenset(+wounds_before(fighter, outing)), modifier)


def replay_injuries(play: Play, fighter: Fighter, outing: Outing, revised: Outing) -> Fighter:
    """Change one outing's injury, and work out all that follows. The caller deals with a death."""
    old = fighter.outings
    start = old.index(outing)
    wounds = wounds_before(fighter, outing)
    fate = max(fighter.fate - sum(each.fate for each in old[start:]), 0)
    new = list(old[:start])
    dead = any(each.fatal for each in new)
    for each in (revised, *old[start + 1 :]):
        more_fate = sum(now.fate - was.fate for was, now in zip(old, new, strict=False))
        if each.worth is not None:
            each = each.but(worth=each.worth + _WORTH_OF_FATE * more_fate)
        if dead:
            each = each.but(**_NO_EFFECT, unsettled=False)  # Its dice stay, in case the death is moved.
        elif each.rolls and each.injury != "Overruled":
            each = _read_dice(play, each, wounds, fate)
        wounds.update([each.injury] if each.rolls and each.injury in WOUNDS else [])
        wounds.subtract([each.healed] if each.healed else [])
        fate += each.fate
        dead = dead or each.fatal
        new.append(each)
    fighter = fighter.but(fate=fate, conditions=_in_sheet_order(fighter.conditions, +wounds))
    changed = [i for i in range(start, len(old)) if old[i].status_after != new[i].status_after]
    for index in reversed(changed):
        fighter = _lift_absence(play, fighter, new, index, old[index].status_after)
    for index in changed:
        fighter = _impose_absence(play, fighter, new, index)
    return fighter.with_outings(new)


def _read_dice(play: Play, outing: Outing, wounds: Counter[str], fate: int) -> Outing:
    """The outing with the result of its dice, for a model that has these wounds and this much Fate."""
    patient = Patient(outing.as_hero, frozenset(+wounds))
    result = result_of(patient, outing.rolls[0]).name
    unanswered = False
    if result == SCRATCH and len(outing.rolls) > 1:
        result = result_of(patient, outing.rolls[1]).name
    elif result == SCRATCH:
        unanswered = outing.unsettled or outing.injury != SCRATCH
    read = outing.but(**{**_NO_EFFECT, "injury": result}, unsettled=unanswered)
    if result == "The Wounds of a Hero" and outing.influence_roll is None:
        read = read.but(influence_roll=play.roll(D6, "Influence"))
    if result == "Protected by the Valar" and fate < MOST_FATE:
        read = read.but(fate=1)
    held = tuple(+wounds)
    if not (held and outing.as_hero and result in RECOVERIES):
        return read
    if result != "Full Recovery" and not any_recovery_heals(play):
        return read
    if outing.healed in held:
        return read.but(healed=outing.healed)
    return read.but(healed=held[0]) if len(held) == 1 else read.but(may_heal=held)


def any_recovery_heals(play: Play) -> bool:
    """Whether a Full Recovery that comes with another result heals a wound. If not, the card says why."""
    if play.house_rule(HEALING) == HEALING.default:
        return True
    play.cite(HEALING)
    return False


def _in_sheet_order(conditions: Sequence[str], wounds: Counter[str]) -> list[str]:
    ordered: list[str] = []
    for wound in (*conditions, *wounds.elements()):
        if ordered.count(wound) < wounds[wound]:
            ordered.append(wound)
    return ordered


def _to_miss(play: Play, outings: Sequence[Outing], index: int, status: str) -> list[int]:
    """The later outings that a status keeps a model out of. Only death overrules a record of its fighting."""
    later = range(index + 1, len(outings))
    if status == "dead":
        return list(later)
    missable = [i for i in later if was_played(play.campaign, outings[i]) and not outings[i].fought]
    return missable[:1] if status == "resting" else missable


def _impose_absence(play: Play, fighter: Fighter, outings: list[Outing], index: int) -> Fighter:
    """Keep a model out of the scenarios that one outing's injury makes it miss."""
    status = outings[index].status_after
    if status == "ready":
        return fighter
    missed = _to_miss(play, outings, index, status)
    for i in missed:
        outings[i] = outings[i].but(absent=outings[i].absent or ABSENCES[status])
    if status == "lost" and fighter.status != "dead":
        return fighter.but(status="lost", lost_since=outings[index].entry or play.number)
    if status == "resting" and not missed and fighter.status == "ready":
        return fighter.but(status="resting")
    return fighter


def _lift_absence(play: Play, fighter: Fighter, outings: list[Outing], index: int, status: str) -> Fighter:
    """Let a model back into the scenarios that it missed for an injury which it no longer has."""
    if status == "ready":
        return fighter
    missed = _to_miss(play, outings, index, status)
    for i in missed:
        if outings[i].absent == ABSENCES[status]:
            outings[i] = outings[i].but(absent="")
    served = status == "resting" and missed
    hurt_again = any(later.status_after == status for later in outings[index + 1 :])
    if fighter.status == status and not served and not hurt_again:
        return fighter.but(status="ready", lost_since=0)
    return fighter
