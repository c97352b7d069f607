"""What an injury roll would do to a model, for /odds."""

from rules.battle_companies.injury.charts import Patient, chances
from rules.battle_companies.injury.consequences import patient_for
from rules.battle_companies.injury.remedies import count_herbs
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.scenario.outing import just_finished, unsettled_outing
from rules.battle_companies.scenario.state import scenario_of
from rules.names import percent
from rules.play import Play, Prospects
from rules.report import fact


def prospects(play: Play, fighter: Fighter, modifier: int) -> Prospects:
    outing = unsettled_outing(play.campaign, fighter) or just_finished(play, fighter)
    if outing and outing.may_yet_roll:
        patient = patient_for(outing, modifier, count_herbs(play, fighter, outing.scenario))
    else:
        herbs = count_herbs(play, fighter, scenario_of(play.campaign, fighter.company))
        patient = Patient(fighter.is_hero, frozenset(fighter.conditions), modifier, herbs)
    assumed = (
        "On Just a Scratch, the Hero misses the next game and doesn't roll again." if patient.hero else ""
    )
    odds = chances(patient)
    if "Retired" in odds:
        ratio = (odds["Retired"] + odds.get("Dead", 0)).as_integer_ratio()
        play.say(
            fact("Dead or Retired", f"{percent(*ratio)} in all, since a Hero who retires counts as Dead.")
        )
    return Prospects(patient.chart.title, odds, assumed)
