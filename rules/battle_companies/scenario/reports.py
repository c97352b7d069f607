"""Which tallies, injuries and Herbs belong to the same game, even if nobody planned it."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from itertools import takewhile

from rules.battle_companies.events import GameEnd, Herbs, Injury, Tally, UnplannedTally
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.scenario.state import Scenario
from rules.campaign import Campaign
from rules.ledger import UNUSED, Event
from rules.scenarios import LATELY

Report = Tally | Injury | Herbs
Dated = UnplannedTally | Injury | Herbs  # Only these can be made off the books.

# Off the books, a Hero who falls this long after it stood to use its Herbs has played another game.
_SHORTEST_GAME = timedelta(hours=1)


def list_reports(
    campaign: Campaign, company: int, scenario: Scenario | None, at: datetime, moment: int = UNUSED
) -> list[Report]:
    """A company's reports in a scenario, in order, with those that lie dormant.

    With no `scenario`, they are those that were made off the books within a day of the time `at`, and between
    the same two of the company's games as `moment`.
    """

    def is_within_reach(event: Event) -> bool:
        if isinstance(event, GameEnd) and (game := campaign.get(Scenario, event.scenario)):
            is_long_over = event.moment < moment and at - (game.finished_at or at) > LATELY
            return not (is_long_over or (game.was_played and game.has(company)))
        return not (isinstance(event, Dated) and event.scenario is None and abs(event.at - at) > LATELY)

    if scenario:
        events = campaign.ledger.during(scenario, Event)
    else:
        earlier = list(takewhile(is_within_reach, campaign.ledger.newest_first(Event, before=moment)))
        nearby = [*reversed(earlier), *takewhile(is_within_reach, campaign.ledger.since(moment))]
        events = [event for event in nearby if event.scenario is None]
    return [
        event
        for event in events
        if isinstance(event, Report)
        and (own := campaign.get(Fighter, event.model))
        and own.company == company
    ]


def list_reports_beside(campaign: Campaign, report: Dated) -> list[Report]:
    """Those of the same company and game as one that is in the ledger."""
    fighter, scenario = campaign.get(Fighter, report.model), campaign.get(Scenario, report.scenario)
    return list_reports(campaign, fighter.company, scenario, report.at, report.moment) if fighter else []


def is_ruled_out(herbs: Herbs, reports: Iterable[Report]) -> bool:
    """Whether the Herbs' model fell or fled in their game."""

    def is_next_game(report: Report) -> bool:
        return herbs.scenario is None and isinstance(report, Dated) and report.at - herbs.at > _SHORTEST_GAME

    return any(
        isinstance(each, Injury) or (isinstance(each, Tally) and (each.mark or each.struck_off))
        for each in reports
        if each.model == herbs.model and not is_next_game(each)
    )


def find_first_reader(campaign: Campaign, event: Event) -> int | None:
    """Where the fold must start when a report changes in a game that has Herbs: at that game's start.

    Herbs count for rolls that were reported before them, and any later report can rule them out.
    """
    if not isinstance(event, Report):
        return None
    if scenario := campaign.get(Scenario, event.scenario):
        has_herbs = isinstance(event, Herbs) or campaign.ledger.during(scenario, Herbs)
        return scenario.began if has_herbs else None
    reports = [*list_reports_beside(campaign, event), event] if isinstance(event, Dated) else []
    return min(each.moment for each in reports) if any(isinstance(each, Herbs) for each in reports) else None
