"""A season's table and its tie-breaks. The book has no league points, so these are our own."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations, groupby

from rules.battle_companies.book import Result
from rules.battle_companies.campaign.season.fixtures import Fixture, list_fixtures
from rules.battle_companies.campaign.season.state import Season, name_entrants
from rules.campaign import Campaign
from rules.names import listed
from rules.scenarios import in_order_of_play

POINTS: dict[Result, int] = {"win": 3, "draw": 1, "loss": 0}
SCORING = (
    "3 points for a win and 1 for a draw. Ties go by the games between those level if they have all met, "
    "then by wins, then to the lower average rating."
)


@dataclass(frozen=True)
class Row:
    company: int
    name: str
    has_left: bool
    fixtures: tuple[Fixture, ...]  # those that have a result
    place: int = 1  # Companies that nothing separates share one.
    ahead_on: tuple[str, ...] = ()  # the tie-breaks that put it above companies with as many points

    def count(self, result: Result) -> int:
        return sum(fixture.find_result(self.company) == result for fixture in self.fixtures)

    def count_points(self, against: Sequence["Row"] | None = None) -> int:
        rivals = None if against is None else {row.company for row in against}
        return sum(
            POINTS[fixture.find_result(self.company) or "loss"]
            for fixture in self.fixtures
            if rivals is None or fixture.find_opponent(self.company) in rivals
        )

    @property
    def ratings(self) -> list[int]:
        """Its rating in each game that it played, in the order of play."""
        played = in_order_of_play(each.scenario for each in self.fixtures if each.scenario and each.is_played)
        return [game.rating_of(side) or 0 for game in played if (side := game.side_of(self.company))]


def _score_meetings(row: Row, level: Sequence[Row]) -> int:
    """The points from games between those level. It separates nobody unless each has met all the others."""
    for one, other in combinations(level, 2):
        if all(other.company not in fixture.companies for fixture in one.fixtures):
            return 0
    return row.count_points(level)


def _score_rating(row: Row, level: Sequence[Row]) -> Fraction:
    """The lower the better. It separates nobody if one of those level has played no game."""
    if not all(each.ratings for each in level):
        return Fraction(0)
    return -Fraction(sum(row.ratings), len(row.ratings))


# Each scores a company among those that are level so far, and the higher score goes first.
_Score = Callable[[Row, Sequence[Row]], int | Fraction]
_ORDER: tuple[tuple[str, _Score], ...] = (
    ("", lambda row, level: not row.has_left),
    ("", lambda row, level: row.count_points()),
    ("the games between them", _score_meetings),
    ("wins", lambda row, level: row.count("win")),
    ("the lower average rating", _score_rating),
)


def build_table(campaign: Campaign, season: Season) -> list[Row]:
    """The leader first. A company that has left comes last, or not at all if it has no result."""
    settled = [fixture for fixture in list_fixtures(campaign, season) if not fixture.is_owed]
    names = name_entrants(campaign, season)
    rows = []
    for entrant in season.entrants:
        own = tuple(fixture for fixture in settled if entrant.company in fixture.companies)
        if own or not entrant.has_left:
            rows.append(Row(entrant.company, names[entrant.company], entrant.has_left, own))
    return _rank(rows, 1, _ORDER)


def _rank(level: list[Row], place: int, order: Sequence[tuple[str, _Score]]) -> list[Row]:
    if len(level) == 1 or not order:
        return [replace(row, place=place) for row in level]
    (reason, score), *rest = order
    scores = {row.company: score(row, level) for row in level}
    best_first = sorted(level, key=lambda row: -scores[row.company])
    ranked: list[Row] = []
    for score_of_group, rows in groupby(best_first, lambda row: scores[row.company]):
        group = list(rows)
        if reason and score_of_group > min(scores.values()):
            group = [replace(row, ahead_on=(*row.ahead_on, reason)) for row in group]
        ranked += _rank(group, place + len(ranked), rest)
    return ranked


def list_leaders(table: Sequence[Row]) -> list[Row]:
    """Those in first place. Nobody leads without a point."""
    return [row for row in table if row.place == 1 and not row.has_left and row.count_points()]


def name_champions(season: Season, champions: Sequence[Row]) -> str:
    if not champions:
        return f"{season.name} ends with no champion"
    verb = "shared" if len(champions) > 1 else "won"
    return f"{season.name} is {verb} by {listed([row.name for row in champions])}"
