"""Filing a test under a scenario, and the buttons that move it to another or take it back."""

from collections.abc import Callable

from rules import scenarios
from rules.acolyte.book import SCAR_PENALTY
from rules.acolyte.events import Casualty, awards_in, casualty_in, down_in
from rules.acolyte.injury.charts import Test
from rules.acolyte.progression.advance import offer_advances
from rules.acolyte.roster.model import Operative
from rules.acolyte.roster.succession import offer_succession
from rules.acolyte.scenario.current import (
    current,
    date_before_the_game,
    offer_to_finish,
    played_before,
    reports_for,
    require_scenario,
    start_if_planned,
    unstart_if_untouched,
)
from rules.acolyte.scenario.state import Scenario
from rules.actions import action
from rules.controls import Offer, call
from rules.dice import without_entered
from rules.kept_rolls import take_back
from rules.ledger import Decision, Event
from rules.lookup import model_named, name_apart
from rules.play import Play
from rules.records import Ref
from rules.refusal import Refusal
from rules.report import note
from rules.rights import require_player, require_roller


def record_test(
    play: Play,
    operative: Operative,
    scenario: Scenario | None,
    test: Test = "casualty",
    modifier: int = 0,
    *,
    misadventure: bool = False,
    by_name: bool = False,
) -> Casualty:
    """Roll a test for a scenario, or for none, and put it and all that follows from it on the sheets.

    Entered dice go to another player's operative only `by_name`, once the caller's rights are checked.
    """
    is_callers = by_name or reports_for(play, operative)
    play.about(operative)
    recorded = play.record(
        Casualty,
        scenario,
        model=operative.id,
        at=play.now,
        test=test,
        modifier=modifier,
        penalty_on_all_tests=play.house_rule(SCAR_PENALTY) == "all-tests",
        reporter=None if is_callers else play.actor.id,
        misadventure=misadventure,
    )
    if misadventure:
        date_before_the_game(play, recorded, operative)
    bots = without_entered(play.dice)
    play.book(lambda event, model: play.dice if is_callers and event.id == recorded.id else bots)
    return play.campaign.get(Casualty, recorded.id) or recorded


def require_counted(operative: Operative, test: Casualty) -> None:
    if not test.result:
        raise Refusal(
            f"{operative.name} was slain before then, or wasn't yet on the roster. If that is a mistake, use "
            "/undo or /roster edit."
        )


def list_dice(play: Play, test: Casualty) -> list[Decision]:
    """List the records that keep a test's dice."""
    kept = (event for event in play.campaign.ledger.since(test.moment) if isinstance(event, Decision))
    return [dice for dice in kept if (dice.model, dice.purpose) == (test.model, test.purpose)]


def refile_test(play: Play, test: Casualty, moved: Casualty) -> None:
    """Save a test that has moved, and keep its dice under its new purpose."""
    for unused in list_dice(play, moved):  # An undo may have left the dice of another test there.
        play.remove(unused)
    for dice in list_dice(play, test):
        play.put(dice.but(purpose=moved.purpose))
    play.put(moved)


def move_test(play: Play, test: Casualty, scenario: Scenario | None) -> Casualty:
    play.about(scenario, play.campaign.get(Scenario, test.scenario))
    refile_test(play, test, scenarios.move(play, test, scenario))
    play.book()
    return play.campaign.get(Casualty, test.id) or test


def adopt_test(play: Play, test: Event) -> None:
    """Count a test for the game that was finished off the books soon after it, as that finish would have."""
    if not isinstance(test, Casualty) or test.misadventure:
        return
    later = (s for s in play.campaign.all(Scenario) if s.was_played and (s.ended or 0) > test.moment)
    played, operative = next(later, None), play.campaign.get(Operative, test.model)
    is_soon = played and played.finished_at and played.finished_at - test.at <= scenarios.LATELY
    if (
        played
        and played.unplanned
        and is_soon
        and operative
        and not down_in(play.campaign, played, operative)
    ):
        refile_test(play, test, scenarios.move(play, test, played))


def withdraw_test(play: Play, test: Casualty, *, as_undone: bool = False) -> None:
    """Take a test out with its dice. If it is `as_undone`, those of another player's operative stay."""
    for dice in list_dice(play, test):
        if as_undone:
            take_back(play, dice)
        else:
            play.remove(dice)
    play.remove(test)
    play.book()


def other_scenarios(play: Play, operative: Operative, scenario: Scenario | None) -> list[Scenario]:
    """List the nearest scenarios, before and after this one, in which the operative could have gone down."""
    nearest: list[Scenario] = []
    for earlier in played_before(play.campaign, scenario, 3):
        award = awards_in(play.campaign, earlier).get(operative.id)
        # A mission that was replaced may never have been played, so the scenario before it is offered too.
        if award and not award.down and not (nearest and earlier.status == "cancelled"):
            nearest.append(earlier)
            if earlier.status != "cancelled":
                break
    if scenario is None or scenario.is_open:
        return nearest
    later = [s for s in play.campaign.all(Scenario) if s.id > scenario.id and s.was_played]
    return nearest + [s for s in later[:1] if not down_in(play.campaign, s, operative)]


def offer_moves(play: Play, operative: Operative, test: Casualty) -> None:
    scenario = play.campaign.get(Scenario, test.scenario)
    move = call("casualty count", name=operative.id, entry=test.entry)
    for other in other_scenarios(play, operative, scenario):
        moved = move.given(scenario=other.id)
        play.offer(
            Offer(label=f"Count it for {name_apart(play.campaign, other)}", call=moved, repeatable=True)
        )
    if scenario and not scenario.is_open and not current(play.campaign):
        play.offer(Offer(label="It was in a new game", call=move.given(scenario=0), repeatable=True))
    offer_to_finish(play, scenario)


def _require_test(play: Play, operative: Operative, is_meant: Callable[[Casualty], bool]) -> Casualty:
    for test in play.campaign.ledger.newest_first(Casualty):
        if test.model == operative.id and is_meant(test):
            return test
    raise Refusal("That test is no longer on record. /roster edit corrects the sheet.")


@action("casualty count")
def count_casualty(play: Play, *, name: int, scenario: int, entry: int) -> None:
    """Move the test of a log entry to a scenario. 0 is the open scenario, or none if there is none."""
    operative = model_named(play, Operative, name)
    require_roller(play, operative)
    test = _require_test(play, operative, lambda test: test.entry == entry)
    target = require_scenario(play, scenario) if scenario else current(play.campaign)
    if test.scenario == (target and target.id):
        raise Refusal("That test is already counted there.")
    if target and (first := down_in(play.campaign, target, operative)):
        raise Refusal(f"{operative.name} was already tested in {target.name}: {first.result}.")
    if target and (void := casualty_in(play.campaign, target, operative)):
        withdraw_test(play, void)
    if target and target.is_open:
        target = start_if_planned(play)
    moved = move_test(play, test, target)
    require_counted(operative, moved)
    unstart_if_untouched(play, test.scenario)
    operative = model_named(play, Operative, name)
    offer_succession(play, operative)
    offer_advances(play, operative)
    offer_moves(play, operative, moved)
    where = name_apart(play.campaign, target) if target else "a new game"
    play.result(f"{operative.name}'s test counts for {where}: {moved.result}")


@action("casualty withdraw")
def withdraw(play: Play, *, name: Ref, scenario: int) -> None:
    """Take back a test that another player reported, which the operative's own player can't undo."""
    operative, played = model_named(play, Operative, name), require_scenario(play, scenario)
    require_roller(play, operative)
    test = casualty_in(play.campaign, played, operative)
    if test is None or test.reporter is None:
        raise Refusal(
            f"No other player has {operative.name} down in {played.name}. /undo takes back your own."
        )
    play.say(note(f"The result was {test.result or 'void'}, entry {test.entry} of the log."))
    withdraw_test(play, test)
    offer_advances(play, model_named(play, Operative, operative.id))
    play.result(f"{operative.name}'s test in {played.name} is withdrawn")


@action("casualty strike")
def strike(play: Play, *, name: int, test: int) -> None:
    """Take a fatal test out of the ledger, for an operative whom an edit has brought back."""
    operative = model_named(play, Operative, name)
    require_player(play, operative)
    mistake = _require_test(play, operative, lambda recorded: recorded.id == test)
    play.about(play.campaign.get(Scenario, mistake.scenario))
    withdraw_test(play, mistake)
    offer_advances(play, model_named(play, Operative, name))
    play.result(f"{operative.name}'s test of entry {mistake.entry} is struck out")
