"""Moving an injury to the scenario in which the model really fell."""

from rules.actions import action
from rules.battle_companies.injury.consequences import follow_up
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.scenario.history import (
    played_outings,
    scenario_after,
    scenario_behind,
    shelve_outing,
    title_of,
    with_outing_in,
)
from rules.battle_companies.scenario.outing import Outing
from rules.battle_companies.scenario.revision import revise, save_revision
from rules.battle_companies.scenario.state import (
    Scenario,
    any_scenario,
    outing_in,
    start_if_planned,
    unstart_if_untouched,
)
from rules.controls import Offer, call
from rules.lookup import model_named
from rules.play import Play
from rules.refusal import Refusal
from rules.report import fact
from rules.rights import require_roller

# The fields of an outing that go with its injury.
_INJURY = {"unsettled", "injury", "entry", "rolls", "modifier", "influence_roll", "healed"}
# And those that are worked out again in its new place.
_EFFECTS = {"absent", "as_hero", "may_heal", "fate", "before_death"}


def offer_to_move(play: Play, fighter: Fighter, outing: Outing) -> None:
    """Offer the scenarios on either side of the one that an injury was counted for."""
    earlier = (each for each in played_outings(play.campaign, fighter, before=outing) if each.may_yet_roll)
    if previous := next(earlier, None):
        play.offer(
            move_button(
                fighter, outing, previous.scenario, f"Count it for {title_of(play.campaign, previous)}"
            )
        )
    scenario = scenario_behind(play.campaign, outing)
    if scenario and not scenario.is_open:
        following = scenario_after(play.campaign, fighter, scenario.id)
        label = f"It was in {following.name}" if following else "It was in a new game"
        play.offer(Offer(label=label, call=call("injury new game", name=fighter.id, entry=outing.entry)))


def move_button(fighter: Fighter, outing: Outing, scenario: int | None, label: str) -> Offer:
    return Offer(
        label=label, call=call("injury last game", name=fighter.id, entry=outing.entry, scenario=scenario)
    )


@action("injury last game")
def count_for_last_scenario(play: Play, *, name: int, entry: int, scenario: int | None = None) -> None:
    """`entry` is the roll's number in the log. With no `scenario`, it moves to the one before."""
    fighter, source = _rolled_outing(play, name, entry)
    if scenario is None:
        earlier = played_outings(play.campaign, fighter, before=source)
        scenario = earlier[0].scenario if earlier else None
    if scenario is None:
        raise Refusal(f"{fighter.name} was in no game before that roll.")
    _move_injury(play, fighter, source, any_scenario(play, scenario))


@action("injury new game")
def count_for_next_scenario(play: Play, *, name: int, entry: int) -> None:
    fighter, source = _rolled_outing(play, name, entry)
    scenario = scenario_behind(play.campaign, source)
    if scenario is None or scenario.is_open:
        raise Refusal(f"{fighter.name}'s injury already counts for the newest game.")
    _move_injury(play, fighter, source, scenario_after(play.campaign, fighter, scenario.id))


def _rolled_outing(play: Play, name: int, entry: int) -> tuple[Fighter, Outing]:
    fighter = model_named(play, Fighter, name)
    require_roller(play, fighter)
    source = next((each for each in fighter.outings if each.entry == entry and each.injury), None)
    if source is None or source.injury == "Overruled":
        raise Refusal(f"That roll no longer stands. /roster show has {fighter.name} as it is now.")
    if source.status_after == "lost" and fighter.status != "lost":
        raise Refusal(f"{fighter.name}'s rescue has been settled since that roll. Undo that first.")
    return fighter, source


def _move_injury(play: Play, fighter: Fighter, source: Outing, scenario: Scenario | None) -> None:
    left = scenario_behind(play.campaign, source)
    if left == scenario:
        raise Refusal(f"{fighter.name}'s injury already counts for {title_of(play.campaign, source)}.")
    play.about(left)
    kept = source.model_dump(exclude=_INJURY | _EFFECTS)
    fighter = revise(play, fighter, source, Outing(**kept))
    if scenario and not scenario.is_open and not outing_in(fighter, scenario):
        raise Refusal(f"{fighter.name} wasn't in {scenario.name}.")
    if scenario:
        scenario = start_if_planned(play, scenario)
    elif fighter.outing and fighter.outing.went_down:
        fighter = shelve_outing(fighter)
    fighter, target = with_outing_in(play, fighter, scenario)
    title = title_of(play.campaign, target)
    dies_later = any(each.fatal for each in fighter.outings[fighter.outings.index(target) :])
    was_with_master = fighter.is_creature and scenario is not None and not scenario.is_open
    if fighter.status == "dead" and not (dies_later or was_with_master):
        raise Refusal(f"{fighter.name} was dead by the time of {title}.")
    if not target.may_yet_roll:
        raise Refusal(f"{fighter.name} has already rolled for {title}, or fled or missed it.")
    injury = {field: getattr(source, field) for field in _INJURY}
    fighter = revise(play, fighter, target, target.but(**injury, as_hero=fighter.was_hero_in(target)))
    moved = next(each for each in fighter.outings if each.entry == source.entry)
    if moved.injury != source.injury:
        play.say(fact(moved.injury, f"what the same dice mean there, in place of {source.injury}."))
    if left:
        unstart_if_untouched(play, left, fighter)
    fighter = save_revision(play, fighter)
    follow_up(play, fighter, moved if scenario and scenario.status == "finished" else source)
    offer_to_move(play, fighter, moved)
    play.result(f"{fighter.name}'s injury counts for {title}")
