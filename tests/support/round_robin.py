"""Ways to read and play a season, whichever way its draw fell."""

from rules.battle_companies.campaign.season.fixtures import list_fixtures
from rules.battle_companies.campaign.season.standings import build_table
from rules.battle_companies.campaign.season.state import Season, name_entrants
from tests.support.companies import ROSTERS, begin, finish


def latest_season(league):
    return league.campaign.all(Season)[-1]


def owed_pairs(league):
    """The names of each pair who have a fixture to play."""
    season = latest_season(league)
    names = name_entrants(league.campaign, season)
    fixtures = list_fixtures(league.campaign, season)
    return [tuple(names[key] for key in fixture.companies) for fixture in fixtures if fixture.is_owed]


def points(league):
    """Each company's points, in the table's order."""
    return {row.name: row.count_points() for row in build_table(league.campaign, latest_season(league))}


def player_of(name):
    return ROSTERS[name][0]


def play_fixture(league, home, away, result="win", **report):
    begin(league, home, away)
    return finish(league, result, home, **report)


def play_season(league, *wins):
    """Play every round. Each of `wins` is a winner and a loser, and all other games are drawn."""
    while True:
        for pair in owed_pairs(league):
            decided = next((win for win in wins if set(win) == set(pair)), None)
            play_fixture(league, *(decided or pair), "win" if decided else "draw")
        if not latest_season(league).upcoming:
            return
        league.do("season next")
