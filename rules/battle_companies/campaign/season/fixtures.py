"""Which scenario counts for which fixture.

It is worked out afresh each time, so a scenario that is finished late, called off or undone is always right
in the season. A pair's scenarios fill their fixtures in order, and any others are friendlies.
"""

from dataclasses import dataclass

from rules.battle_companies.book import Result
from rules.battle_companies.campaign.season.state import (
    Forfeit,
    Pair,
    Pairing,
    Round,
    Season,
    find_open_season,
    list_made_during,
    list_rounds,
)
from rules.battle_companies.scenario.state import Scenario
from rules.campaign import Campaign


@dataclass(frozen=True)
class Fixture:
    round: Round
    companies: Pair
    scenario: Scenario | None  # planned, running or finished
    forfeits: tuple[Forfeit, ...]  # empty once a scenario is finished for it, since that result wins

    @property
    def forfeited_by(self) -> list[int]:
        return [forfeit.company for forfeit in self.forfeits]

    @property
    def is_played(self) -> bool:
        return self.scenario is not None and self.scenario.status == "finished"

    @property
    def is_owed(self) -> bool:
        return not (self.is_played or self.forfeits)

    def was_settled_in(self, latest: Round) -> bool:
        """Whether it has been finished or forfeited since that round opened."""
        if self.scenario and self.scenario.finished_at:
            return self.scenario.finished_at > latest.opened_at
        return any(forfeit.id > latest.id for forfeit in self.forfeits)

    def find_opponent(self, company: int) -> int:
        first, second = self.companies
        return second if company == first else first

    def find_result(self, company: int) -> Result | None:
        if self.forfeited_by:
            return "loss" if company in self.forfeited_by else "win"
        side = self.scenario.side_of(company) if self.scenario and self.is_played else None
        return side.result if side else None


def list_fixtures(campaign: Campaign, season: Season) -> list[Fixture]:
    """The fixtures of every round that has been opened, the oldest first."""
    unclaimed: dict[frozenset[int | None], list[Scenario]] = {}
    for scenario in _list_scenarios(campaign, season):
        if not scenario.friendly and (scenario.is_open or scenario.status == "finished"):
            unclaimed.setdefault(frozenset(side.played_by for side in scenario.sides), []).append(scenario)
    forfeits: dict[int, list[Forfeit]] = {}
    for forfeit in list_made_during(campaign, season, Forfeit):
        forfeits.setdefault(forfeit.round, []).append(forfeit)
    return [
        _fill(opened, pairing, unclaimed.get(frozenset(pairing.companies), []), forfeits.get(opened.id, []))
        for opened in list_rounds(campaign, season)
        for pairing in opened.pairings
    ]


def _list_scenarios(campaign: Campaign, season: Season) -> list[Scenario]:
    """Those that were planned during a season, after any earlier ones that its pairings have adopted."""
    adopted = {pairing.adopted for opened in list_rounds(campaign, season) for pairing in opened.pairings}
    earlier = (campaign.get(Scenario, key) for key in sorted(filter(None, adopted)) if key < season.id)
    return [*filter(None, earlier), *list_made_during(campaign, season, Scenario)]


def _fill(opened: Round, pairing: Pairing, unclaimed: list[Scenario], forfeits: list[Forfeit]) -> Fixture:
    """Give a pairing the first of the pair's scenarios that can be for it, and take that off the list."""
    forfeits = [forfeit for forfeit in forfeits if forfeit.company in pairing.companies]
    fitting = (
        scenario
        for scenario in unclaimed
        if (scenario.id >= pairing.drawn_before or scenario.id == pairing.adopted)
        and all(scenario.id < forfeit.id for forfeit in forfeits)
    )
    scenario = next(fitting, None)
    if scenario:
        unclaimed.remove(scenario)
        if scenario.status == "finished":
            forfeits = []
    return Fixture(opened, pairing.companies, scenario, tuple(forfeits))


def list_owed(campaign: Campaign, season: Season, company: int | None = None) -> list[Fixture]:
    """The fixtures that are still to be played, by one company or by any."""
    fixtures = list_fixtures(campaign, season)
    return [each for each in fixtures if each.is_owed and company in (None, *each.companies)]


def find_fixture(campaign: Campaign, scenario: Scenario) -> tuple[Season, Fixture] | None:
    """What a scenario counts for. It needn't have been saved yet."""
    for season in reversed(campaign.all(Season)):
        if season.ended_before is not None and season.ended_before <= scenario.id:
            break
        for fixture in list_fixtures(campaign.with_record(scenario), season):
            if fixture.scenario and fixture.scenario.id == scenario.id:
                return season, fixture
    return None


def find_next_opponent(campaign: Campaign, company: int) -> int | None:
    """Whom a company has to play in the season, if there is just one."""
    season = find_open_season(campaign)
    owed = list_owed(campaign, season, company) if season else []
    opponents = {fixture.find_opponent(company) for fixture in owed}
    return opponents.pop() if len(opponents) == 1 else None


def saves_rescue(campaign: Campaign, scenario: Scenario, company: int) -> bool:
    """Whether a company's rescue waits for its next fixture, since this scenario is a friendly."""
    season = find_open_season(campaign)
    if season is None or find_fixture(campaign, scenario):
        return False
    is_drawn = any(company in pair for pairs in season.upcoming for pair in pairs)
    return is_drawn or bool(list_owed(campaign, season, company))
