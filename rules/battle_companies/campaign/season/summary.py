"""Where a season stands, in a line or two, for cards that are about something else."""

from collections.abc import Sequence

from rules.battle_companies.campaign.season.fixtures import list_owed
from rules.battle_companies.campaign.season.standings import Row, build_table, list_leaders
from rules.battle_companies.campaign.season.state import Season, describe_round, name_entrants
from rules.campaign import Campaign
from rules.names import counted, listed
from rules.report import Fact, fact

_MOST_NAMED = 6  # of the games that are owed


def describe_season(campaign: Campaign) -> list[Fact]:
    """The latest season's round, its leader and who owes a game; or its champion, once it is finished."""
    seasons = campaign.all(Season)
    if not seasons:
        return []
    season = seasons[-1]
    if not season.is_open:
        return [describe_past_season(campaign, season)]
    standing = f"{describe_round(campaign, season)}."
    if leaders := list_leaders(build_table(campaign, season)):
        standing += f" In the lead: {_name_with_points(leaders)}."
    names = name_entrants(campaign, season)
    owed = [" v ".join(names[key] for key in each.companies) for each in list_owed(campaign, season)]
    if len(owed) > _MOST_NAMED:
        owed[_MOST_NAMED:] = [f"{len(owed) - _MOST_NAMED} more"]
    if owed:
        return [fact(season.name, standing), fact("Still to play", " · ".join(owed))]
    return [fact(season.name, f"{standing} {describe_next_step(season)}")]


def describe_next_step(season: Season) -> str:
    """What there is to do when no game is owed."""
    if season.upcoming:
        return "No game is owed, so /season next opens the next round."
    return "No game is left, so /season finish names the champion."


def describe_past_season(campaign: Campaign, season: Season) -> Fact:
    champions = list_leaders(build_table(campaign, season))
    if not champions:
        return fact(season.name, "ended with no champion")
    verb = "won" if len(champions) == 1 else "shared"
    return fact(season.name, f"{verb} by {_name_with_points(champions)}")


def _name_with_points(rows: Sequence[Row]) -> str:
    return f"{listed([row.name for row in rows])}, on {counted(rows[0].count_points(), 'point')}"
