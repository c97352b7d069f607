"""Lost in Battle: whose rescue a scenario is, and how it ends."""

from collections.abc import Iterable

from rules.actions import action
from rules.battle_companies.book import RESCUES, Result
from rules.battle_companies.campaign.bounties import settle_bounties
from rules.battle_companies.campaign.season.fixtures import saves_rescue
from rules.battle_companies.injury.consequences import heal_after_rescue
from rules.battle_companies.roster.company import company_of
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.roster.succession import fill_command
from rules.battle_companies.scenario.state import Scenario, companies_in, fighters_in, outing_in
from rules.campaign import Campaign
from rules.choices import drop_choices
from rules.lookup import model_named
from rules.play import Play
from rules.refusal import Refusal
from rules.report import fact
from rules.rights import require_roller


def longest_lost(fighters: Iterable[Fighter]) -> Fighter | None:
    lost = (fighter for fighter in fighters if fighter.status == "lost")
    return min(lost, key=lambda hero: hero.lost_since, default=None)


def awaiting_rescue(campaign: Campaign, scenario: Scenario) -> Fighter | None:
    """The Hero whom a scenario must be played for. One lost in that very scenario waits for the next."""
    earlier = (f for f in fighters_in(campaign, scenario) if not ((o := outing_in(f, scenario)) and o.injury))
    lost = (hero for hero in earlier if hero.status == "lost")
    return longest_lost(hero for hero in lost if not saves_rescue(campaign, scenario, hero.company))


def rescue_objective(campaign: Campaign, scenario: Scenario) -> Fighter | None:
    """The Hero that a scenario is played for, unless an edit has since brought them home."""
    hero = campaign.get(Fighter, scenario.rescue)
    in_game = hero and any(company.id == hero.company for company in companies_in(campaign, scenario))
    return hero if hero and in_game and hero.status == "lost" else None


def make_rescue(play: Play, scenario: Scenario, hero: Fighter, title: str | None = None) -> Scenario:
    play.about(hero)
    return scenario.but(name=title or play.pick("Which rescue", RESCUES), rules="", rescue=hero.id)


def end_rescue(play: Play, hero: Fighter, result: Result) -> None:
    if result == "win":
        play.say(fact(f"{hero.name} is rescued", "a Full Recovery."))
        heal_after_rescue(play, play.put(hero.but(status="ready", lost_since=0)))
    elif result == "draw":
        play.say(fact(f"{hero.name} is rescued", "home again, to miss the next game."))
        play.put(hero.but(status="resting", lost_since=0))
    else:
        play.say(fact(f"{hero.name} is captured", "counts as Dead."))
        drop_choices(play, play.put(hero.slain()))
        settle_bounties(play, hero)


@action("rescue played")
def rescue_played(play: Play, *, name: int, result: Result) -> None:
    """For a group that doesn't track its games, so has no finish to end the rescue."""
    hero = model_named(play, Fighter, name)
    require_roller(play, hero)
    if hero.status != "lost":
        raise Refusal(f"{hero.name} is no longer lost. /roster show has the model as it stands.")
    end_rescue(play, hero, result)
    if result == "loss":
        fill_command(play, company_of(play.campaign, hero))
    play.result(f"{hero.name}'s rescue was a {result}", "grave" if result == "loss" else "good")
