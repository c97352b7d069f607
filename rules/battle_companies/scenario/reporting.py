"""A player's report on a scenario that is over: who caused Wounds, fled and went down, and their rolls."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.battle_companies.injury.casualty import remind_of_roll, require_answered
from rules.battle_companies.injury.charts import roll_total
from rules.battle_companies.injury.consequences import record_injury
from rules.battle_companies.injury.remedies import count_herbs, hold_for_remedies
from rules.battle_companies.injury.replay import patient_for
from rules.battle_companies.progression.owed import describe_first_paths
from rules.battle_companies.roster.company import Company, living, reload
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.scenario.claims import objection, record_claim, with_mark
from rules.battle_companies.scenario.entered_dice import ReportedDice
from rules.battle_companies.scenario.outing import Outing
from rules.battle_companies.scenario.report_form import read_wounds
from rules.battle_companies.scenario.revision import progress_and_rerate
from rules.battle_companies.scenario.state import Scenario, companies_in, fighters_in, outing_in, why_missing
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
    """Record a report, and roll the caller's injuries. A rival's wait for their own player."""
    for fighter, count in _changed_tallies(play, account):
        if outing := _outing_of(play, fighter, scenario):
            tallied = outing.tallied or may_roll(play, fighter)
            _claim(play, fighter, scenario, outing, outing.but(wounds=count, tallied=tallied))
    for fighter in models_named(play, Fighter, account.fled):
        if outing := _outing_of(play, fighter, scenario):
            if outing.injury and may_roll(play, fighter):
                raise Refusal(
                    f"{fighter.name} has rolled an injury, so can't have fled. Use /undo, or leave them out."
                )
            _claim(play, fighter, scenario, outing, with_mark(outing, "fled"))
    named = models_named(play, Fighter, account.down)
    for fighter in named:
        _claim_down(play, fighter, scenario, dice)
    # Discord gives a menu's picks in no fixed order, so only typed names set the order of the dice.
    first = named if isinstance(account.down, str) else []
    everyone = {f.id: reload(play, f) for f in (*first, *fighters_in(play.campaign, scenario))}
    _roll_injuries(play, scenario, list(everyone.values()), dice)


def _changed_tallies(play: Play, account: Account) -> list[tuple[Fighter, int]]:
    """Each figure is a model's total. One deleted from the form is 0, and one left alone says nothing."""
    shown = dict(account.shown)
    tallies = {fighter.id: count for fighter, count in read_wounds(play, account.wounds)}
    totals = dict.fromkeys(shown, 0) | tallies
    changed = [(play.campaign.get(Fighter, key), n) for key, n in totals.items() if n != shown.get(key)]
    return [(fighter, count) for fighter, count in changed if fighter]


def _outing_of(play: Play, fighter: Fighter, scenario: Scenario) -> Outing | None:
    """The outing of a model that a report names. None if it is a rival's that its player has as missing."""
    if all(side.company != fighter.company for side in scenario.sides):
        raise Refusal(
            f"{fighter.name}'s company isn't in this game. Leave them out, or use /injury for them."
        )
    fighter = reload(play, fighter)
    why = why_missing(fighter, scenario)
    if why and may_roll(play, fighter):
        raise Refusal(
            f"{fighter.name} missed this game ({why}). Leave them out, or correct that first with "
            "/company mark or /roster edit."
        )
    if why:
        play.say(warning(f"{fighter.name} missed this game ({why}), so nothing is noted for it."))
        return None
    return outing_in(fighter, scenario)


def _claim(play: Play, fighter: Fighter, scenario: Scenario, outing: Outing, claimed: Outing) -> None:
    if reason := objection(play, fighter, outing, claimed):
        play.say(warning(reason))
        return
    if outing.wounds and claimed.wounds != outing.wounds:
        play.say(note(f"{fighter.name}'s tally goes from {outing.wounds} to {claimed.wounds}."))
    elif scenario.status == "finished" and claimed.wounds != outing.wounds:
        play.say(fact(fighter.name, f"caused {counted(claimed.wounds, 'Wound')}"))
    elif scenario.status == "finished" and claimed.fled != outing.fled:
        play.say(fact(fighter.name, "fled"))
    if claimed != outing:
        record_claim(play, reload(play, fighter), scenario, claimed)


def _claim_down(play: Play, fighter: Fighter, scenario: Scenario, dice: ReportedDice) -> None:
    outing = _outing_of(play, fighter, scenario)
    own = may_roll(play, fighter)
    if outing is None:
        return
    if outing.fled and own:
        raise Refusal(
            f"{fighter.name} fled, so makes no roll. Leave them out, or correct it with /company mark."
        )
    if outing.injury and own and dice.in_turn:  # Its die would go to the next model.
        raise Refusal(
            f"{fighter.name} has already rolled: {outing.injury}, log {outing.entry}. Leave them out."
        )
    if not outing.injury and fighter.status != "dead":
        _claim(play, fighter, scenario, outing, with_mark(outing, "down"))
    elif not outing.injury:
        play.say(warning(f"{fighter.name} has died since. /injury for it can still roll for this game."))


def _roll_injuries(play: Play, scenario: Scenario, fighters: list[Fighter], dice: ReportedDice) -> None:
    outings = [(fighter, outing_in(fighter, scenario)) for fighter in fighters]
    unsettled = [(fighter, outing) for fighter, outing in outings if outing and outing.unsettled]
    down = [(fighter, outing) for fighter, outing in unsettled if not outing.injury]
    to_roll = sum(may_roll(play, fighter) for fighter, _ in down)
    if down:
        play.say(heading("Injuries"))
    for fighter, outing in down:
        if not may_roll(play, fighter):
            if dice.in_turn:
                play.say(warning(f"Your dice skip {fighter.name}. If one was for that roll, press Undo."))
            continue
        require_answered(play, fighter)
        to_roll -= 1
        start = len(play.steps)
        with dice.of(fighter):
            # A die that was rolled at the table stands, so nothing is offered before it.
            if not play.dice.waiting and hold_for_remedies(play, fighter, outing):
                continue
            herbs = count_herbs(play, fighter, outing)
            total = roll_total(play, patient_for(fighter, outing, herbs), f"{fighter.name}'s injury")
        with dice.of(fighter, reserved=to_roll):  # The Wounds of a Hero rolls a D6.
            record_injury(play, fighter, outing, [total], herbs, named=True)
        if scenario.status != "finished" or len(down) > 1:
            _abridge_injury(play, fighter, play.steps[start:])
    for company in companies_in(play.campaign, scenario):
        waiting = [one for one, _ in down if one.company == company.id and not may_roll(play, one)]
        _remind_of_rolls(play, scenario, company, waiting)
    for fighter, outing in unsettled:
        if outing.injury:
            for choice in open_choices(play, fighter, "scratch"):
                put_to_player(play, choice)


def _abridge_injury(play: Play, fighter: Fighter, said: Sequence[Step]) -> None:
    """Leave an injury's dice and its name on the card. The finish's Details have its effect."""
    roll = next(step for step in said if isinstance(step, Rolled))
    play.abridge([roll], roll.but(purpose=fighter.name))
    if repeated := [step for step in said if _repeats_roll(step, fighter, roll.result)]:
        play.abridge(repeated)


def _repeats_roll(step: Step, fighter: Fighter, injury: str) -> bool:
    if isinstance(step, Changed) and step.subject == fighter.name:
        return not any(change.label == "Conditions" and change.before for change in step.differences)
    return isinstance(step, Fact) and step.label == injury != _LOST


def _remind_of_rolls(play: Play, scenario: Scenario, company: Company, waiting: list[Fighter]) -> None:
    """Several of a rival's casualties share one line and one button."""
    if len(waiting) <= 1:
        for fighter in waiting:
            remind_of_roll(play, fighter)
        return
    players = tuple(dict.fromkeys(fighter.player for fighter in waiting if fighter.player))
    play.say(fact("Still to roll", f"{listed([fighter.name for fighter in waiting])} ·", players=players))
    play.summon(*players)
    roll = call("scenario injuries", scenario=scenario.id, company=company.id)
    play.offer(Offer(label=f"Roll for {company.name}", call=roll, primary=True, repeatable=True))


def roll_progression(play: Play, scenario: Scenario, dice: ReportedDice) -> None:
    """Make the progression rolls that both companies are owed, in roster order."""
    start = len(play.steps)
    everyone = living(play.campaign, *companies_in(play.campaign, scenario))
    for fighter in everyone:
        first = len(play.steps)
        with dice.of(fighter):
            progress_and_rerate(play, fighter)
        if not fighter.is_hero:
            _abridge_progression(play, fighter, play.steps[first:])
    # Most Heroes reach their first advance in the same game, and one line does for them all.
    if pathless := [one for one in everyone if describe_first_paths([one]) in play.steps[start:]]:
        for hero in pathless:
            play.steps.remove(describe_first_paths([hero]))
        play.say(describe_first_paths(pathless))
    if len(play.steps) > start:
        play.steps.insert(start, heading("Progression"))


def _abridge_progression(play: Play, warrior: Fighter, said: Sequence[Step]) -> None:
    """Leave a Warrior's roll and its new profile on the card. Its datacard has the new stats and wargear."""
    profile = reload(play, warrior).profile
    for step in said:
        if isinstance(step, Rolled):
            is_promotion = step.result == "Promotion" and profile != warrior.profile
            result = f"Promotion to {profile}" if is_promotion else step.result
            play.abridge([step], step.but(purpose=warrior.name, result=result))
        elif isinstance(step, Changed):
            play.abridge([step])
