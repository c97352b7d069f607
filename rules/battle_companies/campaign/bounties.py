"""The optional rule of bounties: Influence that is staked on a Hero's death."""

from collections import Counter
from collections.abc import Iterable

from rules.actions import action, suggests
from rules.battle_companies.book import BOUNTIES
from rules.battle_companies.roster.company import Company, require_own_company
from rules.battle_companies.roster.company.influence import charge_influence
from rules.battle_companies.roster.model import Fighter, require_alive
from rules.battle_companies.scenario.state import Scenario
from rules.campaign import Campaign
from rules.controls import Offer, call
from rules.lookup import model_named
from rules.play import Options, Play
from rules.records import Record, Ref
from rules.refusal import Refusal
from rules.report import Fact, fact


class Bounty(Record):
    """One stake on a Hero. It outlives its payment, since the death may yet be moved or overruled."""

    tag = "battle-companies.bounty"

    hero: int
    amount: int
    paid_to: int | None = None  # a company


@action("company bounty")
def place_bounty(play: Play, *, name: Ref, amount: int, company: Ref | None = None) -> None:
    if play.house_rule(BOUNTIES) == BOUNTIES.default:
        raise Refusal(
            "Bounties are a house rule, which is off. A Campaign Master can turn it on.",
            Offer(label="Turn it on", call=call("campaign settings", bounties="on").before(play.call)),
        )
    hero, own = model_named(play, Fighter, name), require_own_company(play, company)
    require_alive(hero)
    if not hero.is_hero or hero.company == own.id:
        raise Refusal(f"A bounty is for a Hero of another company, and {hero.name} isn't one.")
    if amount < 1:
        raise Refusal("A bounty is 1 Influence or more.")
    play.put(charge_influence(own, amount))
    play.put(Bounty(id=play.new_id(), hero=hero.id, amount=amount))
    play.cite(BOUNTIES)
    play.summon(hero.player)
    play.result(f"The bounty on {hero.name} is {_total_bounties(play.campaign)[hero.id]} Influence", "bad")


def _total_bounties(campaign: Campaign) -> Counter[int]:
    totals: Counter[int] = Counter()
    for bounty in campaign.all(Bounty):
        totals[bounty.hero] += bounty.amount
    return totals


def describe_bounties(campaign: Campaign, fighters: Iterable[Fighter]) -> list[Fact]:
    """A line for those of these models that have a price on their heads, if any has."""
    totals = _total_bounties(campaign)
    wanted = [
        f"{totals[f.id]} Influence on {f.name}" for f in fighters if totals[f.id] and f.status != "dead"
    ]
    return [fact("Bounties", ", ".join(wanted))] if wanted else []


def settle_bounties(play: Play, hero: Fighter) -> None:
    """Put a Hero's bounties with the company that killed it, and take them from one that no longer did."""
    bounties = [bounty for bounty in play.campaign.all(Bounty) if bounty.hero == hero.id]
    if not bounties:
        return
    killer = _find_killer(play.campaign, play.campaign.get(Fighter, hero.id) or hero)
    shifts: Counter[int | None] = Counter()
    for bounty in bounties:
        if bounty.paid_to != killer:
            shifts[bounty.paid_to] -= bounty.amount
            shifts[killer] += bounty.amount
            play.put(bounty.but(paid_to=killer))
    for key, shift in shifts.items():
        if company := play.campaign.get(Company, key):
            play.put(company.but(influence=max(company.influence + shift, 0)), quietly=True)
            verb = "collected by" if shift > 0 else "taken back from"
            play.say(fact(f"Bounty on {hero.name}", f"{abs(shift)} Influence is {verb} {company.name}."))


def _find_killer(campaign: Campaign, hero: Fighter) -> int | None:
    """The opponent in the scenario whose injury killed a Hero, or in which its rescue failed."""
    if hero.status != "dead":
        return None
    if fatal := next((outing for outing in hero.outings if outing.fatal), None):
        scenario = campaign.get(Scenario, fatal.scenario)
    else:
        rescues = [each for each in campaign.all(Scenario) if each.rescue == hero.id and each.was_played]
        scenario = rescues[-1] if rescues and _was_lost_by(rescues[-1], hero.company) else None
    rivals = [side for side in scenario.sides if side.company != hero.company] if scenario else []
    return (rivals[0].company or rivals[0].former_company) if len(rivals) == 1 else None


def _was_lost_by(scenario: Scenario, company: int) -> bool:
    return any(side.company == company and side.result == "loss" for side in scenario.sides)


@suggests("rival hero")
def rival_heroes(play: Play, options: Options) -> list[str]:
    heroes = [each for each in play.campaign.all(Fighter) if each.is_hero and each.status != "dead"]
    return [hero.name for hero in sorted(heroes, key=lambda hero: hero.player == play.actor.id)]
