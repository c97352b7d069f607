"""Elvish Waybread and Healing Herbs, which are offered before an injury is rolled."""

from rules import scenarios
from rules.actions import action
from rules.battle_companies.events import Herbs, Injury
from rules.battle_companies.roster.company import company_of, members
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.roster.upkeep import find_herbs, find_waybread
from rules.battle_companies.scenario.outing import (
    Outing,
    offer_earlier,
    offer_other_games,
    outing_in,
    unplanned_outing,
)
from rules.battle_companies.scenario.reports import is_ruled_out, list_reports, list_reports_beside
from rules.battle_companies.scenario.state import (
    Scenario,
    any_scenario,
    start_if_planned,
    unstart_if_untouched,
)
from rules.controls import Call, Offer, call
from rules.lookup import model_named, name_apart
from rules.play import Play
from rules.refusal import Refusal
from rules.report import note
from rules.rights import require_roller


def _list_herbs(play: Play, fighter: Fighter, scenario: Scenario | None) -> list[Herbs]:
    """Each use or keeping of Herbs that still counts, by a model's company in a game."""
    reports = list_reports(play.campaign, fighter.company, scenario, play.now)
    said = (each for each in reports if isinstance(each, Herbs) and not each.dormant)
    return [each for each in said if not is_ruled_out(each, reports)]


def _find_outing(play: Play, fighter: Fighter, scenario: Scenario | None) -> Outing | None:
    return outing_in(play.campaign, fighter, scenario) if scenario else unplanned_outing(play, fighter)


def _can_tend(bearer: Outing) -> bool:
    """Herbs are used by a model that took part with them, and was still on the board at the end."""
    return bearer.is_standing and not bearer.absent and (bearer.part is None or bearer.part.had_herbs)


def find_healer(play: Play, outing: Outing) -> Fighter | None:
    """Who could use Herbs on a casualty. They are offered once, before the company's first roll."""
    fighter, scenario = outing.fighter, outing.scenario
    comrades = (
        one for one in members(play.campaign, company_of(play.campaign, fighter)) if one.id != fighter.id
    )
    bearers = (_find_outing(play, one, scenario) for one in comrades if find_herbs(one.as_if_alive()))
    if (healer := next((each.fighter for each in bearers if each and _can_tend(each)), None)) is None:
        return None
    reports = list_reports(play.campaign, fighter.company, scenario, play.now)
    has_rolled = any(isinstance(each, Injury) and each.rolls and not each.dormant for each in reports)
    return None if has_rolled or _list_herbs(play, fighter, scenario) else healer


def count_herbs(play: Play, fighter: Fighter, scenario: Scenario | None) -> int:
    """What Herbs add to a model's roll, which the card then says. With no `scenario`, it is off the books."""
    bonus = max(
        (each.bonus for each in _list_herbs(play, fighter, scenario) if each.model != fighter.id), default=0
    )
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
def use_herbs(
    play: Play, *, name: int, scenario: int | None = None, keep: bool = False, used: int | None = None
) -> None:
    """With no `scenario`, it is one played off the books. `keep` records that the Herbs were declined.

    `used` is the id of a use that was counted for another game, and is moved to this one.
    """
    healer = model_named(play, Fighter, name)
    require_roller(play, healer)
    played = None if scenario is None else start_if_planned(play, any_scenario(play, scenario))
    own = _find_outing(play, healer, played)
    is_alone = not (keep or play.call.then)  # Otherwise it comes with a roll, whose card can move them both.
    retries = offer_earlier(play, healer, own, _can_tend) if is_alone else []
    if any(each.bonus for each in _list_herbs(play, healer, played)):
        raise Refusal("Herbs have already been used for that game.", *retries)
    play.about(healer)
    key = _move_herbs(play, used, played) if used else _record_herbs(play, healer, played, keep=keep)
    play.book()
    herbs = play.campaign.get(Herbs, key)
    if not (own and herbs and (keep or herbs.is_used)):
        problem = f"{healer.name} fell in that game, fled, missed it or had no Herbs yet, so can't use any."
        raise Refusal(problem, *retries)
    if played and not keep:
        _put_rolls_after_purchase(play, played, herbs)
    if is_alone:
        move = call("injury herbs", name=healer.id, used=key)

        def count_for(game: Scenario | None) -> Call:
            return move.given(scenario=game and game.id)

        offer_other_games(play, own, _can_tend, count_for, count_for)
        play.say(note(f"Counted for {name_apart(play.campaign, played) if played else own.title}."))
    play.result(f"{healer.name} {'keeps' if keep else 'uses'} its Herbs")


def _put_rolls_after_purchase(play: Play, scenario: Scenario, herbs: Herbs) -> None:
    """Herbs that reached the sheet only after a roll were at the table all along, so that roll is moved."""
    for report in list_reports_beside(play.campaign, herbs):
        if isinstance(report, Injury) and not (report.dormant or report.herbs):
            scenarios.move(play, report, scenario)


def _record_herbs(play: Play, healer: Fighter, scenario: Scenario | None, *, keep: bool) -> int:
    if (held := find_herbs(healer.as_if_alive())) is None:
        raise Refusal(f"{healer.name} no longer has any Herbs. /company show has the rolls that wait.")
    bonus = 0 if keep else held[1].injury_bonus
    return play.record(Herbs, scenario, model=healer.id, at=play.now, bonus=bonus).id


def _move_herbs(play: Play, used: int, scenario: Scenario | None) -> int:
    herbs = play.campaign.ledger.find(used)
    if not isinstance(herbs, Herbs):
        raise Refusal("That use of Herbs no longer stands. /item use records it.")
    scenarios.move(play, herbs.but(at=play.now), scenario)
    if left := play.campaign.get(Scenario, herbs.scenario):
        play.about(left)
        unstart_if_untouched(play, left)
    return used


def move_herbs_with(play: Play, injury: Injury, scenario: Scenario | None) -> None:
    """Herbs that were used or kept on the way to a roll go with it, unless they served later rolls."""
    others = [each for each in list_reports_beside(play.campaign, injury) if each.id != injury.id]
    if injury.scenario and any(isinstance(each, Injury) and each.entry > injury.entry for each in others):
        return
    for herbs in others:
        if isinstance(herbs, Herbs) and herbs.entry == injury.entry:
            scenarios.move(play, herbs.but(at=play.now), scenario)
