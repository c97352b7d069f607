"""/season show, and the cards of a round and of a finished season."""

from collections.abc import Mapping, Sequence

from rules.actions import action, suggests
from rules.battle_companies.campaign.season.fixtures import Fixture, list_fixtures, list_owed
from rules.battle_companies.campaign.season.honours import list_honours
from rules.battle_companies.campaign.season.standings import (
    SCORING,
    Row,
    build_table,
    list_leaders,
    name_champions,
)
from rules.battle_companies.campaign.season.state import (
    Season,
    describe_round,
    list_newcomers,
    list_players,
    list_rounds,
    load_companies,
    name_entrants,
    require_open_season,
)
from rules.battle_companies.campaign.season.summary import describe_next_step
from rules.battle_companies.campaign.unsettled import list_unsettled
from rules.battle_companies.roster.company import living
from rules.battle_companies.roster.rating import rating
from rules.battle_companies.scenario.fold import longest_lost
from rules.campaign import Campaign
from rules.controls import Menu, Offer, Pick, call
from rules.names import choose, counted, listed
from rules.pictures import Standing, Standings
from rules.play import Options, Play
from rules.report import Fact, fact, heading, note

_MOST_BUTTONS = 10  # of fixtures. More go in a menu


@action("season show", read_only=True)
def show(play: Play, *, name: str | None = None) -> None:
    seasons = {season.name: season for season in play.campaign.all(Season)}
    if not seasons:
        require_open_season(play)
    season = choose(name, seasons, "season") if name else list(seasons.values())[-1]
    if not season.is_open:
        show_outcome(play, season)
        return
    show_round(play, season)
    owed = list_owed(play.campaign, season)
    _say_who_owes(play, season, owed)
    if newcomers := listed([company.name for company in list_newcomers(play.campaign, season)]):
        if season.upcoming:
            play.say(fact("Joining with the next round", newcomers))
        else:
            play.say(fact("Not in this season", f"{newcomers}. /season join brings a company in."))
    _show_table(play, season, build_table(play.campaign, season))
    companies = load_companies(play.campaign, *season.companies)
    if owed or any(list_unsettled(play.campaign, each) for each in companies):
        play.offer(offer_reminder(season))
    play.offer(offer_next_step(play.campaign, season))


def _say_who_owes(play: Play, season: Season, owed: Sequence[Fixture]) -> None:
    if not owed:
        play.say(note(describe_next_step(season)))
        return
    owing = dict.fromkeys(company for fixture in owed for company in fixture.companies)
    unowned = [company.name for company in load_companies(play.campaign, *owing) if not company.player]
    play.say(fact("Still to play", ", ".join(unowned), players=tuple(list_players(play.campaign, *owing))))


@suggests("season")
def season_names(play: Play, options: Options) -> list[str]:
    return [season.name for season in reversed(play.campaign.all(Season))]


def offer_show() -> Offer:
    return Offer(label="Show the season", call=call("season show"), primary=True, repeatable=True)


def offer_reminder(season: Season) -> Offer:
    return Offer(label="Remind players", call=call("season remind", season=season.id), repeatable=True)


def offer_next_step(campaign: Campaign, season: Season) -> Offer:
    if not season.upcoming:
        return Offer(label="Finish the season", call=call("season finish", season=season.id), repeatable=True)
    opened = list_rounds(campaign, season)[-1]
    return Offer(
        label=f"Open round {opened.number + 1}", call=call("season next", after=opened.id), repeatable=True
    )


def show_round(play: Play, season: Season) -> None:
    """The present round's fixtures and those that were postponed into it, with their results or buttons."""
    campaign, names = play.campaign, name_entrants(play.campaign, season)
    current = list_rounds(campaign, season)[-1]
    fixtures = list_fixtures(campaign, season)
    play.say(*(describe_fixture(campaign, each, names) for each in fixtures if each.round.id == current.id))
    drawn = {company for pairing in current.pairings for company in pairing.companies}
    if byes := [names[company] for company in season.companies if company not in drawn]:
        play.say(fact("Bye", listed(byes)))
    newest_first = sorted(fixtures, key=lambda each: -each.round.number)
    for fixture in newest_first:
        if fixture.round.id != current.id and (fixture.is_owed or fixture.was_settled_in(current)):
            line = describe_fixture(campaign, fixture, names)
            play.say(fact(f"From round {fixture.round.number}", line.text))
    offer_fixtures(play, season, [fixture for fixture in newest_first if fixture.is_owed])
    play.result(f"{season.name}: {describe_round(campaign, season)}")


def describe_fixture(campaign: Campaign, fixture: Fixture, names: Mapping[int, str]) -> Fact:
    home, away = (names[company] for company in fixture.companies)
    if len(fixture.forfeited_by) > 1:
        return note(f"{home} and {away} both forfeited")
    if not fixture.is_owed:
        result = fixture.find_result(fixture.companies[0])
        winner, loser = (away, home) if result == "loss" else (home, away)
        verb = "drew with" if result == "draw" else "beat"
        return note(f"{winner} {verb} {loser}" + (" by forfeit" if fixture.forfeited_by else ""))
    parts = [f"{home} v {away}"]
    if fixture.scenario:
        parts.append(f"{fixture.scenario.name}, {fixture.scenario.status}")
    elif hero := longest_lost(living(campaign, *load_companies(campaign, *fixture.companies))):
        parts.append(f"the rescue of {hero.name}")
    return note(" · ".join(parts))


def offer_fixtures(play: Play, season: Season, owed: Sequence[Fixture]) -> None:
    """A button that plans each game. A pair who owe several have one, since they fill the oldest first."""
    names = name_entrants(play.campaign, season)
    pairs = {frozenset(fixture.companies): fixture.companies for fixture in owed}.values()
    labels = {f"{home}-{away}": f"{names[home]} v {names[away]}" for home, away in pairs}
    plan = call("season play", season=season.id)
    if len(labels) > _MOST_BUTTONS:
        picks = tuple(Pick(label=label, value=pair) for pair, label in labels.items())
        play.offer(Menu(label="Plan a game", call=plan, option="pair", picks=picks, repeatable=True))
        return
    for pair, label in labels.items():
        play.offer(Offer(label=label, call=plan.given(pair=pair), primary=True, repeatable=True))


def show_outcome(play: Play, season: Season) -> None:
    """A finished season's champion, honours and table."""
    table = build_table(play.campaign, season)
    champions = list_leaders(table)
    names = listed([row.name for row in champions])
    if not champions:
        play.say(note("No company that stayed to the end has a point."))
    elif len(champions) > 1:
        play.say(fact("Champions", f"{names}, whom no tie-break separates"))
    else:
        champion, margin = champions[0], ""
        if champion.ahead_on:
            level = [
                row.name
                for row in table[1:]
                if row.count_points() == champion.count_points() and not row.has_left
            ]
            joint = ", and" if len(level) > 1 else " and"
            margin = f", level with {listed(level)}{joint} ahead on {listed(champion.ahead_on, 'and then')}"
        play.say(fact("Champion", f"{names}, on {counted(champion.count_points(), 'point')}{margin}"))
    play.result(name_champions(season, champions), "good" if champions else "plain")
    play.say(*list_honours(play.campaign, season))
    _show_table(play, season, table)
    play.say(note(SCORING))
    names_by_id = name_entrants(play.campaign, season)
    for fixture in list_fixtures(play.campaign, season):
        if fixture.is_owed and fixture.scenario:
            line = describe_fixture(play.campaign, fixture, names_by_id)
            play.aside(fact("Counts once it is finished", line.text))


def describe_row(row: Row) -> Fact:
    record = f"W{row.count('win')} D{row.count('draw')} L{row.count('loss')}"
    name = f"{row.name} (left)" if row.has_left else row.name
    return fact(f"{row.place}) {name}", f"{counted(row.count_points(), 'pt')} · {record}")


def _show_table(play: Play, season: Season, table: Sequence[Row]) -> None:
    play.say(heading("Table"))
    play.say(*map(describe_row, table))
    chart_table(play, season, table)


def chart_table(play: Play, season: Season, table: Sequence[Row]) -> None:
    places = tuple(_chart(play.campaign, season, row) for row in table)
    if any(place.ratings for place in places):
        play.illustrate(Standings(name=season.name, places=places))


def _chart(campaign: Campaign, season: Season, row: Row) -> Standing:
    """A company's line ends at its rating now or, once it is out of the season, in its last game."""
    latest = None
    if (season.is_open and not row.has_left) or not row.ratings:
        latest = rating(living(campaign, *load_companies(campaign, row.company)))
    return Standing(
        name=row.name,
        won=row.count("win"),
        drawn=row.count("draw"),
        lost=row.count("loss"),
        rating=latest,
        ratings=tuple(row.ratings),
        points=row.count_points(),
    )
