"""Recording a scenario's end, and a scenario that nobody planned. `fold.py` has what follows from an end."""

from itertools import takewhile
from typing import Literal

from rules import scenarios
from rules.battle_companies.book import any_recovery_heals
from rules.battle_companies.campaign.season.fixtures import saves_rescue
from rules.battle_companies.events import GameEnd, Herbs, Injury, UnplannedTally
from rules.battle_companies.roster.company import Company, company_of, living, members
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.scenario.attendance import ABSENCES, NO_TALLY
from rules.battle_companies.scenario.claims import adopt_tally
from rules.battle_companies.scenario.outing import outing_in, outings_in, unplanned_outing
from rules.battle_companies.scenario.reports import Dated, list_reports
from rules.battle_companies.scenario.state import (
    OFF_THE_BOOKS,
    OUTSIDER,
    Scenario,
    Side,
    companies_in,
    played_by,
    reports_for_side,
)
from rules.ledger import Event
from rules.names import listed
from rules.play import Play
from rules.report import fact


def end_scenario(
    play: Play,
    scenario: Scenario,
    status: Literal["finished", "closed", "cancelled"],
    *,
    may_be_rescue: bool = True,
) -> Scenario:
    """End a scenario, or finish one that was closed or called off. The ledger isn't folded yet."""
    companies, hero = companies_in(play.campaign, scenario), play.campaign.get(Fighter, scenario.rescue)
    rescue_waits = [
        company.id
        for company in companies
        if status == "finished"
        and not (hero and hero.company == company.id)
        and (not may_be_rescue or saves_rescue(play.campaign, scenario.but(status=status), company.id))
    ]
    rules = {
        "rescue_waits": rescue_waits,
        "reported_against": list_other_sides(play, scenario) if status == "finished" else [],
        "any_recovery_heals": any_recovery_heals(play),
    }
    if end := scenarios.ending_of(play.campaign, scenario, GameEnd):
        play.put(end.but(**rules))
    was_started = scenario.is_running_from_its_start
    roster = [fighter.id for fighter in living(play.campaign, *companies)]
    return scenarios.end(play, scenario, status, GameEnd, roster=roster, was_started=was_started, **rules)


def list_other_sides(play: Play, scenario: Scenario) -> list[int]:
    """The ids of a scenario's companies that the caller doesn't report for."""
    return [s.company for s in scenario.sides if s.company and not reports_for_side(play, scenario, s)]


def say_fit_again(play: Play, scenario: Scenario) -> None:
    outings = outings_in(play.campaign, scenario)
    if rested := [
        o.fighter.name for o in outings if o.absent == ABSENCES["resting"] and o.fighter.status == "ready"
    ]:
        play.say(fact("Fit again", listed(rested)))


def record_unplanned(play: Play, home: Company, away: Company | None = None) -> Scenario:
    """Make a running scenario of one that nobody planned, with what was lately rolled and noted for it."""
    companies = [home, away] if away else [home]
    outings = [unplanned_outing(play, fighter) for fighter in members(play.campaign, *companies)]
    reports = (each for own in companies for each in list_reports(play.campaign, own.id, None, play.now))
    events = [
        *(each for each in reports if isinstance(each, Herbs)),
        *(o.injury for o in outings if o.injury),
    ]
    other = Side(name=away.name, company=away.id) if away else Side(name=OUTSIDER)
    scenario = play.put(
        Scenario(
            id=play.new_id(),
            name=OFF_THE_BOOKS,
            sides=(Side(name=home.name, company=home.id), other),
            status="running",
            began=min((event.moment for event in events), default=play.clock),
        )
    )
    for event in events:
        scenarios.move(play, event, scenario)
    for outing in outings:
        if outing.tally is not NO_TALLY:
            adopt_tally(play, outing.tally, scenario)
    play.book()
    return scenario


def adopt(play: Play, event: Event) -> None:
    """Count a redone event for a game finished off the books soon after, as that finish would have."""
    if not isinstance(event, Dated) or not (fighter := play.campaign.get(Fighter, event.model)):
        return
    later = takewhile(
        lambda each: (each.ended or 0) > event.moment,
        played_by(play.campaign, company_of(play.campaign, fighter)),
    )
    for played in list(later)[-1:]:
        is_soon = played.finished_at is not None and played.finished_at - event.at <= scenarios.LATELY
        outing = (
            outing_in(play.campaign, fighter, played) if is_soon and played.name == OFF_THE_BOOKS else None
        )
        if outing and (isinstance(event, Herbs) or (isinstance(event, Injury) and not outing.injury)):
            scenarios.move(play, event, played)
        elif outing and isinstance(event, UnplannedTally) and outing.tally is NO_TALLY:
            adopt_tally(play, event, played)
