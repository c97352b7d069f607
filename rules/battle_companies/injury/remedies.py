"""Elvish Waybread and Healing Herbs, which are offered before an injury is rolled."""

from rules.actions import action
from rules.battle_companies.data.armoury import Equipment
from rules.battle_companies.injury.replay import patient_for
from rules.battle_companies.roster.company import company_of, living, members
from rules.battle_companies.roster.model import Fighter, require_alive
from rules.battle_companies.roster.upkeep import list_active_equipment
from rules.battle_companies.roster.wargear.gear import Gear
from rules.battle_companies.roster.wargear.loadout import take_item
from rules.battle_companies.scenario.history import off_the_books, scenario_behind, with_outing_in
from rules.battle_companies.scenario.outing import Outing
from rules.battle_companies.scenario.state import Scenario, any_scenario, outing_in, why_missing
from rules.controls import Call, Offer, call
from rules.lookup import model_named
from rules.play import Play
from rules.refusal import Refusal
from rules.report import note
from rules.rights import require_roller


def find_waybread(fighter: Fighter) -> Gear | None:
    return next((gear for gear, piece in list_active_equipment(fighter) if piece.full_recovery), None)


def find_herbs(fighter: Fighter) -> tuple[Gear, Equipment] | None:
    return next((held for held in list_active_equipment(fighter) if held[1].injury_bonus), None)


def _find_outing(play: Play, fighter: Fighter, scenario: Scenario | None) -> Outing | None:
    return outing_in(fighter, scenario) if scenario else off_the_books(play, fighter)


def _list_company_outings(play: Play, fighter: Fighter, scenario: Scenario | None) -> list[Outing]:
    comrades = members(play.campaign, company_of(play.campaign, fighter))
    return [outing for one in comrades if (outing := _find_outing(play, one, scenario))]


def _can_tend(play: Play, bearer: Fighter, scenario: Scenario | None) -> bool:
    """Herbs are used by a model that took part, and was still on the board at the end."""
    outing = _find_outing(play, bearer, scenario)
    is_missing = why_missing(bearer, scenario) if scenario else bearer.status != "ready"
    return not is_missing and not (outing and (outing.went_down or outing.fled))


def find_healer(play: Play, fighter: Fighter, outing: Outing) -> Fighter | None:
    """Who could use Herbs on a casualty. They are offered once, before the company's first roll."""
    scenario = scenario_behind(play.campaign, outing)
    comrades = living(play.campaign, company_of(play.campaign, fighter))
    bearers = [one for one in comrades if one.id != fighter.id and find_herbs(one)]
    if not bearers:
        return None
    outings = _list_company_outings(play, fighter, scenario)
    if any(each.herbs is not None or (each.rolls and not each.ate_waybread) for each in outings):
        return None
    return next((bearer for bearer in bearers if _can_tend(play, bearer, scenario)), None)


def count_herbs(play: Play, fighter: Fighter, outing: Outing) -> int:
    """What Herbs add to a casualty's roll. The card says so if they add anything."""
    return count_herbs_in(play, fighter, scenario_behind(play.campaign, outing))


def count_herbs_in(play: Play, fighter: Fighter, scenario: Scenario | None) -> int:
    """The same for a model that may not have gone down yet. With no `scenario`, it is off the books."""
    outings = _list_company_outings(play, fighter, scenario)
    bonus = max((each.herbs or 0 for each in outings), default=0)
    line = note(f"Herbs add {bonus} to the injury rolls of {company_of(play.campaign, fighter).name}.")
    if bonus and line not in play.steps:
        play.say(line)
    return bonus


def offer_herbs(healer: Fighter, outing: Outing, then: Call) -> list[Offer]:
    """The two answers about a healer's Herbs, each of which goes on to the roll."""
    answer = call("injury herbs", name=healer.id, scenario=outing.scenario)
    return [
        Offer(label=f"Use {healer.name}'s Herbs, and roll", call=answer.before(then), primary=True),
        Offer(label="Keep the Herbs, and roll", call=answer.given(keep=True).before(then)),
    ]


def offer_remedies_first(play: Play, fighter: Fighter, outing: Outing, *, waybread: bool | None) -> None:
    """Stop a roll of /injury to ask about whatever could be used before it."""
    if waybread is None and (bread := find_waybread(fighter)):
        raise Refusal(
            f"{fighter.name} has {bread.item.name}, which gives a Full Recovery with no roll.",
            Offer(label="Eat it", call=play.call.given(waybread=True, dice=None), primary=True),
            Offer(label="Keep it, and roll", call=play.call.given(waybread=False)),
        )
    if healer := find_healer(play, fighter, outing):
        raise Refusal(
            f"{healer.name} has Herbs, which add to all the company's injury rolls for this game.",
            *offer_herbs(healer, outing, play.call),
        )


def hold_for_remedies(play: Play, fighter: Fighter, outing: Outing) -> bool:
    """Put a casualty's remedies on the card of a report, and say whether its roll has to wait for them."""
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
    if healer := find_healer(play, fighter, outing):
        play.say(note(f"{fighter.name} went down, and its roll waits on {healer.name}'s Herbs."))
        play.offer(*offer_herbs(healer, outing, call("scenario addendum", scenario=outing.scenario)))
    return healer is not None


def eat_waybread(play: Play, fighter: Fighter, outing: Outing) -> tuple[Fighter, Outing, int]:
    """Use up a casualty's Waybread. The total returned is that of a Full Recovery on its chart."""
    bread = find_waybread(fighter)
    if bread is None:
        raise Refusal(f"{fighter.name} no longer has any Waybread. /injury rolls for it.")
    play.say(note(f"{fighter.name} eats its {bread.item.name}, and makes no roll."))
    recovery = patient_for(fighter, outing).chart.named("Full Recovery")
    assert recovery, "both injury charts have that row"
    fed = outing.but(ate_waybread=True)
    return take_item(fighter, bread.item).with_outing(outing, fed), fed, recovery.low


@action("injury herbs")
def use_herbs(play: Play, *, name: int, scenario: int | None = None, keep: bool = False) -> None:
    """With no `scenario`, it is one played off the books. `keep` records that the Herbs were declined."""
    healer = model_named(play, Fighter, name)
    require_roller(play, healer)
    require_alive(healer)
    played = None if scenario is None else any_scenario(play, scenario)
    herbs = find_herbs(healer)
    if any(each.herbs for each in _list_company_outings(play, healer, played)):
        raise Refusal("Herbs have already been used for that game.")
    if herbs is None:
        raise Refusal(f"{healer.name} no longer has any Herbs. /company show has the rolls that wait.")
    if not keep and not _can_tend(play, healer, played):
        raise Refusal(f"{healer.name} fell in that game, fled or missed it, and so can't use its Herbs.")
    gear, piece = herbs
    healer, outing = with_outing_in(play, healer, played)
    healer = healer.with_outing(outing, outing.but(herbs=0 if keep else piece.injury_bonus))
    play.put(healer if keep else take_item(healer, gear.item), quietly=True)
    play.result(f"{healer.name} {'keeps' if keep else 'uses'} its {piece.name}")
