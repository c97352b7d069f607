"""What a company's rules, Equipment and hirelings do between games."""

from collections.abc import Iterable

from rules.actions import action
from rules.battle_companies.data.armoury import Equipment, Wanderer
from rules.battle_companies.progression.abilities import list_active_rules
from rules.battle_companies.roster.company import Company, company_of, living, require_owner
from rules.battle_companies.roster.company.army import army_of_model
from rules.battle_companies.roster.model import Fighter, require_alive
from rules.battle_companies.roster.wargear.gear import Gear, find_piece
from rules.battle_companies.scenario.state import running_scenario_of
from rules.campaign import Campaign
from rules.controls import Offer, call
from rules.lookup import model_named
from rules.play import Play
from rules.refusal import Refusal


def gains_experience(campaign: Campaign, fighter: Fighter) -> bool:
    """Wanderers, Creatures and a few monsters never gain XP."""
    if not fighter.book_profile:
        return True
    army = army_of_model(campaign, fighter)
    is_barred = army is not None and fighter.book_profile in army.no_experience
    return not (is_barred or fighter.is_wanderer or fighter.is_creature)


def list_active_equipment(fighter: Fighter) -> list[tuple[Gear, Equipment]]:
    """The Equipment whose effects the bot applies. What was typed in by hand is left to its player."""
    gear = fighter.list_gear() if fighter.has_rated_gear and not fighter.is_creature else []
    return [(one, one.piece) for one in gear if one.counts and isinstance(one.piece, Equipment)]


def find_waybread(fighter: Fighter) -> Gear | None:
    """A model that has died since may have eaten it in an earlier game."""
    held = list_active_equipment(fighter.as_if_alive())
    return next((gear for gear, piece in held if piece.full_recovery), None)


def count_waybread(fighter: Fighter) -> int:
    return sum(piece.full_recovery for _, piece in list_active_equipment(fighter.as_if_alive()))


def find_herbs(fighter: Fighter) -> tuple[Gear, Equipment] | None:
    return next((held for held in list_active_equipment(fighter) if held[1].injury_bonus), None)


def find_reinforcement_bonus(campaign: Campaign, company: Company) -> tuple[int, str]:
    """What a Rallying Horn adds to a reinforcement roll, with its name. Several don't add up."""
    pieces = [piece for fighter in living(campaign, company) for _, piece in list_active_equipment(fighter)]
    return max(((piece.reinforcement_bonus, piece.name) for piece in pieces), default=(0, ""))


def list_influence_bonuses(campaign: Campaign, participants: Iterable[Fighter]) -> list[tuple[int, str]]:
    """The Influence that rules such as Battle Veteran earn for these Heroes' game, with each rule's name."""
    return [
        (rule.influence_after_game, rule.name)
        for hero in participants
        for rule in list_active_rules(campaign, hero)
        if rule.influence_after_game
    ]


def list_starting_items(fighter: Fighter) -> list[str]:
    """The names of the items that a model may use up as its game starts."""
    pieces = (find_piece(item.name, fighter.own_gear) for item in fighter.items)
    if not any(isinstance(piece, Equipment) for piece in pieces):
        return []  # A tracker asks this of every model at every press, and most carry no Equipment.
    held = list_active_equipment(fighter)
    return list(dict.fromkeys(gear.item.name for gear, piece in held if piece.used_up == "game-start"))


def offer_starting_items(play: Play, fighters: Iterable[Fighter]) -> None:
    for fighter in fighters:
        for item in list_starting_items(fighter):
            use = call("item use", name=fighter.id, item=item, used_up=True)
            play.offer(Offer(label=f"{fighter.name} uses {item}", call=use))


def find_wage(fighter: Fighter) -> int:
    return fighter.printed.upkeep if isinstance(fighter.printed, Wanderer) else 0


@action("company dismiss")
def dismiss(play: Play, *, name: int, scenario: int | None = None, played: int | None = None) -> None:
    """Take back the pay of the scenario just finished. An older button has the company's count of games."""
    wanderer = model_named(play, Fighter, name)
    company = company_of(play.campaign, wanderer)
    require_owner(play, company)
    require_alive(wanderer)
    is_latest = company.last_game == scenario if scenario else company.played == played
    if not is_latest or running_scenario_of(play.campaign, company.id):
        raise Refusal(
            f"{wanderer.name} has earned that pay by now. /roster remove takes a model off the roster."
        )
    if wanderer.unsettled:  # Its roll may yet give Influence, or a rival its bounty.
        roll = Offer(label=f"Roll for {wanderer.name}", call=call("injury waiting", name=wanderer.id))
        raise Refusal(f"{wanderer.name}'s injury is settled before its pay. Let it go after that.", roll)
    play.put(company.but(influence=company.influence + find_wage(wanderer)))
    play.remove(wanderer)
    play.result(f"{wanderer.name} leaves {company.name}")


def list_creatures(campaign: Campaign, master: Fighter) -> list[Fighter]:
    return [one for one in campaign.all(Fighter) if one.master == master.id and one.status != "dead"]
