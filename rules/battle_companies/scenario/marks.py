"""/company mark: marking a model as fled, down or absent. /company wounds shares its way of doing so."""

from collections.abc import Callable

from rules.actions import action
from rules.battle_companies.injury.casualty import remind_of_roll
from rules.battle_companies.roster.company import reload
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.scenario.claims import Mark, objection, outing_to_claim, record_claim, with_mark
from rules.battle_companies.scenario.history import (
    likeliest_scenario,
    played_outings,
    scenario_after,
    scenario_behind,
    title_of,
)
from rules.battle_companies.scenario.outing import ABSENCES, Outing
from rules.battle_companies.scenario.revision import progress_and_rerate, revise, save_revision
from rules.battle_companies.scenario.spend import with_spent
from rules.battle_companies.scenario.state import (
    OFF_THE_BOOKS,
    Scenario,
    any_scenario,
    companies_in,
    outing_in,
    require_participant,
    unstart_if_untouched,
    why_missing,
)
from rules.controls import Call, Offer, call
from rules.lookup import model_named
from rules.play import Play
from rules.records import Ref
from rules.refusal import Refusal
from rules.report import note
from rules.rights import may_roll, require_roller

Fits = Callable[[Outing], bool]  # whether an earlier outing could take the count or the mark in hand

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
    waiting = fighter.unsettled
    likeliest = likeliest_scenario(play, fighter)
    playing = likeliest is not None and likeliest.status == "running"
    if waiting and scenario is None and after is None and (status == "fighting" or not playing):
        scenario = waiting.scenario  # Its player is likeliest to be correcting that.
    target, outing = find_outing(play, fighter, scenario, after, _could_be_marked)
    if outing.injury:
        raise Refusal(
            f"{fighter.name} has already rolled: {outing.injury}, log {outing.entry}. Use /undo first.",
            *earlier_button(play, fighter, outing, _could_be_marked),
        )
    title, meaning = _MARKS[status]
    marked = with_mark(outing, status)
    if marked == outing:
        raise Refusal(
            f"{fighter.name} {title} already, so nothing changed.",
            *earlier_button(play, fighter, outing, _could_be_marked),
        )
    if target is None or target.is_open:
        play.say(note(meaning))
    wounds = fighter.find_stat("Wounds") or 0
    if status == "fighting" and 0 < wounds <= outing.spent.get("Wounds", 0):
        marked = with_spent(marked, "Wounds", wounds - 1)
    fighter = save_claim(play, fighter, target, outing, marked)
    # A player whose model a rival marks is told so. One who marks their own rolls at the finish.
    is_count = is_tracked(play, target) and may_roll(play, fighter)
    if not is_count:
        remind_of_roll(play, fighter)
    unmarked = with_mark(outing, "fighting") == outing
    if unmarked:
        again = call("company mark", name=fighter.id, status=status)
        offer_to_recount(play, fighter, target, again.given(status="fighting"), again, _could_be_marked)
    say_result = play.count if is_count else play.result
    say_result(f"{fighter.name} {title}")


def _could_be_marked(outing: Outing) -> bool:
    return outing.may_yet_roll and not outing.unsettled


def is_tracked(play: Play, scenario: Scenario | None) -> bool:
    """Whether a tally or a mark shows on a tracker, and so needs no card of its own."""
    return scenario is not None and scenario.status == "running" and not play.call.then


def find_outing(
    play: Play, fighter: Fighter, scenario: int | None, after: int | None, fits: Fits
) -> tuple[Scenario | None, Outing]:
    """The scenario that a count or a mark is for, and the model's outing in it so far."""
    if scenario is not None:
        target: Scenario | None = any_scenario(play, scenario)
    elif after is not None:
        target = scenario_after(play.campaign, fighter, after)
    else:
        target = likeliest_scenario(play, fighter)
    if target is None:
        require_roller(play, fighter)
    elif not may_roll(play, fighter):
        require_participant(play, companies_in(play.campaign, target), "report on its game")
    if target and all(side.company != fighter.company for side in target.sides):
        raise Refusal(f"{fighter.name}'s company isn't in {target.name}.")
    if target and not target.is_open and not outing_in(fighter, target):
        raise Refusal(f"{target.name} is over, and {fighter.name} took no part in it.")
    outing = outing_to_claim(play, fighter, target)
    if target:
        why = why_missing(fighter, target)
    else:
        why = "" if outing.injury else ABSENCES.get(fighter.status, "")
    if why in ABSENCES.values():
        raise Refusal(
            f"{fighter.name} isn't in that game, being {why}. /roster edit changes its status.",
            *earlier_button(play, fighter, outing, fits),
        )
    return target, outing


def _earlier_outings(play: Play, fighter: Fighter, outing: Outing | None, fits: Fits) -> list[Outing]:
    """The outings before this one that the command in hand could be meant for, the latest first."""
    return list(filter(fits, played_outings(play.campaign, fighter, before=outing)))


def earlier_button(play: Play, fighter: Fighter, outing: Outing, fits: Fits) -> list[Offer]:
    """For a refusal, the button that repeats the command for the model's scenario before, if it has one."""
    return [
        Offer(
            label=f"It was in {title_of(play.campaign, each)}", call=play.call.given(scenario=each.scenario)
        )
        for each in _earlier_outings(play, fighter, outing, fits)[:1]
    ]


def save_claim(
    play: Play, fighter: Fighter, scenario: Scenario | None, outing: Outing, claimed: Outing
) -> Fighter:
    """Save a count or a mark, if the caller may make it, and say which scenario it is for."""
    if reason := objection(play, fighter, outing, claimed):
        raise Refusal(reason)
    if scenario and not scenario.is_open:
        play.say(note(f"Counted for {scenario.name}, which is over."))
    elif scenario and "scenario" not in play.call.options:
        play.aside(note(f"Counted for {scenario.name}."))
    elif scenario is None and not claimed.unsettled:
        play.aside(
            note("No game is planned, so this counts for a /scenario finish that follows within a day.")
        )
    fighter = record_claim(play, fighter, scenario, claimed)
    if scenario and play.call.then and outing.fought:
        unstart_if_untouched(play, scenario, fighter)
    if scenario and scenario.status == "finished":
        progress_and_rerate(play, fighter)
    return reload(play, fighter)


def offer_to_recount(
    play: Play, fighter: Fighter, scenario: Scenario | None, take_back: Call, repeat: Call, fits: Fits
) -> None:
    """Offer to take a count or a mark out of its scenario, and to repeat it in the one before or after."""
    from_its_card = scenario and scenario.is_open and "scenario" in play.call.options
    if from_its_card or not may_roll(play, fighter):
        return
    outing = outing_in(fighter, scenario) if scenario else fighter.outing
    earlier = _earlier_outings(play, fighter, outing, fits)
    if scenario:
        take_back = take_back.given(scenario=scenario.id)
    if earlier:
        previous = earlier[0].scenario
        first = take_back
        if scenario is None:
            first = call(
                "company uncount", name=fighter.id, after=previous, count=take_back.options.get("count")
            )
        label = f"Count it for {title_of(play.campaign, earlier[0])}"
        play.offer(Offer(label=label, call=first.before(repeat.given(scenario=previous))))
    if scenario and not scenario.is_open:
        play.offer(
            Offer(label="It was in a new game", call=take_back.before(repeat.given(after=scenario.id)))
        )


@action("company uncount")
def take_back_off_the_books(play: Play, *, name: int, after: int, count: int = 0) -> None:
    """Take back a mark, or a negative `count` of Wounds, that was noted off the books after a scenario.

    A finish may have given that a record since, or left it behind, so it can't be named by a scenario.
    """
    fighter = model_named(play, Fighter, name)
    require_roller(play, fighter)
    last = outing_in(fighter, any_scenario(play, after))
    for outing in fighter.outings[fighter.outings.index(last) + 1 :] if last else ():
        scenario = scenario_behind(play.campaign, outing)
        if scenario is None or scenario.name == OFF_THE_BOOKS:
            taken = outing.but(wounds=max(outing.wounds + count, 0))
            if not count and not outing.injury:
                taken = with_mark(outing, "fighting")
            save_revision(play, revise(play, fighter, outing, taken))
            break
    play.result("It no longer counts for a game off the books")
