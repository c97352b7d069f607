"""What each row of the injury charts does to a model, and how a lost Hero comes home."""

from collections.abc import Sequence

from rules.battle_companies.book import MOST_FATE, SCRATCH, WOUNDS, Result
from rules.battle_companies.events import (
    GameEnd,
    Herbs,
    Injury,
    Ransom,
    Rescued,
    RestServed,
    Tally,
    UnplannedRescue,
    UnplannedTally,
)
from rules.battle_companies.injury.charts import Patient, result_of
from rules.battle_companies.injury.old_wounds import is_kept_out
from rules.battle_companies.roster.fold import add_influence, mourn, slay
from rules.battle_companies.roster.model import TO_ANSWER, TO_ROLL, Captivity, Fighter, Noted
from rules.battle_companies.roster.rating import worth
from rules.battle_companies.roster.upkeep import find_herbs, find_waybread
from rules.battle_companies.roster.wargear.loadout import take_item
from rules.battle_companies.scenario.attendance import NO_TALLY, why_missing
from rules.battle_companies.scenario.reports import Report, is_ruled_out, list_reports_beside
from rules.battle_companies.scenario.state import Scenario
from rules.campaign import Campaign
from rules.dice import D6
from rules.fold import Book

# The results that come with a Full Recovery.
ALSO_RECOVERIES = ("The Wounds of a Hero", "Protected by the Valar")
# How the purposes start of the question which wound heals. The first goes on with the roll's entry.
HEALING, HEALING_AFTER_RESCUE = "healing ", "healing after rescue "


def suffer_injury(book: Book, injury: Injury) -> Injury:
    """The dice are read on the chart for what the model was at the time, and with the wounds that it had."""
    before = book.campaign.get(Fighter, injury.model)
    if before is None or before.status == "dead":
        return injury.but(dormant=True)
    fighter, scenario = before, book.campaign.get(Scenario, injury.scenario)
    if not injury.includes_herbs:
        injury = injury.but(herbs=_count_herbs(book, injury))
    result = _read_dice(before, injury)
    unanswered = result == SCRATCH and len(injury.rolls) == 1 and not injury.rests
    injury = injury.but(
        result=result, as_hero=before.is_hero, wounds_before=before.conditions, unanswered=unanswered
    )
    if scenario is None:
        noted = Noted(moment=injury.moment, at=injury.at)
        fighter = fighter.without_questions(f"{TO_ROLL}0").but(unplanned_injury=noted)
    if injury.waybread and (bread := find_waybread(fighter)):
        fighter = take_item(fighter, bread.item)
    _apply_result(book, book.put(fighter), injury, scenario)
    healed = ""
    if before.is_hero and (
        result == "Full Recovery" or (result in ALSO_RECOVERIES and injury.any_recovery_heals)
    ):
        healed = _heal_a_wound(book, before.id, f"{HEALING}{injury.entry}")
    after = book.campaign.get(Fighter, before.id) or before
    return injury.but(healed=healed, points_lost=worth(before) - worth(after))


def _count_herbs(book: Book, injury: Injury) -> int:
    """Herbs count for all of a game's injuries, even those that were reported before them."""
    reports = book.as_folded(list_reports_beside(book.campaign, injury))
    bonuses = (
        herbs.bonus
        for herbs in reports
        if isinstance(herbs, Herbs)
        and herbs.model != injury.model
        and (not herbs.dormant if herbs.position < injury.position else _find_healer(book, herbs, reports))
    )
    return max(bonuses, default=0)


def _find_healer(book: Book, herbs: Herbs, reports: Sequence[Report]) -> Fighter | None:
    """The model that is said to have used Herbs, if it took part and was still on the board at the end."""
    healer = book.campaign.get(Fighter, herbs.model)
    if healer is None or not find_herbs(healer) or is_ruled_out(herbs, reports):
        return None
    tally = next((each for each in reports if isinstance(each, Tally) and each.model == healer.id), NO_TALLY)
    scenario = book.campaign.get(Scenario, herbs.scenario)
    if why_missing(healer, scenario, tally, None):
        return None
    if (
        scenario
        and herbs.bonus
        and _was_started(book, scenario)
        and is_kept_out(book, healer, scenario.id, tally)
    ):
        return None
    return book.campaign.get(Fighter, healer.id)


def _was_started(book: Book, scenario: Scenario) -> bool:
    return scenario.is_running_from_its_start or any(
        end.was_started for end in book.during(scenario, GameEnd)
    )


def use_herbs(book: Book, herbs: Herbs) -> Herbs:
    reports = book.as_folded(list_reports_beside(book.campaign, herbs))
    earlier = (each for each in reports if isinstance(each, Herbs) and each.position < herbs.position)
    healer = _find_healer(book, herbs, reports)
    if not (healer and (held := find_herbs(healer))) or any(each.is_used for each in earlier):
        return herbs.but(dormant=True)
    after = book.put(take_item(healer, held[0].item)) if herbs.bonus else healer
    return herbs.but(points_lost=worth(healer) - worth(after))


def _read_dice(fighter: Fighter, injury: Injury) -> str:
    if injury.waybread:
        return "Full Recovery"
    patient = Patient(fighter.is_hero, frozenset(fighter.conditions), herbs=injury.herbs)
    result = result_of(patient, injury.rolls[0]).name
    if result == SCRATCH:
        result = result_of(patient, injury.rolls[-1]).name
    return "Overruled" if injury.overruled and result in ("Dead", "Retired") else result


def _apply_result(book: Book, fighter: Fighter, injury: Injury, scenario: Scenario | None) -> None:
    if injury.is_fatal:
        slay(book, fighter, scenario)
        if scenario is None:
            mourn(book, fighter)
    elif injury.result == "Lost in Battle":
        since = (scenario and scenario.began) or injury.moment
        captivity = Captivity(entry=injury.entry, since=since, scenario=injury.scenario)
        book.put(fighter.but(status="lost", captivity=captivity))
    elif injury.result in WOUNDS:
        book.put(fighter.but(conditions=(*fighter.conditions, injury.result)))
    elif injury.unanswered:
        book.ask(fighter, f"{TO_ANSWER}{injury.entry}", [str(injury.modifier)])
    elif injury.result in ("Injured", SCRATCH) and fighter.status == "ready":
        book.put(fighter.but(status="resting"))
    elif injury.result == "The Wounds of a Hero":
        add_influence(book, fighter.company, injury.influence_roll or _roll_influence(book, fighter, injury))
    elif injury.result == "Protected by the Valar" and fighter.fate < MOST_FATE:
        book.put(fighter.but(fate=fighter.fate + 1))


def _roll_influence(book: Book, hero: Fighter, injury: Injury) -> int:
    """The D6 is missing if the injury was first read on the Warriors' chart."""
    with book.roller(hero, f"influence {injury.entry}", on_any_table=True) as roller:
        return roller.roll(D6, f"{hero.name}'s Influence")


def _heal_a_wound(book: Book, key: int, purpose: str) -> str:
    """One lasting wound heals, of its player's choice. Returns that wound, once it is known."""
    hero = book.campaign.get(Fighter, key)
    if hero is None or not (wound := book.choose(hero, purpose, list(dict.fromkeys(hero.conditions)))):
        return ""
    wounds = list(hero.conditions)
    wounds.remove(wound)
    book.put(hero.but(conditions=wounds))
    return wound


def end_rescue(
    book: Book, hero: Fighter, result: Result, scenario: Scenario | None, *, heals: bool
) -> Rescued:
    """A win is a Full Recovery, a draw brings the Hero home to miss a game, and a loss counts as Dead."""
    rescued = Rescued(model=hero.id, result=result)
    if result == "loss":
        slay(book, hero, scenario)
        return rescued
    book.put(hero.but(status="ready" if result == "win" else "resting"))
    if result == "draw" or not hero.conditions:
        return rescued
    if not heals:
        return rescued.but(healing_barred=True)
    return rescued.but(healed=_heal_a_wound(book, hero.id, f"{HEALING_AFTER_RESCUE}{book.event.id}"))


def end_unplanned_rescue(book: Book, rescue: UnplannedRescue) -> UnplannedRescue:
    hero = book.campaign.get(Fighter, rescue.model)
    if hero is None or hero.status != "lost":
        return rescue
    rescued = end_rescue(book, hero, rescue.result, None, heals=rescue.any_recovery_heals)
    if rescue.result == "loss":
        mourn(book, hero)
    return rescue.but(rescued=rescued)


def find_captor(campaign: Campaign, hero: Fighter) -> int | None:
    """The company that holds a lost Hero. There is none if the opponent was outside the bot."""
    scenario = campaign.get(Scenario, hero.captivity.scenario) if hero.captivity else None
    return scenario.rival_of(hero.company) if scenario else None


def pay_ransom(book: Book, ransom: Ransom) -> Ransom:
    hero = book.campaign.get(Fighter, ransom.model)
    if hero is None or hero.status != "lost":
        return ransom.but(dormant=True)
    add_influence(book, hero.company, -ransom.amount)
    add_influence(book, find_captor(book.campaign, hero), ransom.amount)
    book.put(hero.but(status="ready"))
    return ransom


def serve_rest(book: Book, rest: RestServed) -> RestServed:
    if (fighter := book.campaign.get(Fighter, rest.model)) and fighter.status == "resting":
        book.put(fighter.but(status="ready"))
    return rest


def note_unplanned_tally(book: Book, tally: UnplannedTally) -> UnplannedTally:
    """With no scenario to end, a model that is down is asked for its roll at once."""
    if (fighter := book.campaign.get(Fighter, tally.model)) and fighter.status != "dead":
        book.put(fighter.but(unplanned_tally=Noted(moment=tally.moment, at=tally.at)))
        if tally.mark == "down":
            book.ask(fighter, f"{TO_ROLL}0")
    return tally
