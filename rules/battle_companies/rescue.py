"""Lost in Battle: whose rescue a game is, and how it ends."""

from collections.abc import Iterable

from rules.battle_companies.book import RESCUES, Result
from rules.battle_companies.fighter import Fighter
from rules.battle_companies.injury import full_recovery
from rules.battle_companies.scenario import Scenario, companies_in, fighters_in, outing_in
from rules.campaign import Campaign
from rules.choices import drop_choices
from rules.play import Play
from rules.report import fact, heading


def longest_lost(fighters: Iterable[Fighter]) -> Fighter | None:
    lost = (fighter for fighter in fighters if fighter.status == "lost")
    return min(lost, key=lambda hero: hero.lost_since, default=None)


def awaiting_rescue(campaign: Campaign, game: Scenario) -> Fighter | None:
    """Who a game must be played for. A Hero lost in this very game waits for the next."""
    earlier = (f for f in fighters_in(campaign, game) if not ((o := outing_in(f, game)) and o.injury))
    return longest_lost(earlier)


def objective(campaign: Campaign, game: Scenario) -> Fighter | None:
    """The Hero that a game is played for, unless an edit has since brought them home."""
    hero = campaign.get(Fighter, game.rescue)
    in_game = hero and any(company.id == hero.company for company in companies_in(campaign, game))
    return hero if hero and in_game and hero.status == "lost" else None


def as_rescue(play: Play, game: Scenario, hero: Fighter, title: str | None = None) -> Scenario:
    play.about(hero)
    return game.but(name=title or play.pick("Which rescue", RESCUES), rules="", rescue=hero.id)


def end_rescue(play: Play, hero: Fighter, result: Result) -> None:
    play.say(heading("The rescue"))
    if result == "win":
        play.say(fact(f"{hero.name} is rescued", "a Full Recovery."))
        full_recovery(play, play.put(hero.but(status="ready", lost_since=0)), named=True)
    elif result == "draw":
        play.say(fact(f"{hero.name} is rescued", "home again, to miss the next game."))
        play.put(hero.but(status="resting", lost_since=0))
    else:
        play.say(fact(f"{hero.name} is captured", "counts as Dead."))
        drop_choices(play, play.put(hero.slain()))
