"""Rolling an injury and recording it, and the answers to the questions that it leaves."""

from contextlib import AbstractContextManager

from rules.actions import action
from rules.battle_companies.book import SCRATCH, any_recovery_heals
from rules.battle_companies.events import Injury
from rules.battle_companies.injury.charts import Patient, chances, result_of, roll_total
from rules.battle_companies.injury.fold import HEALING, HEALING_AFTER_RESCUE
from rules.battle_companies.injury.remedies import count_herbs
from rules.battle_companies.progression.rolls import book_late_report
from rules.battle_companies.roster.company import reload
from rules.battle_companies.roster.model import TO_ANSWER, Fighter
from rules.battle_companies.roster.upkeep import count_waybread, find_waybread
from rules.battle_companies.roster.wargear.loadout import take_item
from rules.battle_companies.scenario.outing import Outing, count_games_before, find_injury, outing_of
from rules.battle_companies.scenario.state import scenario_of
from rules.controls import Offer, call
from rules.dice import D6
from rules.kept_rolls import keeping_anothers_dice
from rules.lookup import model_named
from rules.play import Play
from rules.refusal import Refusal
from rules.report import Tone, fact, note, warning

_TONES: dict[str, Tone] = {
    "Dead": "grave",
    "Retired": "grave",
    "Full Recovery": "good",
    "The Wounds of a Hero": "good",
    "Protected by the Valar": "good",
}


def patient_for(outing: Outing, modifier: int = 0, herbs: int = 0) -> Patient:
    """A model as it was when it fell. A Warrior whom that scenario's XP made a Hero is still a Warrior."""
    if injury := outing.injury:
        return Patient(injury.as_hero, frozenset(injury.wounds_before), modifier, injury.herbs)
    if outing.part:
        return Patient(outing.part.as_hero, frozenset(outing.part.wounds_held), modifier, herbs)
    return Patient(outing.fighter.is_hero, frozenset(outing.fighter.conditions), modifier, herbs)


def keeping_injury_dice(play: Play, outing: Outing, roll: str = "injury") -> AbstractContextManager[None]:
    return keeping_anothers_dice(
        play, outing.fighter, lambda: f"{roll} after {count_games_before(play.campaign, outing)}"
    )


def roll_injury(play: Play, outing: Outing, modifier: int = 0) -> None:
    """Roll for one model on a card of its own. A further entered die is its second roll after a Scratch."""
    patient = patient_for(outing, modifier, count_herbs(play, outing.fighter, outing.scenario))
    with keeping_injury_dice(play, outing):
        rolls = [roll_total(play, patient)]
    if result_of(patient, rolls[0]).name == SCRATCH and play.dice.waiting:
        rolls.append(roll_total(play, patient))
    record_injury(play, outing, patient, rolls)
    follow_up(play, outing.fighter)


def recover_with_waybread(play: Play, outing: Outing) -> None:
    fighter = outing.fighter.as_if_alive()
    if (bread := find_waybread(fighter)) is None:
        raise Refusal(f"{fighter.name} no longer has any Waybread. /injury rolls for it.")
    play.say(note(f"{fighter.name} eats its {bread.item.name}, and makes no roll."))
    if recovery := patient_for(outing).chart.named("Full Recovery"):
        play.say(fact(recovery.name, recovery.effect))
    heals = any_recovery_heals(play)
    play.record(
        Injury, outing.scenario, model=fighter.id, at=play.now, waybread=True, any_recovery_heals=heals
    )
    follow_up(play, fighter)
    fed = reload(play, fighter)
    if count_waybread(fed) >= count_waybread(fighter):  # It was bought after that scenario.
        play.put(take_item(fed, bread.item))
    play.result(f"{fighter.name}: Full Recovery", "good")


def record_injury(play: Play, outing: Outing, patient: Patient, rolls: list[int]) -> None:
    """Put an injury's dice in the ledger, and say what they mean."""
    fighter, row = outing.fighter, result_of(patient, rolls[-1])
    play.result(f"{fighter.name}: {row.name}", _TONES.get(row.name, "bad"), chances(patient)[row.name])
    effect = row.effect
    if row.name == SCRATCH and len(rolls) > 1:
        effect = "The second roll stands, so the Hero misses the next game."
    play.say(fact(row.name, effect))
    influence = None
    if row.name == "The Wounds of a Hero":
        with keeping_injury_dice(play, outing, "influence"):
            influence = play.roll(D6, f"{fighter.name}'s Influence")
    dice = {"rolls": rolls, "modifier": patient.modifier, "influence_roll": influence}
    play.about(fighter, outing.scenario)
    if outing.injury:
        play.put(outing.injury.but(**dice))
    else:
        heals = any_recovery_heals(play)
        play.record(Injury, outing.scenario, model=fighter.id, at=play.now, any_recovery_heals=heals, **dice)


def follow_up(play: Play, fighter: Fighter) -> None:
    """Fold a model's injury, and lead on to its datacard and to a coming rescue."""
    book_late_report(play, fighter)
    play.offer(Offer(label="Datacard", call=call("roster show", name=fighter.id), repeatable=True))
    upcoming = scenario_of(play.campaign, fighter.company)
    if (
        reload(play, fighter).status == "lost"
        and upcoming
        and upcoming.status == "planned"
        and not upcoming.rescue
    ):
        play.say(warning(f"{upcoming.name} is planned, and becomes the rescue."))


@action("heal")
def heal(play: Play, *, name: int, wound: str, entry: int | None = None) -> None:
    """`entry` is the log's number for the injury roll that heals it. A rescue has none."""
    hero = model_named(play, Fighter, name)
    after_rescue = (asked for asked in hero.questions if asked.purpose.startswith(HEALING_AFTER_RESCUE))
    asked = hero.find_question(f"{HEALING}{entry}") if entry else next(after_rescue, None)
    if asked is None or wound not in asked.options:
        raise Refusal("That choice is already settled. /roster show has the model as it stands.")
    if wound not in hero.conditions:
        play.say(note("That wound had already been taken off the sheet."))
    play.decide(hero, asked.purpose, pick=wound)
    play.result(f"{hero.name}: the {wound} heals", "good")


def _require_scratch(play: Play, name: int) -> tuple[Outing, Injury]:
    hero = model_named(play, Fighter, name)
    open_ones = (asked.purpose for asked in hero.questions if asked.purpose.startswith(TO_ANSWER))
    purpose = next(open_ones, None)
    injury = find_injury(play.campaign, hero, int(purpose.removeprefix(TO_ANSWER))) if purpose else None
    if injury is None:
        raise Refusal(f"{hero.name}'s injury is already settled. /roster show has the model as it stands.")
    return outing_of(play.campaign, hero, injury), injury


@action("scratch rest")
def rest_after_scratch(play: Play, *, name: int) -> None:
    outing, injury = _require_scratch(play, name)
    play.about(outing.scenario)
    play.put(injury.but(rests=True))
    follow_up(play, outing.fighter)
    play.result(f"{outing.fighter.name} misses the next game")


@action("scratch roll")
def roll_after_scratch(play: Play, *, name: int, modifier: int = 0) -> None:
    outing, injury = _require_scratch(play, name)
    patient = patient_for(outing, modifier)
    with keeping_injury_dice(play, outing, "second injury"):
        again = roll_total(play, patient)
    record_injury(play, outing, patient, [injury.rolls[0], again])
    follow_up(play, outing.fighter)
