"""Elvish Waybread and Healing Herbs, which are offered before an injury is rolled."""

from rules import scenarios
from rules.actions import action
from rules.battle_companies.events import Herbs, Injury
from rules.battle_companies.roster.company import company_of, members
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.roster.upkeep import find_herbs, find_waybread
from rules.battle_companies.scenario.outing import (
    Outing,
    find_earlier,
    list_unplanned_herbs,
    offer_earlier,
    outings_in,
    unplanned_outing,
)
from rules.battle_companies.scenario.state import (
    Scenario,
    any_scenario,
    scenario_after,
    start_if_planned,
    unstart_if_untouched,
)
from rules.controls import Call, Offer, call
from rules.lookup import model_named, name_apart
from rules.play import Play
from rules.refusal import Refusal
from rules.report import note
from rules.rights import require_roller


def _list_company_outings(play: Play, fighter: Fighter, scenario: Scenario | None) -> list[Outing]:
    if scenario:
        return [outing for outing in outings_in(play.campaign, scenario) if outing.company == fighter.company]
    return [unplanned_outing(play, one) for one in members(play.campaign, company_of(play.campaign, fighter))]


def _can_tend(bearer: Outing) -> bool:
    """Herbs are used by a model that took part with them, and was still on the board at the end."""
    return bearer.is_standing and not bearer.absent and (bearer.part is None or bearer.part.had_herbs)


def find_healer(play: Play, outing: Outing) -> Fighter | None:
    """Who could use Herbs on a casualty. They are offered once, before the company's first roll."""
    outings = _list_company_outings(play, outing.fighter, outing.scenario)
    if any(each.herbs or (each.injury and not each.injury.waybread) for each in outings):
        return None
    able = (each.fighter for each in outings if each.fighter.id != outing.fighter.id and _can_tend(each))
    return next((fighter for fighter in able if find_herbs(fighter.as_if_alive())), None)


def count_herbs(play: Play, fighter: Fighter, scenario: Scenario | None) -> int:
    """What Herbs add to a model's roll, which the card then says. With no `scenario`, it is off the books."""
    outings = _list_company_outings(play, fighter, scenario)
    bonus = max((each.herbs.bonus for each in outings if each.herbs), default=0)
    line = note(f"Herbs add {bonus} to the injury rolls of {company_of(play.campaign, fighter).name}.")
    if bonus and line not in play.steps:
        play.say(line)
    return bonus


def offer_herbs(healer: Fighter, outing: Outing, then: Call) -> list[Offer]:
    """The two answers about a healer's Herbs, each of which goes on to the roll."""
    answer = call("injury herbs", name=healer.id, scenario=outing.scenario.id if outing.scenario else None)
    return [
        Offer(label=f"Use {healer.name}'s Herbs, and roll", call=answer.before(then), primary=True),
        Offer(label="Keep the Herbs, and roll", call=answer.given(keep=True).before(then)),
    ]


def offer_remedies_first(play: Play, outing: Outing, *, waybread: bool | None) -> None:
    """Stop a roll of /injury to ask about whatever could be used before it."""
    fighter = outing.fighter
    if waybread is None and (bread := find_waybread(fighter)):
        raise Refusal(
            f"{fighter.name} has {bread.item.name}, which gives a Full Recovery with no roll.",
            Offer(label="Eat it", call=play.call.given(waybread=True, dice=None), primary=True),
            Offer(label="Keep it, and roll", call=play.call.given(waybread=False)),
        )
    if healer := find_healer(play, outing):
        raise Refusal(
            f"{healer.name} has Herbs, which add to all the company's injury rolls for this game.",
            *offer_herbs(healer, outing, play.call),
        )


def hold_for_remedies(play: Play, outing: Outing) -> bool:
    """Put a casualty's remedies on the card of a report, and say whether its roll has to wait for them."""
    fighter, scenario = outing.fighter, outing.scenario.id if outing.scenario else None
    if bread := find_waybread(fighter):
        roll = call("injury waiting", name=fighter.id)
        play.say(note(f"{fighter.name} went down, and may eat its {bread.item.name} in place of a roll."))
        play.offer(
            Offer(
                label=f"{fighter.name} eats it", call=roll.given(waybread=True), primary=True, repeatable=True
            ),
            Offer(label=f"Roll for {fighter.name}", call=roll.given(waybread=False), repeatable=True),
        )
        return True
    if healer := find_healer(play, outing):
        play.say(note(f"{fighter.name} went down, and its roll waits on {healer.name}'s Herbs."))
        rolls = call("scenario injuries", scenario=scenario, company=outing.company)
        play.offer(*offer_herbs(healer, outing, rolls))
    return healer is not None


@action("injury herbs")
def use_herbs(play: Play, *, name: int, scenario: int | None = None, keep: bool = False) -> None:
    """With no `scenario`, it is one played off the books. `keep` records that the Herbs were declined."""
    healer = model_named(play, Fighter, name)
    require_roller(play, healer)
    played = None if scenario is None else start_if_planned(play, any_scenario(play, scenario))
    outings = _list_company_outings(play, healer, played)
    own = next((each for each in outings if each.fighter.id == healer.id), None)
    if (held := find_herbs(healer.as_if_alive())) is None:
        raise Refusal(f"{healer.name} no longer has any Herbs. /company show has the rolls that wait.")
    is_typed = not (keep or play.call.then)  # Otherwise it comes with a roll, whose card can move them both.
    retries = offer_earlier(play, healer, own, _can_tend) if is_typed else []
    if any(each.herbs and each.herbs.bonus for each in outings):
        raise Refusal("Herbs have already been used for that game.", *retries)
    if own is None or not (keep or _can_tend(own)):
        problem = f"{healer.name} fell in that game, fled, missed it or had no Herbs yet, so can't use any."
        raise Refusal(problem, *retries)
    if own.herbs:
        play.remove(own.herbs)
    play.about(healer)
    herbs = play.record(
        Herbs, played, model=healer.id, at=play.now, bonus=0 if keep else held[1].injury_bonus
    )
    if is_typed:
        _offer_other_games(play, own, herbs)
    play.result(f"{healer.name} {'keeps' if keep else 'uses'} its {held[1].name}")


def _offer_other_games(play: Play, own: Outing, herbs: Herbs) -> None:
    """Say which game a model's Herbs count for, and offer those on either side of it."""
    campaign, played, move = play.campaign, own.scenario, call("injury herbs moved", used=herbs.id)
    if earlier := find_earlier(campaign, own.fighter, own, _can_tend):
        label = f"Count it for {name_apart(campaign, earlier)}"
        play.offer(Offer(label=label, call=move.given(scenario=earlier.id)))
    if played:
        play.say(note(f"Counted for {name_apart(campaign, played)}."))
    if played and not played.is_open:
        following = scenario_after(campaign, company_of(campaign, own.fighter), played)
        label = f"It was in {name_apart(campaign, following) if following else 'a new game'}"
        play.offer(Offer(label=label, call=move.given(scenario=following and following.id)))


def _has_room(herbs: Herbs, outings: list[Outing]) -> bool:
    """Whether Herbs can be moved to a game. The fold finds out whether their model had them by then."""
    is_there = any(
        each.fighter.id == herbs.model and each.is_standing and not each.absent for each in outings
    )
    return is_there and not any(each.herbs and each.herbs.bonus for each in outings)


@action("injury herbs moved")
def move_herbs(play: Play, *, used: int, scenario: int | None = None) -> None:
    """`used` is the event's id. With no `scenario`, they were for a game off the books."""
    herbs = play.campaign.ledger.find(used)
    if not isinstance(herbs, Herbs):
        raise Refusal("That use of Herbs no longer stands. /item use records it.")
    healer, left = model_named(play, Fighter, herbs.model), play.campaign.get(Scenario, herbs.scenario)
    require_roller(play, healer)
    played = None if scenario is None else start_if_planned(play, any_scenario(play, scenario))
    outings = _list_company_outings(play, healer, played)
    own = next((each for each in outings if each.fighter.id == healer.id), None)
    if own is None or not _has_room(herbs, outings):
        problem = f"{healer.name} fell in that game, fled or missed it, or Herbs count for it already."
        raise Refusal(problem, *offer_earlier(play, healer, own, _can_tend))
    if own.herbs:
        play.remove(own.herbs)
    play.about(left)
    scenarios.move(play, herbs.but(at=play.now), played)
    if left:
        unstart_if_untouched(play, left)
    _offer_other_games(play, own, herbs)
    play.result(f"{healer.name}'s Herbs count for {own.title}")


def move_herbs_with(play: Play, source: Outing, injury: Injury, scenario: Scenario | None) -> None:
    """Herbs that were used or kept on the way to a roll go with it, or back to their model if they can't."""
    fighter, comrades = source.fighter, _list_company_outings(play, source.fighter, source.scenario)
    said = [each.herbs for each in comrades if each.herbs]
    if source.scenario is None:
        said = list_unplanned_herbs(play.campaign, fighter, injury.at)
    elif any(each.injury and each.fighter.id != fighter.id for each in comrades):
        return  # They stay for the other rolls.
    there = _list_company_outings(play, fighter, scenario)
    for herbs in (each for each in said if each.entry == injury.entry):
        if _has_room(herbs, there) and not any(each.herbs for each in there):
            scenarios.move(play, herbs.but(at=play.now), scenario)
        else:
            play.remove(herbs)
