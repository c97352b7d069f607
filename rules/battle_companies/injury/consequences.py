"""Rolling an injury and putting it on the sheet, and the answers to the questions that it leaves."""

from rules.actions import action
from rules.battle_companies.injury.charts import chances, result_of, roll_total
from rules.battle_companies.injury.questions import ask_which_heals
from rules.battle_companies.injury.remedies import count_herbs, eat_waybread
from rules.battle_companies.injury.replay import SCRATCH, any_recovery_heals, patient_for
from rules.battle_companies.roster.company import company_of, reload
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.roster.succession import fill_command
from rules.battle_companies.scenario.history import scenario_behind
from rules.battle_companies.scenario.outing import Outing
from rules.battle_companies.scenario.revision import progress_and_rerate, revise, save_revision
from rules.battle_companies.scenario.state import scenario_of
from rules.choices import drop_choices
from rules.lookup import model_named
from rules.play import Play
from rules.refusal import Refusal
from rules.report import Tone, fact, note, warning

SCRATCH_TOTAL = 9

_TONES: dict[str, Tone] = {
    "Dead": "grave",
    "Retired": "grave",
    "Full Recovery": "good",
    "The Wounds of a Hero": "good",
    "Protected by the Valar": "good",
}


def roll_injury(play: Play, fighter: Fighter, outing: Outing, modifier: int = 0) -> None:
    """Roll for one model on a card of its own. A further entered die is its second roll after a Scratch."""
    modifier += count_herbs(play, fighter, outing)
    patient = patient_for(fighter, outing, modifier)
    rolls = [roll_total(play, patient)]
    if result_of(patient, rolls[0]).name == SCRATCH and play.dice.waiting:
        rolls.append(roll_total(play, patient))
    record_injury(play, fighter, outing, rolls, modifier)
    follow_up(play, fighter, outing)


def recover_with_waybread(play: Play, fighter: Fighter, outing: Outing) -> None:
    fighter, outing, total = eat_waybread(play, fighter, outing)
    record_injury(play, fighter, outing, [total])
    play.result(f"{fighter.name}: Full Recovery", "good")
    follow_up(play, fighter, outing)


def record_injury(
    play: Play, fighter: Fighter, outing: Outing, rolls: list[int], modifier: int = 0, *, named: bool = False
) -> None:
    """Put an injury's dice on a model's sheet, and say what they mean."""
    patient = patient_for(fighter, outing, modifier)
    row = result_of(patient, rolls[-1])
    play.result(f"{fighter.name}: {row.name}", _TONES.get(row.name, "bad"), chances(patient)[row.name])
    play.about(scenario_behind(play.campaign, outing))
    effect = row.effect
    if row.name == SCRATCH and len(rolls) > 1:
        effect = "The second roll stands, so the Hero misses the next game."
    play.say(fact(row.name, effect))
    rolled = outing.but(
        rolls=rolls,
        modifier=modifier,
        as_hero=patient.hero,
        entry=outing.entry or play.number,
        unsettled=True,
    )
    save_revision(play, revise(play, fighter, outing, rolled), named=named)


def follow_up(play: Play, fighter: Fighter, outing: Outing) -> None:
    """Do what waited for a model's injury: its progression, a succession, or word of a coming rescue."""
    fighter = reload(play, fighter)
    scenario = scenario_behind(play.campaign, outing)
    company = company_of(play.campaign, fighter)
    if fighter.status == "dead":
        if fighter.is_hero or (scenario and not scenario.is_open):
            fill_command(play, company)
        return
    if scenario and scenario.status == "finished":
        progress_and_rerate(play, fighter)
    upcoming = scenario_of(play.campaign, company)
    if fighter.status == "lost" and upcoming and upcoming.status == "planned" and upcoming.rescue is None:
        play.say(warning(f"{upcoming.name} is planned, and becomes the rescue when it starts."))


def heal_after_rescue(play: Play, hero: Fighter) -> None:
    if hero.conditions and any_recovery_heals(play):
        ask_which_heals(play, hero, hero.conditions, named=True)


@action("heal")
def heal(play: Play, *, name: int, wound: str, entry: int | None = None) -> None:
    """`entry` is the log's number for the injury roll that heals it. A rescue has none."""
    hero = model_named(play, Fighter, name)
    outing = next((each for each in hero.outings if each.may_heal and each.entry == entry), None)
    if wound not in hero.conditions:
        play.say(note("That wound had already been taken off the sheet."))
        if outing:
            play.put(hero.with_outing(outing, outing.but(may_heal=())))
    elif outing:
        save_revision(play, revise(play, hero, outing, outing.but(healed=wound)))
    else:
        wounds = list(hero.conditions)
        wounds.remove(wound)
        play.put(hero.but(conditions=wounds))
    play.result(f"{hero.name}: the {wound} heals", "good")


def scratched_outing(hero: Fighter) -> Outing | None:
    return next((outing for outing in hero.outings if outing.unsettled and outing.injury), None)


def _require_scratch(hero: Fighter) -> Outing:
    outing = scratched_outing(hero)
    if outing is None:
        raise Refusal(f"{hero.name}'s injury is already settled. /roster show has the model as it stands.")
    return outing


@action("scratch rest")
def rest_after_scratch(play: Play, *, name: int) -> None:
    hero = model_named(play, Fighter, name)
    outing = _require_scratch(hero)
    play.about(scenario_behind(play.campaign, outing))
    save_revision(play, revise(play, hero, outing, outing.but(unsettled=False)))
    follow_up(play, hero, outing)
    play.result(f"{hero.name} misses the next game")


@action("scratch roll")
def roll_after_scratch(play: Play, *, name: int, modifier: int = 0) -> None:
    hero = model_named(play, Fighter, name)
    outing = _require_scratch(hero)
    second = roll_total(play, patient_for(hero, outing, modifier))
    record_injury(play, hero, outing, [SCRATCH_TOTAL, second], modifier)
    follow_up(play, hero, outing)


def drop_open_injury(play: Play, fighter: Fighter) -> Fighter:
    """Drop a model's waiting injury roll or Just a Scratch, and return the model for the caller to save."""
    drop_choices(play, fighter, "scratch")
    return fighter.with_injuries_settled()
