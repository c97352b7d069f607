"""A player's report on a scenario: who caused Wounds, fled and went down, and their rolls."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.battle_companies.events import Tally
from rules.battle_companies.injury.casualty import remind_of_roll, require_answered
from rules.battle_companies.injury.charts import roll_total
from rules.battle_companies.injury.consequences import keeping_injury_dice, patient_for, record_injury
from rules.battle_companies.injury.remedies import count_herbs, hold_for_remedies
from rules.battle_companies.progression.rolls import roll_on_plain_path
from rules.battle_companies.roster.company import Company, living, reload
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.scenario.claims import find_objection, save_tally, with_mark
from rules.battle_companies.scenario.entered_dice import ReportedDice
from rules.battle_companies.scenario.outing import Outing, outing_in, outings_in
from rules.battle_companies.scenario.report_form import read_wounds
from rules.battle_companies.scenario.state import Scenario, companies_in, reports_for
from rules.choices import open_choices, put_to_player
from rules.controls import Offer, call
from rules.lookup import models_named
from rules.names import counted, listed
from rules.play import Play
from rules.records import Ref
from rules.refusal import Refusal
from rules.report import Changed, Fact, Rolled, Step, fact, heading, note, warning
from rules.rights import may_roll

Names = str | Sequence[Ref]
Tallies = Sequence[tuple[int, int]]  # each a model's id, and the Wounds that it caused

# The one injury whose effect stays on a shortened card, since it decides the next scenario.
_LOST = "Lost in Battle"


@dataclass(frozen=True)
class Account:
    """What one player reports. `shown` holds the tallies that their form was filled in with."""

    down: Names = ()
    wounds: str = ""
    fled: Names = ()
    shown: Tallies = ()


def take_account(play: Play, scenario: Scenario, account: Account, dice: ReportedDice) -> None:
    """Record a report, roll the caller's injuries, and fold. A rival's rolls wait for their own player."""
    for fighter, count in _changed_tallies(play, account):
        if outing := _outing_of(play, fighter, scenario):
            tallied = outing.tally.tallied or may_roll(play, fighter)
            _claim(play, outing, outing.tally.but(wounds=count, tallied=tallied))
    for fighter in models_named(play, Fighter, account.fled):
        if outing := _outing_of(play, fighter, scenario):
            if outing.injury and may_roll(play, fighter):
                raise Refusal(
                    f"{fighter.name} has rolled an injury, so can't have fled. Use /undo, or leave them out."
                )
            _claim(play, outing, with_mark(outing, "fled"))
    named = models_named(play, Fighter, account.down)
    for fighter in named:
        _claim_down(play, fighter, scenario, dice)
    # Discord gives a menu's picks in no fixed order, so only typed names set the order of the dice.
    first = [fighter.id for fighter in named] if isinstance(account.down, str) else []
    outings = outings_in(play.campaign, scenario)
    outings.sort(key=lambda each: first.index(each.fighter.id) if each.fighter.id in first else len(first))
    down = [outing for outing in outings if outing.is_to_roll]
    skipped = [o.fighter.name for o in down if o.fighter.id in first and not dice.covers(o.fighter)]
    if skipped and dice.bare_numbers > sum(dice.takes_bare_numbers(outing.fighter) for outing in down):
        play.say(warning(f"Your dice skip {listed(skipped)}. If any was meant for them, press Undo."))
    _roll_injuries(play, scenario, down, dice)
    for outing in outings:
        for choice in (
            open_choices(play, outing.fighter, "scratch")
            if outing.injury and outing.injury.unanswered
            else ()
        ):
            put_to_player(play, choice)


def _changed_tallies(play: Play, account: Account) -> list[tuple[Fighter, int]]:
    """Each figure is a model's total. One deleted from the form is 0, and one left alone says nothing."""
    shown = dict(account.shown)
    tallies = {fighter.id: count for fighter, count in read_wounds(play, account.wounds)}
    totals = dict.fromkeys(shown, 0) | tallies
    changed = [(play.campaign.get(Fighter, key), n) for key, n in totals.items() if n != shown.get(key)]
    return [(fighter, count) for fighter, count in changed if fighter]


def _outing_of(play: Play, fighter: Fighter, scenario: Scenario) -> Outing | None:
    """The outing of a model that a report names. None if it is a rival's that its player has as missing."""
    outing = outing_in(play.campaign, fighter, scenario)  # It may have moved to another company since.
    if not (outing or scenario.has(fighter.company)):
        raise Refusal(
            f"{fighter.name}'s company isn't in this game. Leave them out, or use /injury for them."
        )
    why = outing.absent if outing else "dead" if fighter.status == "dead" else "not yet in the company"
    if why and reports_for(play, scenario, fighter):
        raise Refusal(
            f"{fighter.name} missed this game ({why}). Leave them out, or correct that first with "
            "/company mark or /roster edit."
        )
    if why:
        play.say(warning(f"{fighter.name} missed this game ({why}), so nothing is noted for it."))
        return None
    return outing


def _claim(play: Play, outing: Outing, claimed: Tally) -> None:
    name, tally = outing.fighter.name, outing.tally
    is_late = outing.scenario is not None and outing.scenario.status == "finished"
    if reason := find_objection(play, outing, claimed):
        play.say(warning(reason))
        return
    if tally.wounds and claimed.wounds != tally.wounds:
        play.say(note(f"{name}'s tally goes from {tally.wounds} to {claimed.wounds}."))
    elif is_late and claimed.wounds != tally.wounds:
        play.say(fact(name, f"caused {counted(claimed.wounds, 'Wound')}"))
    elif is_late and claimed.mark == "fled" != tally.mark:
        play.say(fact(name, "fled"))
    if claimed != tally:
        save_tally(play, outing, claimed)


def _claim_down(play: Play, fighter: Fighter, scenario: Scenario, dice: ReportedDice) -> None:
    outing = _outing_of(play, fighter, scenario)
    if outing is None:
        return
    if outing.fled and may_roll(play, fighter):
        raise Refusal(
            f"{fighter.name} fled, so makes no roll. Leave them out, or correct it with /company mark."
        )
    if outing.injury and dice.bare_numbers and dice.takes_bare_numbers(fighter):
        # Its die would go to the next model.
        rolled = f"{outing.injury.result}, log {outing.injury.entry}"
        raise Refusal(f"{fighter.name} has already rolled: {rolled}. Leave them out.")
    if not outing.injury:
        _claim(play, outing, with_mark(outing, "down"))


def _roll_injuries(play: Play, scenario: Scenario, down: list[Outing], dice: ReportedDice) -> None:
    """Every injury is rolled before the fold, so that entered dice go to them before any progression."""
    to_roll, abridged = sum(dice.takes_bare_numbers(outing.fighter) for outing in down), set()
    if down:
        play.say(heading("Injuries"))
    for outing in down:
        fighter = outing.fighter
        if not dice.covers(fighter):
            continue
        require_answered(play, fighter)
        to_roll -= dice.takes_bare_numbers(fighter)
        start = len(play.steps)
        with dice.of(fighter):
            # A die that was rolled at the table stands, so nothing is offered before it.
            if not play.dice.waiting and hold_for_remedies(play, outing):
                continue
            patient = patient_for(outing, herbs=count_herbs(play, fighter, scenario))
            with keeping_injury_dice(play, outing):
                total = roll_total(play, patient, f"{fighter.name}'s injury")
        with dice.of(fighter, reserved=to_roll):  # The Wounds of a Hero rolls a D6.
            record_injury(play, outing, patient, [total])
        if scenario.status != "finished" or len(down) > 1:
            _abridge_injury(play, fighter, play.steps[start:])
            abridged.add(fighter.name)
    start = len(play.steps)
    dice.book()
    if repeated := [step for step in play.steps[start:] if _repeats_injury(step, abridged)]:
        play.abridge(repeated)
    for company in companies_in(play.campaign, scenario):
        waiting = [o.fighter for o in down if o.company == company.id and not dice.covers(o.fighter)]
        remind_of_rolls(play, scenario, company, waiting)


def _abridge_injury(play: Play, fighter: Fighter, said: Sequence[Step]) -> None:
    """Leave an injury's dice and its name on the card. The finish's Details have its effect."""
    roll = next(step for step in said if isinstance(step, Rolled))
    play.abridge([roll], roll.but(purpose=fighter.name))
    if effects := [step for step in said if isinstance(step, Fact) and step.label == roll.result != _LOST]:
        play.abridge(effects)


def _repeats_injury(step: Step, names: set[str]) -> bool:
    """A sheet's line tells nothing that its injury's name doesn't, unless a wound has healed."""
    if not (isinstance(step, Changed) and step.subject in names):
        return False
    return not any(change.label == "Conditions" and change.before for change in step.differences)


def remind_of_rolls(play: Play, scenario: Scenario, company: Company, waiting: list[Fighter]) -> None:
    """Several of a rival's casualties share one line and one button."""
    roll = call("scenario injuries", scenario=scenario.id, company=company.id)
    if len(waiting) == 1 and waiting[0].status != "dead" and scenario.status != "cancelled":
        remind_of_roll(play, reload(play, waiting[0]))
    elif waiting:
        players = tuple(dict.fromkeys(fighter.player for fighter in waiting if fighter.player))
        play.say(fact("Still to roll", f"{listed([fighter.name for fighter in waiting])} ·", players=players))
        play.offer(Offer(label=f"Roll for {company.name}", call=roll, primary=True, repeatable=True))
    if waiting:
        play.offer(Offer(label=f"Enter dice for {company.name}", call=roll.given(form=True), repeatable=True))


def roll_on_plain_paths(play: Play, scenario: Scenario, dice: ReportedDice) -> None:
    """Make the progression rolls that the fold leaves to the action, in roster order."""
    for fighter in living(play.campaign, *companies_in(play.campaign, scenario)):
        if fighter.owed:
            with dice.of(fighter):
                roll_on_plain_path(play, fighter)
    play.book()
