"""A game between two companies: its record, which one a command means, and who takes the field."""

from collections import Counter
from datetime import datetime

from rules import records
from rules.battle_companies.book import Result
from rules.battle_companies.roster.company import (
    Company,
    ask_which_company,
    company_named,
    company_of,
    living,
    members,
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

    @property
    def headline(self) -> str:
        """Who beat whom, once it is finished."""
        first, second = self.sides
        if first.result == "draw":
            return f"{self.name}: {first.name} drew with {second.name}"
        winner, loser = (first, second) if first.result == "win" else (second, first)
        return f"{self.name}: {winner.name} beat {loser.name}"

    def bonus(self, side: Side) -> int:
        first, second = self.sides
        return against_the_odds(side.rating, (second if side == first else first).rating)


def scenario_of(campaign: Campaign, company: Company) -> Scenario | None:
    return campaign.get(Scenario, company.scenario)


def companies_in(campaign: Campaign, scenario: Scenario) -> list[Company]:
    return [company for side in scenario.sides if (company := campaign.get(Company, side.company))]


def fighters_in(campaign: Campaign, scenario: Scenario) -> list[Fighter]:
    """Both companies' models in roster order, with those who have died in this game."""
    everyone = members(campaign, *companies_in(campaign, scenario))
    return [fighter for fighter in everyone if fighter.status != "dead" or outing_in(fighter, scenario)]


def outing_in(fighter: Fighter, scenario: Scenario) -> Outing | None:
    return fighter.outing if fighter.outing and fighter.outing.scenario == scenario.id else None


def why_missing(fighter: Fighter, scenario: Scenario) -> str:
    """Why a model isn't taking part, or nothing if it is."""
    outing = outing_in(fighter, scenario)
    if outing and (outing.injury or outing.unsettled):
        return ""
    if fighter.status != "ready":
        return {"resting": "resting", "lost": "lost in battle", "dead": "dead"}[fighter.status]
    if fighter.unsettled:
        return "an injury is still to be settled"
    return outing.absent if outing else ""


def on_the_field(campaign: Campaign, scenario: Scenario) -> list[Fighter]:
    return [fighter for fighter in fighters_in(campaign, scenario) if not why_missing(fighter, scenario)]


def rate_sides(campaign: Campaign, scenario: Scenario) -> Scenario:
    """The game with the ratings of those who would take the field now."""
    field = on_the_field(campaign, scenario)
    return scenario.but(
        sides=[
            side.but(rating=sum(worth(f) for f in field if f.company == side.company))
            if side.company
            else side
            for side in scenario.sides
        ]
    )


def rerate(play: Play, before: Fighter | None, after: Fighter | None) -> None:
    """Carry a correction to a model's sheet into the ratings that its running game was started with."""
    if before and after and before.status == "ready" and after.status in ("dead", "lost"):
        return  # an injury that was entered by hand: it did take the field
    shifts: Counter[int] = Counter()
    for fighter, sign in ((before, -1), (after, 1)):
        scenario = scenario_of(play.campaign, company_of(play.campaign, fighter)) if fighter else None
        if fighter and scenario and scenario.status == "running" and not why_missing(fighter, scenario):
            shifts[fighter.company] += sign * worth(fighter)
    for key, shift in shifts.items():
        company = play.campaign.get(Company, key)
        if shift and company and (scenario := scenario_of(play.campaign, company)):
            sides = [
                s.but(rating=max((s.rating or 0) + shift, 0)) if s.company == key else s
                for s in scenario.sides
            ]
            play.put(scenario.but(sides=sides))
            play.say(note(f"{company.name}'s rating in {scenario.name} changes by {shift:+}."))


def start_if_planned(play: Play, scenario: Scenario) -> Scenario:
    """A game that was only planned is started, since play has plainly begun."""
    if scenario.status == "planned":
        with play.incidentally():
            scenario = play.put(
                rate_sides(play.campaign, scenario).but(status="running", started_by=play.number)
            )
        play.aside(note(f"Nobody had started {scenario.name}, so it began without Old Battle Wound rolls."))
    play.about(scenario)
    return scenario


def players_of(campaign: Campaign, *companies: Company) -> set[int | None]:
    """Those who own the companies, and those who play a model in them."""
    return {company.player for company in companies} | {
        f.player for f in living(campaign, *companies) if f.player
    }


def require_participant(play: Play, companies: list[Company], deed: str) -> None:
    if not is_among(play, players_of(play.campaign, *companies)):
        names = " or ".join(company.name for company in companies)
        raise Refusal(f"Only a player of {names}, or a Campaign Master, can {deed}.")


def scenario_of_card(play: Play, scenario: int) -> Scenario:
    """The game that a button was made for."""
    current = play.campaign.get(Scenario, scenario)
    if current is None or not current.is_open:
        raise Refusal("That game is over, or was replaced. /scenario show has the current one.")
    play.about(current)
    return current


def callers_playing_companies(play: Play) -> list[Company]:
    """The caller's companies that are in a game. For someone who has no company, all that are."""
    companies = play.campaign.all(Company)
    played = {fighter.company for fighter in play.campaign.all(Fighter) if fighter.player == play.actor.id}
    own = [company for company in companies if company.player == play.actor.id or company.id in played]
    return [company for company in own or companies if company.scenario]


def require_open_scenario(play: Play, company: Ref | None, scenario: int | None = None) -> Scenario:
    """The game of a button, of the company named, or the only one of the caller's."""
    if scenario is not None:
        return scenario_of_card(play, scenario)
    if company is not None:
        named = company_named(play, company)
        if named.scenario is None:
            raise Refusal(f"{named.name} has no game planned. /scenario generate plans one.")
        return scenario_of_card(play, named.scenario)
    playing = callers_playing_companies(play)
    scenarios = {each.scenario for each in playing if each.scenario}
    if not scenarios:
        raise Refusal("You have no game planned. /scenario generate plans one; company names another's.")
    if len(scenarios) > 1:
        raise ask_which_company(play, "Whose game do you mean?", playing)
    return scenario_of_card(play, scenarios.pop())


def end_scenario(play: Play, scenario: Scenario) -> None:
    """Save a game that is no longer open, and free its companies."""
    play.put(scenario)
    for company in companies_in(play.campaign, scenario):
        play.put(company.but(scenario=None))


def open_scenarios(play: Play) -> list[Scenario]:
    ids = dict.fromkeys(company.scenario for company in play.campaign.all(Company))
    return [scenario for key in ids if (scenario := play.campaign.get(Scenario, key))]


def rewrite_sides(play: Play, own: Company, **changes: str | None) -> None:
    """Change a company's side in every scenario that it has been in, as when it is renamed."""
    for scenario in play.campaign.all(Scenario):
        if any(side.company == own.id for side in scenario.sides):
            play.put(
                scenario.but(sides=[s.but(**changes) if s.company == own.id else s for s in scenario.sides])
            )
