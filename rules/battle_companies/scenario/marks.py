"""/company mark: marking a model as fled, down or absent. /company wounds shares its way of doing so."""

from collections.abc import Sequence

from rules.actions import action
from rules.battle_companies.events import Tally, UnplannedTally
from rules.battle_companies.injury.casualty import remind_of_roll
from rules.battle_companies.progression.rolls import book_late_report
from rules.battle_companies.roster.company import company_of, reload
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.scenario.attendance import ABSENCES, THOUGHT_DEAD
from rules.battle_companies.scenario.claims import Mark, find_objection, save_tally, with_mark
from rules.battle_companies.scenario.outing import (
    Fits,
    Outing,
    likeliest_scenario,
    offer_earlier,
    offer_other_games,
    outing_in,
    unplanned_outing,
    unsettled_outing,
)
from rules.battle_companies.scenario.spend import with_spent
from rules.battle_companies.scenario.state import (
    OFF_THE_BOOKS,
    Scenario,
    any_scenario,
    companies_in,
    reports_for,
    require_participant,
    running_scenario_of,
    scenario_after,
    unstart_if_untouched,
)
from rules.controls import Call, call
from rules.lookup import model_named, name_apart
from rules.names import counted
from rules.play import Play
from rules.records import Ref
from rules.refusal import Refusal
from rules.report import note
from rules.rights import may_roll, require_roller

_MARKS = {
    "fled": ("has fled", "A model that flees makes no injury roll, and still earns its XP."),
    "down": ("is down", "The finish makes the roll, unless /injury has by then."),
    "absent": ("misses this game", "It earns no XP, and doesn't count towards the rating."),
    "fighting": ("is in the fight", "It takes part as usual."),
}


@action("company mark")
def mark(
    play: Play, *, name: Ref, status: Mark = "fled", scenario: int | None = None, after: int | None = None
) -> None:
    """The last two come from buttons: the scenario that is meant, or the one that it follows."""
    fighter = model_named(play, Fighter, name)
    waiting = _find_waiting(play, fighter, status) if scenario is None and after is None else None
    if waiting and waiting.scenario is None:
        require_roller(play, fighter)
        outing = waiting
    else:
        scenario = waiting.scenario.id if waiting and waiting.scenario else scenario
        outing = find_outing(play, fighter, scenario, after, _could_be_marked)
    if outing.injury:
        raise Refusal(
            f"{fighter.name} has already rolled: {outing.injury.result}, log {outing.injury.entry}. "
            "Use /undo first.",
            *offer_earlier(play, fighter, outing, _could_be_marked),
        )
    title, meaning = _MARKS[status]
    marked = with_mark(outing, status)
    if marked == outing.tally:
        raise Refusal(
            f"{fighter.name} {title} already, so nothing changed.",
            *offer_earlier(play, fighter, outing, _could_be_marked),
        )
    if outing.scenario is None or outing.scenario.is_open:
        play.say(note(meaning))
    wounds = fighter.find_stat("Wounds") or 0
    if status == "fighting" and 0 < wounds <= marked.spent.get("Wounds", 0):
        marked = with_spent(marked, "Wounds", wounds - 1)
    save_claim(play, outing, marked)
    # A player whose model a rival marks is told so. One who marks their own rolls at the finish.
    played = outing.scenario
    is_count = played is not None and is_tracked(play, played) and reports_for(play, played, fighter)
    if not is_count:
        remind_of_roll(play, reload(play, fighter))
    if not (outing.tally.mark or outing.absent):
        again = call("company mark", name=fighter.id, status=status)
        offer_to_recount(play, outing, again.given(status="fighting"), again, _could_be_marked)
    say_result = play.count if is_count else play.result
    say_result(f"{fighter.name} {title}")


def _find_waiting(play: Play, fighter: Fighter, status: Mark) -> Outing | None:
    """The outing with an unsettled injury, if the model's player is likeliest to be correcting that."""
    is_playing = running_scenario_of(play.campaign, fighter.company) is not None
    is_meant = fighter.unsettled is not None and (status == "fighting" or not is_playing)
    return unsettled_outing(play.campaign, fighter) if is_meant else None


def _could_be_marked(outing: Outing) -> bool:
    return outing.may_yet_roll and not outing.is_to_roll


def is_tracked(play: Play, scenario: Scenario | None) -> bool:
    """Whether a tally or a mark shows on a tracker, and so needs no card of its own."""
    return scenario is not None and scenario.status == "running" and not play.call.then


def find_outing(play: Play, fighter: Fighter, scenario: int | None, after: int | None, fits: Fits) -> Outing:
    """The outing that a count or a mark is for."""
    if scenario is not None:
        target: Scenario | None = any_scenario(play, scenario)
    elif after is not None:
        target = scenario_after(play.campaign, company_of(play.campaign, fighter), any_scenario(play, after))
    else:
        target = likeliest_scenario(play, fighter)
    if target is None:
        require_roller(play, fighter)
    elif not may_roll(play, fighter):
        require_participant(play, companies_in(play.campaign, target), "report on its game")
    if target and not target.has(fighter.company):
        raise Refusal(f"{fighter.name}'s company isn't in {target.name}.")
    outing = outing_in(play.campaign, fighter, target) if target else unplanned_outing(play, fighter)
    if outing is None and target and not target.is_open and fighter.status != "dead":
        raise Refusal(f"{target.name} is over, and {fighter.name} took no part in it.")
    if outing is None or outing.absent in ABSENCES.values():
        raise Refusal(
            f"{fighter.name} isn't in that game, being {outing.absent if outing else 'dead'}. "
            "/roster edit changes its status.",
            *offer_earlier(play, fighter, outing, fits),
        )
    return outing


def save_claim(play: Play, outing: Outing, claimed: Tally) -> None:
    """Save a count or a mark, if the caller may make it, and say which scenario it is for."""
    scenario = outing.scenario
    if reason := find_objection(play, outing, claimed):
        raise Refusal(reason)
    if scenario and not scenario.is_open:
        play.say(note(f"Counted for {name_apart(play.campaign, scenario)}, which is over."))
    elif scenario and "scenario" not in play.call.options:
        play.aside(note(f"Counted for {name_apart(play.campaign, scenario)}."))
    elif scenario is None and claimed.mark != "down":
        play.aside(
            note("No game is planned, so this counts for a /scenario finish that follows within a day.")
        )
    save_tally(play, outing, claimed)
    if scenario and play.call.then and outing.fought:
        unstart_if_untouched(play, scenario)
    if not (scenario and scenario.is_open):
        book_late_report(play, outing.fighter)


def offer_to_recount(play: Play, outing: Outing, take_back: Call, repeat: Call, fits: Fits) -> None:
    """Offer to take a count or a mark out of its scenario, and to repeat it in the one before or after."""
    fighter, scenario = outing.fighter, outing.scenario
    from_its_card = scenario and scenario.is_open and "scenario" in play.call.options
    if from_its_card or not may_roll(play, fighter):
        return
    if scenario:
        take_back = take_back.given(scenario=scenario.id)
    uncount = call("company uncount", name=fighter.id, count=take_back.options.get("count"))

    def count_for(earlier: Scenario) -> Call:
        first = take_back if scenario else uncount.given(after=earlier.id)
        return first.before(repeat.given(scenario=earlier.id))

    onward = take_back.before(repeat.given(after=scenario and scenario.id))
    offer_other_games(play, outing, fits, count_for, lambda _: onward)


@action("company uncount")
def take_back_off_the_books(play: Play, *, name: int, after: int, count: int = 0) -> None:
    """Take back a mark, or a negative `count` of Wounds, that was noted off the books after a scenario.

    A finish may have given that a record since, or left it behind, so it can't be named by a scenario.
    """
    fighter = model_named(play, Fighter, name)
    require_roller(play, fighter)
    for tally in play.campaign.ledger.since(any_scenario(play, after).ended or play.clock):
        if not (
            isinstance(tally, Tally)
            and tally.model == fighter.id
            and (tally.wounds if count else tally.mark or tally.absent)
        ):
            continue
        scenario = play.campaign.get(Scenario, tally.scenario)
        if isinstance(tally, UnplannedTally) or (
            scenario and scenario.id != after and scenario.name == OFF_THE_BOOKS
        ):
            outing = Outing(fighter, scenario, tally, None, "")
            left = max(tally.wounds + count, 0)
            taken = tally.but(wounds=left, tallied=bool(left)) if count else with_mark(outing, "fighting")
            save_tally(play, outing, taken)
            break
    play.result("It no longer counts for a game off the books")


@action("company count in")
def count_in(play: Play, *, name: int, scenarios: Sequence[int]) -> None:
    """Say that a model took part after all in scenarios that ended while the bot had it as dead."""
    fighter = model_named(play, Fighter, name)
    require_roller(play, fighter)
    outings = [outing_in(play.campaign, fighter, any_scenario(play, key)) for key in scenarios]
    missed = [outing for outing in outings if outing and outing.absent == THOUGHT_DEAD]
    if not missed:
        raise Refusal(f"{fighter.name} is no longer left out of those games. /roster show has its story.")
    for outing in missed:
        save_tally(play, outing, with_mark(outing, "fighting"))
    book_late_report(play, fighter)
    games = missed[0].title if len(missed) == 1 else counted(len(missed), "game")
    play.result(f"{fighter.name} counts as having played {games}", "good")
