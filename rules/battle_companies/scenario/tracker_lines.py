"""The tracker's text. It must stay on one page, so long names are cut in a large battle."""

from collections.abc import Sequence

from rules.battle_companies.campaign.bounties import describe_bounties
from rules.battle_companies.roster.model import HEROIC, Fighter
from rules.battle_companies.scenario.briefing import (
    describe_rescue,
    describe_side,
    say_missing,
)
from rules.battle_companies.scenario.losses import count_strength, find_reached_ending, is_standing
from rules.battle_companies.scenario.rescue import rescue_objective
from rules.battle_companies.scenario.spend import count_left
from rules.battle_companies.scenario.state import Scenario, Side, outing_in, why_missing
from rules.battle_companies.scenario.tracker_menus import cut_name
from rules.names import MAX_NAME, counted
from rules.page import fits_one_page
from rules.play import Play
from rules.report import Rolled, fact, heading, note, warning

# Names are cut to the first of these lengths at which the card stays on one page.
_NAME_LENGTHS = (MAX_NAME, 30, 20, 14, 10)


def write_tracker(play: Play, scenario: Scenario, everyone: Sequence[Fighter]) -> None:
    start = len(play.steps)
    for most in _NAME_LENGTHS:
        del play.steps[start:]
        _say_battle(play, scenario, [_with_name_cut(fighter, most) for fighter in everyone])
        if fits_one_page(play.steps):
            break


def _with_name_cut(fighter: Fighter, most: int) -> Fighter:
    return fighter if len(fighter.name) <= most else fighter.but(name=cut_name(fighter.name, most))


def _say_battle(play: Play, scenario: Scenario, everyone: Sequence[Fighter]) -> None:
    field = [fighter for fighter in everyone if not why_missing(fighter, scenario)]
    say_old_wound_rolls(play, scenario, everyone)
    _say_turn(play, scenario, field)
    if hero := rescue_objective(play.campaign, scenario):
        play.say(fact("Rescue", describe_rescue(play, hero)))
    play.say(*describe_bounties(play.campaign, field))
    for side in scenario.sides:
        _say_side(play, scenario, side, field)
        say_missing(play, scenario, [fighter for fighter in everyone if fighter.company == side.company])


def say_old_wound_rolls(play: Play, scenario: Scenario, fighters: Sequence[Fighter]) -> None:
    """The start's card becomes the tracker, and its dice would otherwise go with the first redraw."""
    if any(isinstance(step, Rolled) for step in play.steps):
        return
    for fighter in fighters:
        outing = outing_in(fighter, scenario)
        if outing and outing.old_wound_rolls:
            rolls = ", ".join(map(str, outing.old_wound_rolls))
            play.say(fact(f"{fighter.name}'s Old Battle Wound", f"rolled {rolls}"))


def _say_turn(play: Play, scenario: Scenario, field: Sequence[Fighter]) -> None:
    turn, reached = f"Turn {scenario.turn}", find_reached_ending(scenario, field)
    if scenario.has_ended:
        play.say(fact(turn, "the game has ended. Finish records the result."))
    elif reached and reached.roll_at_most:
        play.say(fact(turn, f"a D6 of {reached.roll_at_most} or less ends the game after this turn."))
    elif reached and reached.at_end_of_turn:
        play.say(fact(turn, "the game ends after this turn."))
    elif reached:
        play.say(fact(turn, "these losses end the game. Finish records the result."))
    elif scenario.book:
        play.say(fact(turn, f"the game ends {scenario.book.describe_endings()}"))
    else:
        play.say(fact(turn, "the menus count for your own side."))


def _say_side(play: Play, scenario: Scenario, side: Side, field: Sequence[Fighter]) -> None:
    play.say(heading(describe_side(scenario, side)))
    strength = count_strength(scenario, side, field)
    left = f"{strength.left} of {strength.started} left"
    if strength.is_at_a_quarter:
        play.say(warning(f"{left}: Broken, and down to a quarter"))
    elif strength.is_broken:
        play.say(warning(f"{left}: Broken. A quarter at {strength.quarter_at}"))
    elif strength.started:
        play.say(note(f"{left} · Broken at {strength.broken_at}"))
    if bonus := scenario.bonus(side):
        play.say(fact("Against the odds", counted(bonus, "re-roll")))
    lists: dict[str, list[str]] = {"Warriors": [], "Down": [], "Fled": []}
    for fighter in (one for one in field if one.company == side.company):
        name, counts, outing = fighter.name, _list_counts(fighter, scenario), outing_in(fighter, scenario)
        entry = f"{name} ({', '.join(counts)})" if counts else name
        if outing and outing.fled:
            lists["Fled"].append(entry)
        elif outing and outing.went_down:
            lists["Down"].append(entry)
        elif fighter.is_hero:
            play.say(fact(name, " · ".join(counts)))
        elif counts:
            lists["Warriors"].append(entry)
    play.say(*(fact(label, ", ".join(entries)) for label, entries in lists.items() if entries))


def _list_counts(fighter: Fighter, scenario: Scenario) -> list[str]:
    outing, counts = outing_in(fighter, scenario), []
    if is_standing(fighter, scenario):
        wounds = count_left(fighter, outing, "Wounds")
        if fighter.is_hero:
            counts.append("M/W/F " + "/".join(str(count_left(fighter, outing, stat)) for stat in HEROIC))
        lost = outing.spent.get("Wounds", 0) if outing else 0
        if wounds is not None and (fighter.is_hero or lost):
            counts.append(counted(wounds, "Wound"))
        elif lost:
            counts.append(f"lost {counted(lost, 'Wound')}")
    if outing and outing.wounds:
        counts.append(f"caused {outing.wounds}")
    if outing and outing.injury:
        counts.append(outing.injury)
    return counts
