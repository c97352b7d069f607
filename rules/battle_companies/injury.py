"""/injury and /casualty: what each row of the charts does to a model, and the choices that they open."""

from rules.battle_companies.book import HEALING
from rules.battle_companies.charts import Patient, chances, injury_roll
from rules.battle_companies.company import company_of
from rules.battle_companies.fighter import Fighter
from rules.choices import ask, buttons, drop_choices, open_choices
from rules.controls import Offer, call
from rules.dice import D6
from rules.game import Prospects, action
from rules.lookup import model_named
from rules.play import Play
from rules.records import Ref
from rules.refusal import Refusal
from rules.report import Tone, fact, note
from rules.rights import require_roller

MOST_FATE = 3

_TONES: dict[str, Tone] = {
    "Dead": "grave",
    "Retired": "grave",
    "Full Recovery": "good",
    "The Wounds of a Hero": "good",
    "Protected by the Valar": "good",
}


@action("casualty")
@action("injury")
def injury(play: Play, *, name: Ref, modifier: int = 0) -> None:
    fighter = model_named(play, Fighter, name, or_add=True)
    require_roller(play, fighter)
    _require_fit(play, fighter)
    roll_injury(play, fighter, modifier)


def _require_fit(play: Play, fighter: Fighter) -> None:
    if fighter.status == "dead":
        raise Refusal(f"{fighter.name} is dead. If that is a mistake, use /undo or /roster edit.")
    if fighter.status == "lost":
        raise Refusal(f"{fighter.name} is lost and awaits a rescue. Set their status with /roster edit.")
    if fighter.status == "resting":
        missed = call("rest served", name=fighter.id).before(play.call)
        raise Refusal(
            f"{fighter.name} is resting, and has a game to miss.",
            Offer(label="That game was missed: roll", call=missed, primary=True),
        )
    for choice in open_choices(play, fighter, "scratch") + open_choices(play, fighter, "heal"):
        offers = buttons(choice)
        if choice.topic == "scratch" and (dice := play.call.options.get("dice")):
            offers[1] = offers[1].but(label=f"Roll again with {dice}", call=offers[1].call.given(dice=dice))
        raise Refusal(f"The last injury roll is still open. {choice.question}", *offers)


def roll_injury(play: Play, fighter: Fighter, modifier: int = 0, *, second: bool = False) -> None:
    patient = _patient(fighter, modifier)
    row = injury_roll(play, patient)
    play.result(f"{fighter.name}: {row.name}", _TONES.get(row.name, "bad"), chances(patient)[row.name])
    effect = fact(row.name, row.effect)
    match row.name:
        case "Dead" | "Retired":
            drop_choices(play, play.put(fighter.but(status="dead", items=())))
            play.say(effect)
        case "Lost in Battle":
            play.put(fighter.but(status="lost"))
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
        case "Just a Scratch" if play.dice.waiting:
            roll_injury(play, fighter, modifier, second=True)
        case "Just a Scratch":
            play.say(effect)
            answers = {
                "Miss next game": call("scratch rest", name=fighter.id),
                "Roll again": call("scratch roll", name=fighter.id, modifier=modifier),
            }
            ask(play, fighter, "scratch", f"Does {fighter.name} miss the next game, or roll again?", answers)
        case "The Wounds of a Hero":
            company = company_of(play.campaign, fighter)
            play.put(company.but(influence=company.influence + play.roll(D6, "Influence")))
            play.say(effect)
            full_recovery(play, fighter)
        case "Protected by the Valar":
            fighter = play.put(fighter.but(fate=fighter.fate + (fighter.fate < MOST_FATE)))
            play.say(effect)
            full_recovery(play, fighter)
        case "Full Recovery":
            play.say(effect)
            if patient.hero:
                _heal_one(play, fighter)


def full_recovery(play: Play, hero: Fighter) -> None:
    """A Full Recovery that comes with another result. A house rule can keep these from healing."""
    if play.house_rule(HEALING) == HEALING.default:
        _heal_one(play, hero)
    elif hero.conditions:
        play.cite(HEALING)


def _heal_one(play: Play, hero: Fighter) -> None:
    if answers := {wound: call("heal", name=hero.id, wound=wound) for wound in hero.conditions}:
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
    hero = play.put(model_named(play, Fighter, name).but(status="resting"))
    play.result(f"{hero.name} misses the next game")


@action("scratch roll")
def roll_after_scratch(play: Play, *, name: int, modifier: int = 0) -> None:
    roll_injury(play, model_named(play, Fighter, name), modifier, second=True)


@action("rest served")
def rest_served(play: Play, *, name: int) -> None:
    fighter = model_named(play, Fighter, name)
    require_roller(play, fighter)
    if fighter.status == "resting":
        play.put(fighter.but(status="ready"))
    play.result(f"{fighter.name} has missed a game")


def _patient(fighter: Fighter, modifier: int) -> Patient:
    return Patient(fighter.kind == "hero", frozenset(fighter.conditions), modifier)


def prospects(play: Play, fighter: Fighter, modifier: int) -> Prospects:
    patient = _patient(fighter, modifier)
    assumed = (
        "On Just a Scratch, the Hero misses the next game and doesn't roll again." if patient.hero else ""
    )
    return Prospects(patient.chart.title, chances(patient), assumed)
