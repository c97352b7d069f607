"""What can't be true of a league. No action leads to any of it; an undo or an imported file could."""

from collections import Counter
from collections.abc import Iterator

from rules.battle_companies.book import MAX_XP, WOUNDS
from rules.battle_companies.campaign.invariants import find_season_violations
from rules.battle_companies.content import paths_of
from rules.battle_companies.roster.company import Company
from rules.battle_companies.roster.company.army import army_of
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.scenario.state import Scenario, scenario_of
from rules.campaign import Campaign
from rules.names import fold
from rules.records import Choice


def violations(campaign: Campaign) -> Iterator[str]:
    companies, fighters = campaign.all(Company), campaign.all(Fighter)
    names = Counter(fold(company.name) for company in companies)
    leaders = Counter(fighter.company for fighter in fighters if fighter.rank == "leader")
    for company in companies:
        scenario = scenario_of(campaign, company)
        playing = scenario and scenario.is_open and any(side.company == company.id for side in scenario.sides)
        yield from _describe_faults(
            company.name,
            {
                "shares its name with another company": names[fold(company.name)] > 1,
                "has Influence or a record below zero": min(
                    company.influence, company.won, company.drawn, company.lost
                )
                < 0,
                "has an army that doesn't exist": bool(company.army) and not army_of(campaign, company),
                "has two leaders": leaders[company.id] > 1,
                "is down for a game that it isn't playing": company.scenario is not None and not playing,
            },
        )
    scratched = {choice.model for choice in campaign.all(Choice) if choice.topic == "scratch"}
    for fighter in fighters:
        yield from _fighter_violations(campaign, fighter, scratched=fighter.id in scratched)
    for scenario in campaign.all(Scenario):
        sides = [campaign.get(Company, side.company) for side in scenario.sides if side.company is not None]
        yield from _describe_faults(
            scenario.fixture,
            {
                "has a company that doesn't exist": None in sides,
                "has one company on both sides": len(sides) == 2 and sides[0] == sides[1],
                "is open with no company in it": scenario.is_open and not sides,
                "has a company that is in another game, or in none": scenario.is_open
                and any(side and side.scenario != scenario.id for side in sides),
                "is the rescue of a Hero who doesn't exist": scenario.rescue is not None
                and not campaign.get(Fighter, scenario.rescue),
            },
        )
    yield from find_season_violations(campaign)


def _fighter_violations(campaign: Campaign, fighter: Fighter, *, scratched: bool) -> Iterator[str]:
    outings = fighter.outings
    scenarios = [outing.scenario for outing in outings if outing.scenario is not None]
    scratches = [outing for outing in outings if outing.unsettled and outing.injury]
    return _describe_faults(
        fighter.name,
        {
            "is in a company that doesn't exist": not campaign.get(Company, fighter.company),
            "has a profile that doesn't exist": bool(fighter.book_profile) and not fighter.printed,
            "was in a game that doesn't exist": not all(
                campaign.get(Scenario, scenario) for scenario in scenarios
            ),
            "holds a rank without being a living Hero": bool(fighter.rank)
            and (not fighter.is_hero or fighter.status == "dead"),
            f"has XP outside 0 to {MAX_XP}": not 0 <= fighter.xp <= MAX_XP,
            "has a wound that the game doesn't know": not WOUNDS.keys() >= set(fighter.conditions),
            "has two wounds to one limb": any(
                fighter.conditions.count(w) > 1 for w in ("Arm Wound", "Leg Wound")
            ),
            "is dead with an injury still to settle": bool(fighter.unsettled) and fighter.status == "dead",
            "is on a path that doesn't exist": fighter.status != "dead"
            and any(key not in paths_of(campaign) for key in fighter.paths),
            "was in one game twice": len(set(scenarios)) < len(scenarios),
            "has earlier games but no last one": bool(fighter.earlier_outings) and not fighter.last_outing,
            "has half of a Just a Scratch": scratched != bool(scratches),
            "both fled and went down": any(o.fled and (o.injury or o.unsettled) for o in outings),
        },
    )


def _describe_faults(subject: str, checks: dict[str, bool]) -> Iterator[str]:
    return (f"{subject} {fault}" for fault, holds in checks.items() if holds)
