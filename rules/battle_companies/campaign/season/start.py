"""/season start: the draw, and the first round."""

from itertools import count
from math import ceil

from rules.actions import action
from rules.battle_companies.campaign.season.draw import count_rounds, draw_rounds
from rules.battle_companies.campaign.season.next_round import open_round
from rules.battle_companies.campaign.season.show import offer_show
from rules.battle_companies.campaign.season.standings import SCORING
from rules.battle_companies.campaign.season.state import (
    MAX_ENTRANTS,
    MAX_ROUNDS,
    Entrant,
    Season,
    find_open_season,
)
from rules.battle_companies.roster.company import Company
from rules.battle_companies.scenario.state import players_of
from rules.campaign import Campaign
from rules.controls import Offer, call
from rules.names import clean_name, counted, slug
from rules.play import Play
from rules.refusal import Refusal
from rules.report import note
from rules.rights import is_among


@action("season start")
def start(play: Play, *, name: str | None = None, rounds: int | None = None) -> None:
    companies = play.campaign.all(Company)
    if current := find_open_season(play.campaign):
        finish = call("season finish", season=current.id)
        raise Refusal(
            f"{current.name} is still being played.", offer_show(), Offer(label="Finish it", call=finish)
        )
    if len(companies) < 2:
        raise Refusal("A season needs two companies or more. /company add founds one.")
    if len(companies) > MAX_ENTRANTS:
        raise Refusal(f"A season holds at most {MAX_ENTRANTS} companies, and there are {len(companies)}.")
    if rounds is not None and not 1 <= rounds <= MAX_ROUNDS:
        raise Refusal(f"A season has 1 to {MAX_ROUNDS} rounds. Leave rounds out for everyone to meet once.")
    if not is_among(play, players_of(play.campaign, *companies)):
        raise Refusal("Only a company's player, or a Campaign Master, can start a season.")
    full_length = count_rounds(len(companies))
    meetings = ceil(rounds / full_length) if rounds else 1
    shuffled = _shuffle(play, companies)
    season = Season(
        id=play.new_id(),
        name=_choose_name(play.campaign, name),
        entrants=tuple(Entrant(company=company.id, name=company.name) for company in shuffled),
        meetings=meetings,
        most_rounds=rounds,
        upcoming=draw_rounds([company.id for company in shuffled], meetings)[:rounds],
    )
    play.about(*companies)
    open_round(play, season)
    play.aside(note(f"{_describe_length(len(companies), len(season.upcoming))} {SCORING}"))


def _shuffle(play: Play, companies: list[Company]) -> list[Company]:
    hat = list(companies)
    return [hat.pop(play.pick_quietly(range(len(hat)))) for _ in companies]


def _choose_name(campaign: Campaign, typed: str | None) -> str:
    taken = {slug(season.name) for season in campaign.all(Season)}
    if typed is None:
        numbered = (f"Season {number}" for number in count(len(taken) + 1))
        return next(name for name in numbered if slug(name) not in taken)
    name = clean_name(typed, "A season's name")
    if slug(name) in taken:
        raise Refusal(f"There has already been a season called {name}. Pick another name.")
    return name


def _describe_length(companies: int, rounds: int) -> str:
    meetings, extra_rounds = divmod(rounds, count_rounds(companies))
    often = {1: "once", 2: "twice"}.get(meetings, f"{meetings} times")
    if not meetings:
        return f"Not every pair meets in {counted(rounds, 'round')}."
    if extra_rounds:
        return f"Every pair meets {often}, and some meet once more."
    return f"Every pair meets {often}."
