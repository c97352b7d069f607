"""What each row of the injury charts does to a model, and the choices that they open."""

from rules.actions import action
from rules.battle_companies.book import HEALING, MOST_FATE
from rules.battle_companies.injury.charts import Patient, chances, injury_roll
from rules.battle_companies.progression.experience import correct_experience
from rules.battle_companies.roster.company import company_of, reload
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.roster.succession import fill_command
from rules.battle_companies.scenario.state import Scenario
from rules.choices import ask, drop_choices
from rules.controls import call
from rules.dice import D6
from rules.lookup import model_named
from rules.play import Play
from rules.report import Tone, fact, note, warning

_TONES: dict[str, Tone] = {
    "Dead": "grave",
    "Retired": "grave",
    "Full Recovery": "good",
    "The Wounds of a Hero": "good",
    "Protected by the Valar": "good",
}


def patient_for(fighter: Fighter, modifier: int, *, late: bool) -> Patient:
    """A Warrior whom a game's XP made a Hero still fell in that game as a Warrior."""
    return Patient(fighter.was_hero if late else fighter.is_hero, frozenset(fighter.conditions), modifier)


def _is_late(fighter: Fighter) -> bool:
    """Whether the injury in hand is from a game that has finished."""
    return bool(fighter.last_outing and fighter.last_outing.unsettled)


def roll_injury(
    play: Play, fighter: Fighter, modifier: int = 0, *, second: bool = False, named: bool = False
) -> None:
    """Roll for a model that is down. `named` is for a card with several models' rolls on it."""
    late = _is_late(fighter)
    patient = patient_for(fighter, modifier, late=late)
    row = injury_roll(play, patient, f"{fighter.name}'s injury" if named else "")
    play.result(f"{fighter.name}: {row.name}", _TONES.get(row.name, "bad"), chances(patient)[row.name])
    if row.name == "Just a Scratch" and not second and play.dice.waiting:
        roll_injury(play, fighter, modifier, second=True, named=named)
        return
    fighter = _record_injury(play, fighter, row.name, settled=row.name != "Just a Scratch" or second)
    effect = fact(row.name, row.effect)
    match row.name:
        case "Dead" | "Retired":
            drop_choices(play, play.put(fighter.slain()))
            play.say(effect)
        case "Lost in Battle":
            play.put(fighter.but(status="lost", lost_since=play.number))
            play.say(effect)
        case "Injured":
            play.put(fighter.but(status="resting"))
            play.say(effect)
        case "Arm Wound" | "Leg Wound" | "Old Battle Wound":
            play.put(fighter.but(conditions=(*fighter.conditions, row.name)))
            play.say(effect)
        case "Just a Scratch" if second:
            play.put(fighter.but(status="resting"))
            play.say(fact(row.name, "The second roll stands, so the Hero misses the next game."))
        case "Just a Scratch":
            play.say(effect)
            who = f"{fighter.name}: " if named else ""
            answers = {
                f"{who}Miss next game": call("scratch rest", name=fighter.id),
                f"{who}Roll again": call("scratch roll", name=fighter.id, modifier=modifier),
            }
            ask(play, fighter, "scratch", f"Does {fighter.name} miss the next game, or roll again?", answers)
        case "The Wounds of a Hero":
            company = company_of(play.campaign, fighter)
            play.put(company.but(influence=company.influence + play.roll(D6, "Influence")))
            play.say(effect)
            full_recovery(play, fighter, named=named)
        case "Protected by the Valar":
            fighter = play.put(fighter.but(fate=fighter.fate + (fighter.fate < MOST_FATE)))
            play.say(effect)
            full_recovery(play, fighter, named=named)
        case "Full Recovery":
            play.say(effect)
            if patient.hero:
                _heal_one(play, fighter, named=named)
    _apply_follow_up(play, reload(play, fighter), late=late, alone=not named)


def _record_injury(play: Play, fighter: Fighter, injury: str, *, settled: bool) -> Fighter:
    outing = fighter.unsettled
    assert outing, "only a model that is down rolls"
    play.about(play.campaign.get(Scenario, outing.scenario))
    outing = outing.but(injury=injury, entry=play.number, unsettled=not settled)
    return play.put(
        fighter.but(last_outing=outing) if _is_late(fighter) else fighter.but(outing=outing), quietly=True
    )


def _apply_follow_up(play: Play, fighter: Fighter, *, late: bool, alone: bool = True) -> None:
    """After the finish, a roll also does whatever the finish would have made of it."""
    if late:
        # Among several models' rolls, entered dice go to all the injuries before any progression.
        correct_experience(play, fighter, and_progress=alone)
    company = company_of(play.campaign, fighter)
    if fighter.status == "dead" and (fighter.is_hero or late):
        fill_command(play, company)
    scenario = play.campaign.get(Scenario, company.scenario)
    if fighter.status == "lost" and scenario and scenario.status == "planned" and scenario.rescue is None:
        play.say(warning(f"{scenario.name} is planned, and becomes the rescue when it starts."))


def full_recovery(play: Play, hero: Fighter, *, named: bool) -> None:
    """A Full Recovery that comes with another result. A house rule can keep these from healing."""
    if play.house_rule(HEALING) == HEALING.default:
        _heal_one(play, hero, named=named)
    elif hero.conditions:
        play.cite(HEALING)


def _heal_one(play: Play, hero: Fighter, *, named: bool) -> None:
    who = f"{hero.name}: " if named else ""
    if answers := {who + wound: call("heal", name=hero.id, wound=wound) for wound in hero.conditions}:
        ask(play, hero, "heal", f"Which of {hero.name}'s wounds heals?", answers)


@action("heal")
def heal(play: Play, *, name: int, wound: str) -> None:
    hero = model_named(play, Fighter, name)
    wounds = list(hero.conditions)
    if wound in wounds:
        wounds.remove(wound)
        play.put(hero.but(conditions=wounds))
    else:
        play.say(note("That wound had already been taken off the sheet."))
    play.result(f"{hero.name}: the {wound} heals", "good")


@action("scratch rest")
def rest_after_scratch(play: Play, *, name: int) -> None:
    hero = model_named(play, Fighter, name)
    rested = play.put(_record_injury(play, hero, "Just a Scratch", settled=True).but(status="resting"))
    _apply_follow_up(play, rested, late=_is_late(hero))
    play.result(f"{hero.name} misses the next game")


@action("scratch roll")
def roll_after_scratch(play: Play, *, name: int, modifier: int = 0) -> None:
    roll_injury(play, model_named(play, Fighter, name), modifier, second=True)


def drop_open_injury(play: Play, fighter: Fighter) -> Fighter:
    """Drop a model's waiting injury roll or Just a Scratch, and return the model for the caller to save."""
    drop_choices(play, fighter, "scratch")
    return fighter.with_outings([outing.but(unsettled=False) for outing in fighter.outings])
