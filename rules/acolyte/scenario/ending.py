"""Ending a scenario, with or without a result. `fold.py` has what that does to the retinue."""

from typing import Any, Literal

from rules import scenarios
from rules.acolyte.book import UNUSED_FINDS
from rules.acolyte.events import Ending
from rules.acolyte.progression.advance import offer_advances
from rules.acolyte.roster.model import Operative
from rules.acolyte.roster.retinue import make_stash
from rules.acolyte.roster.succession import offer_succession
from rules.acolyte.scenario.counts import close_counts
from rules.acolyte.scenario.current import reports_for
from rules.acolyte.scenario.muster import party
from rules.acolyte.scenario.state import Result, Scenario
from rules.dice import Dice, without_entered
from rules.ledger import Event
from rules.names import listed
from rules.play import Play
from rules.records import Model
from rules.report import fact, heading, note
from rules.settling import leave_to_settle


def end_scenario(
    play: Play,
    scenario: Scenario,
    status: Literal["finished", "closed", "cancelled"],
    result: Result | None = None,
) -> Scenario:
    """Give a scenario its end, or a new result. The caller's entered dice go to their own Recovery tests."""
    ended = close_counts(play, scenario).but(result=result, dropped=(), replaced=False)
    if scenario.deployed is None and status != "cancelled":  # Whoever was fit was on the table.
        ended = ended.but(deployed=[operative.id for operative in party(play.campaign, scenario)])
    ended = scenarios.end(play, ended, status, Ending, **prepare_ending(play))

    def find_dice(event: Event, model: Model) -> Dice:
        is_callers = isinstance(event, Ending) and event.scenario == ended.id and reports_for(play, model)
        return play.dice if is_callers else without_entered(play.dice)

    play.book(find_dice)
    if scenario.dropped:
        play.say(fact("Left on the board and lost", listed([item.name for item in scenario.dropped])))
    return ended


def prepare_ending(play: Play) -> dict[str, Any]:
    """Make sure of the stash, and return what an ending keeps of how things stood when it was reported."""
    make_stash(play)
    return {
        "living": [operative.id for operative in play.campaign.all(Operative) if operative.status != "dead"],
        "keeps_unused_finds": play.house_rule(UNUSED_FINDS) == "stash",
    }


def say_what_waits(play: Play, scenario: Scenario) -> None:
    operatives = play.campaign.all(Operative)
    owed = [operative for operative in operatives if operative.owed and operative.status != "dead"]
    slain = [
        operative for operative in operatives if operative.fall and operative.fall.scenario == scenario.id
    ]
    leave_to_settle(play, (operative.player for operative in operatives))
    if owed or slain or scenario.militia or scenario.contacts:
        play.say(heading("Before the next scenario"))
    for operative in owed:
        play.say(fact(f"{operative.name} is owed", "; ".join(operative.owed)))
        offer_advances(play, operative, more=True)
    for operative in slain:
        play.about(operative)
        play.say(fact(operative.name, "joins the roll of the fallen."))
        offer_succession(play, operative)
    if scenario.militia:
        play.say(note("The Planetary Militia leave."))
    if scenario.contacts:
        play.say(fact("Local Contact", f"{scenario.contacts} DV of Auxiliaries goes free next time."))
