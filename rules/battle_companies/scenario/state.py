"""A game between two companies: its record, which one a command means, and who takes the field."""

from collections import Counter
from datetime import datetime

from rules import records
from rules.battle_companies.book import Result
from rules.battle_companies.roster.company import (
    Company,
    company_named,
    company_of,
    living,
    members,
    which_company,
)
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.roster.rating import against_the_odds, worth
from rules.battle_companies.scenario.outing import Outing
from rules.campaign import Campaign
from rules.frozen import Frozen
from rules.play import Play
from rules.records import Ref
from rules.refusal import Refusal
from rules.report import note
from rules.rights import is_among

OUTSIDER = "an outside opponent"


class Side(Frozen):
    name: str
    company: int | None = None  # None for an opponent outside the bot
    rating: int | None = None  # a company's is fixed when the game starts
    result: Result | None = None


class Scenario(records.Scenario):
    """Its name is the scenario's title."""

    tag = "battle-companies.scenario"

    sides: tuple[Side, Side]
    rules: str = ""  # what a group's own table says of it
    rescue: int | None = None  # the lost Hero that it is played for
    started_by: int | None = None  # the log's number for the action that started it in passing
    finished_at: datetime | None = None
    finished_by: int | None = None

    @property
    def fixture(self) -> str:
        return f"{self.name}: {self.sides[0].name} v {self.sides[1].name}"

    def bonus(self, side: Side) -> int:
        first, second = self.sides
        return against_the_odds(side.rating, (second if side == first else first).rating)


def game_of(campaign: Campaign, company: Company) -> Scenario | None:
    return campaign.get(Scenario, company.scenario)


def companies_in(campaign: Campaign, game: Scenario) -> list[Company]:
    return [company for side in game.sides if (company := campaign.get(Company, side.company))]


def fighters_in(campaign: Campaign, game: Scenario) -> list[Fighter]:
    """Both companies' models in roster order, with those who have died in this game."""
    everyone = members(campaign, *companies_in(campaign, game))
    return [fighter for fighter in everyone if fighter.status != "dead" or outing_in(fighter, game)]


def outing_in(fighter: Fighter, game: Scenario) -> Outing | None:
    return fighter.outing if fighter.outing and fighter.outing.scenario == game.id else None


def why_missing(fighter: Fighter, game: Scenario) -> str:
    """Why a model isn't taking part, or nothing if it is."""
    outing = outing_in(fighter, game)
    if outing and (outing.injury or outing.unsettled):
        return ""
    if fighter.status != "ready":
        return {"resting": "resting", "lost": "lost in battle", "dead": "dead"}[fighter.status]
    if fighter.unsettled:
        return "an injury is still to be settled"
    return outing.absent if outing else ""


def on_the_field(campaign: Campaign, game: Scenario) -> list[Fighter]:
    return [fighter for fighter in fighters_in(campaign, game) if not why_missing(fighter, game)]


def rated(campaign: Campaign, game: Scenario) -> Scenario:
    """The game with the ratings of those who would take the field now."""
    field = on_the_field(campaign, game)
    return game.but(
        sides=[
            side.but(rating=sum(worth(f) for f in field if f.company == side.company))
            if side.company
            else side
            for side in game.sides
        ]
    )


def rerate(play: Play, before: Fighter | None, after: Fighter | None) -> None:
    """Carry a correction to a model's sheet into the ratings that its running game was started with."""
    if before and after and before.status == "ready" and after.status in ("dead", "lost"):
        return  # an injury that was entered by hand: it did take the field
    shifts: Counter[int] = Counter()
    for fighter, sign in ((before, -1), (after, 1)):
        game = game_of(play.campaign, company_of(play.campaign, fighter)) if fighter else None
        if fighter and game and game.status == "running" and not why_missing(fighter, game):
            shifts[fighter.company] += sign * worth(fighter)
    for key, shift in shifts.items():
        company = play.campaign.get(Company, key)
        if shift and company and (game := game_of(play.campaign, company)):
            sides = [
                s.but(rating=max((s.rating or 0) + shift, 0)) if s.company == key else s for s in game.sides
            ]
            play.put(game.but(sides=sides))
            play.say(note(f"{company.name}'s rating in {game.name} changes by {shift:+}."))


def under_way(play: Play, game: Scenario) -> Scenario:
    """A game that was only planned is started, since play has plainly begun."""
    if game.status == "planned":
        with play.incidentally():
            game = play.put(rated(play.campaign, game).but(status="running", started_by=play.number))
        play.aside(note(f"Nobody had started {game.name}, so it began without Old Battle Wound rolls."))
    play.about(game)
    return game


def players_of(campaign: Campaign, *companies: Company) -> set[int | None]:
    """Those who own the companies, and those who play a model in them."""
    return {company.player for company in companies} | {
        f.player for f in living(campaign, *companies) if f.player
    }


def require_in_game(play: Play, companies: list[Company], deed: str) -> None:
    if not is_among(play, players_of(play.campaign, *companies)):
        names = " or ".join(company.name for company in companies)
        raise Refusal(f"Only a player of {names}, or a Campaign Master, can {deed}.")


def open_game(play: Play, scenario: int) -> Scenario:
    """The game that a button was made for."""
    game = play.campaign.get(Scenario, scenario)
    if game is None or not game.is_open:
        raise Refusal("That game is over, or was replaced. /scenario show has the current one.")
    play.about(game)
    return game


def companies_at_war(play: Play) -> list[Company]:
    """The caller's companies that are in a game. For someone who has no company, all that are."""
    companies = play.campaign.all(Company)
    played = {fighter.company for fighter in play.campaign.all(Fighter) if fighter.player == play.actor.id}
    own = [company for company in companies if company.player == play.actor.id or company.id in played]
    return [company for company in own or companies if company.scenario]


def game_meant(play: Play, company: Ref | None, scenario: int | None = None) -> Scenario:
    """The game of a button, of the company named, or the only one of the caller's."""
    if scenario is not None:
        return open_game(play, scenario)
    if company is not None:
        named = company_named(play, company)
        if named.scenario is None:
            raise Refusal(f"{named.name} has no game planned. /scenario generate plans one.")
        return open_game(play, named.scenario)
    at_war = companies_at_war(play)
    games = {each.scenario for each in at_war if each.scenario}
    if not games:
        raise Refusal("You have no game planned. /scenario generate plans one; company names another's.")
    if len(games) > 1:
        raise which_company(play, "Whose game do you mean?", at_war)
    return open_game(play, games.pop())


def end(play: Play, game: Scenario) -> None:
    """Save a game that is no longer open, and free its companies."""
    play.put(game)
    for company in companies_in(play.campaign, game):
        play.put(company.but(scenario=None))


def open_games(play: Play) -> list[Scenario]:
    ids = dict.fromkeys(company.scenario for company in play.campaign.all(Company))
    return [game for key in ids if (game := play.campaign.get(Scenario, key))]
