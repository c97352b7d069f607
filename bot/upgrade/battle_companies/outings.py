"""A model's old outings, as its tallies and its injuries."""

from typing import TypeVar

from bot.upgrade.battle_companies.old_card import OldCard
from bot.upgrade.battle_companies.records import list_outings
from bot.upgrade.step import Fields, Step
from rules import scenarios
from rules.battle_companies.book import SCRATCH, TABLES, any_recovery_heals
from rules.battle_companies.events import (
    GameEnd,
    Herbs,
    Injury,
    Ransom,
    RestServed,
    Tally,
    UnplannedRescue,
    UnplannedTally,
)
from rules.battle_companies.roster.model import TO_ANSWER, Fighter
from rules.battle_companies.scenario.attendance import ABSENCES, JOINED_LATE, NO_TALLY, OLD_WOUND
from rules.battle_companies.scenario.state import OFF_THE_BOOKS, Scenario, running_scenario_of
from rules.choices import open_choices
from rules.play import Play

E = TypeVar("E", Herbs, Injury, UnplannedTally)

_WORKED_OUT = {*ABSENCES.values(), JOINED_LATE, OLD_WOUND}  # the absences that the fold finds for itself


def record_homecomings(step: Step, card: OldCard, fighter: Fighter) -> None:
    """A ransom, and the rescue or the rest of a model whose group doesn't track its games."""
    play, name = step.play, fighter.name
    if paid := card.find(name, r" is ransomed for (\d+) Influence"):
        play.record(Ransom, model=fighter.id, amount=int(paid[1]))
    if rescue := card.find(name, "'s rescue was a (win|draw|loss)"):
        play.record(
            UnplannedRescue, model=fighter.id, result=rescue[1], any_recovery_heals=any_recovery_heals(play)
        )
    if card.find(name, " has missed a game"):
        play.record(RestServed, model=fighter.id)


def record_old_wound_rolls(step: Step, card: OldCard) -> None:
    """The first release left no trace on a Hero who rolled for an Old Battle Wound and was fit."""
    play = step.play
    for fighter in play.campaign.all(Fighter) if step.entry.verb == "scenario start" else ():
        rolls = [rolled.total for rolled in card.list_rolls(fighter.name, "Old Battle Wound")]
        if rolls and (running := running_scenario_of(play.campaign, fighter.company)):
            _put_tally(play, fighter, running, {"old_wound_rolls": rolls})


def record_outings(step: Step, card: OldCard, fighter: Fighter, before: Fields, after: Fields) -> None:
    play, were, are = step.play, list_outings(before), list_outings(after)
    for outing in were:
        if outing["scenario"] is None and not any(_is_same(outing, each) for each in are):
            _put_unplanned_tally(play, fighter, outing, {})  # A finish has taken it over, or it has lapsed.
    for outing in are:
        if outing not in were:
            earlier = next((each for each in were if _is_same(outing, each)), {})
            scenario = play.campaign.get(Scenario, outing["scenario"])
            counts = _read_counts(play, fighter, outing, scenario)
            if scenario:
                _put_tally(play, fighter, scenario, counts)
            else:
                _put_unplanned_tally(play, fighter, outing, counts)
            if outing.get("herbs") not in (None, earlier.get("herbs")):
                _put_herbs(play, fighter, scenario, outing)
            if outing.get("entry") and (outing.get("injury") or outing.get("rolls")):
                _put_injury(play, card, fighter, scenario, outing, earlier)
    _close_dropped_scratch(step, fighter)
    is_struck_off = before.get("status") == "ready" and after["status"] in ("dead", "lost") and were == are
    if is_struck_off and (running := running_scenario_of(play.campaign, fighter.company)):
        _put_tally(play, fighter, running, {"struck_off": True})


def _close_dropped_scratch(step: Step, fighter: Fighter) -> None:
    """The first release took a Hero's sitting out as its answer, in an entry that also forgot the injury."""
    for choice in open_choices(step.play, fighter, "scratch"):
        if choice.id in step.before and choice.id not in step.old and step.entry.verb.startswith("scenario "):
            for injury in _list_events(step.play, fighter, Injury):
                if choice.subject == f"{TO_ANSWER}{injury.entry}":
                    step.play.put(injury.but(rests=True))


def _is_same(outing: Fields, other: Fields) -> bool:
    """An outing off the books has no scenario, and is known by its time."""
    return bool((outing["scenario"] or outing["at"]) == (other["scenario"] or other["at"]))


def _read_counts(play: Play, fighter: Fighter, outing: Fields, scenario: Scenario | None) -> Fields:
    absent = outing.get("absent", "")
    is_down = outing.get("down_if_played") or (outing.get("unsettled") and not outing.get("injury"))
    end = scenarios.ending_of(play.campaign, scenario, GameEnd) if scenario else None
    was_left_out = 1 in outing.get("old_wound_rolls", ()) or (
        end is not None and fighter.id not in end.roster
    )
    counts = {
        "wounds": outing.get("wounds", 0),
        "tallied": outing.get("tallied", False),
        "mark": "down" if is_down else "fled" if outing.get("fled") else "",
        "absent": "" if absent in _WORKED_OUT else absent,
        "counted_in": was_left_out and not (absent or outing.get("injury")),
        "spent": outing.get("spent", {}),
        "rewarded": bool(outing.get("reward")),
    }
    if rolls := outing.get("old_wound_rolls"):
        counts["old_wound_rolls"] = tuple(rolls)
    elif absent == OLD_WOUND:  # In the first release, only the start's card has them.
        counts["absent"] = absent
    return counts


def _put_tally(play: Play, fighter: Fighter, scenario: Scenario, counts: Fields) -> None:
    held = next(
        (each for each in play.campaign.ledger.during(scenario, Tally) if each.model == fighter.id), None
    )
    if held:
        play.put(held.but(**counts))
    elif NO_TALLY.but(**counts) != NO_TALLY:
        play.record(Tally, scenarios.open_books(play, scenario), model=fighter.id, **counts)


def _put_unplanned_tally(play: Play, fighter: Fighter, outing: Fields, counts: Fields) -> None:
    at = UnplannedTally(id=0, moment=0, entry=0, model=0, at=outing["at"]).at
    held = next((each for each in _list_events(play, fighter, UnplannedTally) if each.at == at), None)
    if NO_TALLY.but(**counts) == NO_TALLY:
        if held:
            play.remove(held)
    elif held:
        play.put(held.but(**counts))
    else:
        play.record(UnplannedTally, model=fighter.id, at=at, **counts)


def _list_events(play: Play, fighter: Fighter, kind: type[E]) -> list[E]:
    return [
        event for event in play.campaign.ledger.since(0) if type(event) is kind and event.model == fighter.id
    ]


def _put_herbs(play: Play, fighter: Fighter, scenario: Scenario | None, outing: Fields) -> None:
    """A finish off the books takes over the Herbs that were used before it."""
    scenario = scenario and scenarios.open_books(play, scenario)
    unplanned = [each for each in _list_events(play, fighter, Herbs) if each.scenario is None]
    if unplanned and scenario and scenario.name == OFF_THE_BOOKS and play.call.verb == "scenario finish":
        scenarios.move(play, unplanned[-1], scenario)
    else:
        play.record(Herbs, scenario, model=fighter.id, at=play.now, bonus=outing["herbs"])


def _put_injury(
    play: Play, card: OldCard, fighter: Fighter, scenario: Scenario | None, outing: Fields, earlier: Fields
) -> None:
    """Its buttons know an injury by its first entry in the log, which a second roll used to replace."""
    injuries = _list_events(play, fighter, Injury)
    held = next((each for each in injuries if each.entry in (outing["entry"], earlier.get("entry"))), None)
    result = outing.get("injury", "")
    rolls, influence = outing.get("rolls"), outing.get("influence_roll")
    if not rolls:
        rolled, influence = (
            card.read_injury(fighter.name) if outing["entry"] != earlier.get("entry") else ([], None)
        )
        rolls = [*(held.rolls if held else ()), *rolled][-2:] or [_find_total(fighter, result)]
    dice = {
        "rolls": rolls,
        "modifier": outing.get("modifier", 0),
        "includes_herbs": True,
        "influence_roll": influence or (held and held.influence_roll),
        "waybread": outing.get("ate_waybread", False),
        "rests": result == SCRATCH and len(rolls) == 1 and not outing.get("unsettled"),
        "overruled": result == "Overruled",
    }
    scenario = scenario and scenarios.open_books(play, scenario)
    if held is None:
        held = play.record(
            Injury, scenario, model=fighter.id, at=outing["at"], any_recovery_heals=any_recovery_heals(play)
        )
    elif held.scenario != outing["scenario"]:
        held = scenarios.move(play, held, scenario)
    play.put(held.but(entry=outing["entry"], **dice))


def _find_total(fighter: Fighter, result: str) -> int:
    """A total that gives a result, for an injury whose card is missing. With no such row, it is a death."""
    row = TABLES["hero-injury" if fighter.is_hero else "warrior-injury"].named(result)
    return row.low if row else 2
