"""Moving an injury to the scenario in which the model really fell."""

from functools import partial

from rules import scenarios
from rules.actions import action
from rules.battle_companies.events import Injury
from rules.battle_companies.injury.consequences import follow_up
from rules.battle_companies.injury.remedies import move_herbs_with
from rules.battle_companies.roster.company import company_of, reload
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.scenario.claims import save_tally
from rules.battle_companies.scenario.outing import (
    Outing,
    find_injury,
    offer_other_games,
    outing_in,
    outing_of,
    past_outings,
)
from rules.battle_companies.scenario.state import (
    Scenario,
    any_scenario,
    scenario_after,
    start_if_planned,
    unstart_if_untouched,
)
from rules.controls import Call, call
from rules.ledger import UNUSED
from rules.lookup import model_named, name_apart
from rules.play import Play
from rules.refusal import Refusal
from rules.rights import require_roller


def offer_to_move(play: Play, outing: Outing, injury: Injury) -> None:
    """Offer the scenarios on either side of the one that an injury was counted for."""
    onward = call("injury new game", name=injury.model, entry=injury.entry)
    offer_other_games(
        play, outing, lambda each: each.may_yet_roll, partial(count_for, injury), lambda _: onward
    )


def count_for(injury: Injury, scenario: Scenario) -> Call:
    return call("injury last game", name=injury.model, entry=injury.entry, scenario=scenario.id)


@action("injury last game")
def count_for_last_scenario(play: Play, *, name: int, entry: int, scenario: int | None = None) -> None:
    """`entry` is the roll's number in the log. With no `scenario`, it moves to the one before."""
    source, injury = _rolled_outing(play, name, entry)
    if scenario is None:
        earlier = next(past_outings(play.campaign, source.fighter, before=source), None)
        if not (earlier and earlier.scenario):
            raise Refusal(f"{source.fighter.name} was in no game before that roll.")
        scenario = earlier.scenario.id
    _move_injury(play, source, injury, any_scenario(play, scenario))


@action("injury new game")
def count_for_next_scenario(play: Play, *, name: int, entry: int) -> None:
    source, injury = _rolled_outing(play, name, entry)
    if source.scenario is None or source.scenario.is_open:
        raise Refusal(f"{source.fighter.name}'s injury already counts for the newest game.")
    company = company_of(play.campaign, source.fighter)
    _move_injury(play, source, injury, scenario_after(play.campaign, company, source.scenario))


def _rolled_outing(play: Play, name: int, entry: int) -> tuple[Outing, Injury]:
    fighter = model_named(play, Fighter, name)
    require_roller(play, fighter)
    injury = find_injury(play.campaign, fighter, entry)
    if injury is None or injury.overruled:
        raise Refusal(f"That roll no longer stands. /roster show has {fighter.name} as it is now.")
    return outing_of(play.campaign, fighter, injury), injury


def _move_injury(play: Play, source: Outing, injury: Injury, scenario: Scenario | None) -> None:
    fighter, left = source.fighter, source.scenario
    title = name_apart(play.campaign, scenario) if scenario else "a game off the books"
    if left == scenario:
        raise Refusal(f"{fighter.name}'s injury already counts for {title}.")
    play.about(left)
    if scenario:
        _require_room(play, fighter, injury, scenario)
        scenario = start_if_planned(play, scenario)
    if source.tally.mark == "down":
        save_tally(play, source, source.tally.but(mark=""))
    move_herbs_with(play, injury, scenario)
    scenarios.move(play, injury.but(at=play.now), scenario)
    if left:
        unstart_if_untouched(play, left)
    follow_up(play, fighter)
    moved = play.campaign.get(Injury, injury.id)
    if moved is None or moved.dormant:
        raise Refusal(f"{fighter.name} was dead by the time of {title}.")
    if injury.waybread and len(reload(play, fighter).items) > len(fighter.items):
        raise Refusal(f"{fighter.name} had no Waybread yet in {title}. Undo that, and /injury rolls.")
    offer_to_move(play, outing_of(play.campaign, reload(play, fighter), moved), moved)
    play.result(f"{fighter.name}'s injury counts for {title}")


def _require_room(play: Play, fighter: Fighter, injury: Injury, scenario: Scenario) -> None:
    """A model that missed a later scenario may have done so for the very injury that is being moved."""
    target, is_later = outing_in(play.campaign, fighter, scenario), (scenario.ended or UNUSED) > injury.moment
    if target is None and not (is_later and scenario.has(fighter.company)):
        raise Refusal(f"{fighter.name} wasn't in {scenario.name}.")
    own = (each for each in play.campaign.ledger.during(scenario, Injury) if each.model == fighter.id)
    if any(own) or (target and (target.fled or (target.tally.absent if is_later else target.absent))):
        raise Refusal(f"{fighter.name} has already rolled for {scenario.name}, or fled or missed it.")
