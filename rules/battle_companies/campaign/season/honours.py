"""A season's honours, from its models' outings. Friendlies count for none of them."""

from collections.abc import Iterator, Sequence

from rules.battle_companies.book import TABLES
from rules.battle_companies.campaign.season.fixtures import list_fixtures
from rules.battle_companies.campaign.season.state import Season
from rules.battle_companies.events import Injury
from rules.battle_companies.roster.company import company_of
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.scenario.outing import Outing, outings_in
from rules.campaign import Campaign
from rules.names import counted, listed
from rules.report import Fact, fact
from rules.scenarios import in_order_of_play

_MOST_NAMED = 3  # of those who share an honour

_Records = Sequence[tuple[Fighter, Sequence[Outing]]]


def list_honours(campaign: Campaign, season: Season) -> list[Fact]:
    fixtures = list_fixtures(campaign, season)
    played = in_order_of_play(each.scenario for each in fixtures if each.scenario and each.is_played)
    outings = [outing for scenario in played for outing in outings_in(campaign, scenario)]
    records = [
        (fighter, [outing for outing in outings if outing.fighter.id == fighter.id])
        for fighter in campaign.all(Fighter)
    ]
    return [
        *_honour_wounds(campaign, records),
        *_honour_hero(campaign, records),
        *_honour_escape(campaign, records),
    ]


def _name(campaign: Campaign, fighters: Sequence[Fighter]) -> str:
    names = [f"{each.name} ({company_of(campaign, each).name})" for each in fighters[:_MOST_NAMED]]
    if len(fighters) > _MOST_NAMED:
        names.append(counted(len(fighters) - _MOST_NAMED, "other"))
    return listed(names)


def _honour_wounds(campaign: Campaign, records: _Records) -> Iterator[Fact]:
    tallies = [(fighter, sum(outing.tally.wounds for outing in outings)) for fighter, outings in records]
    if most := max((wounds for _, wounds in tallies), default=0):
        best = [fighter for fighter, wounds in tallies if wounds == most]
        yield fact("Most Wounds caused", f"{_name(campaign, best)}, with {most}")


def _honour_hero(campaign: Campaign, records: _Records) -> Iterator[Fact]:
    """The most XP earned as a Hero, and then the most points in any one game."""
    scores = []
    for fighter, outings in records:
        as_hero = [part for outing in outings if (part := outing.part) and part.xp and part.as_hero]
        if as_hero:
            earned = sum(part.xp for part in as_hero)
            scores.append((fighter, (earned, max(part.worth for part in as_hero))))
    if scores:
        top = max(score for _, score in scores)
        best = [fighter for fighter, score in scores if score == top]
        yield fact("Greatest Hero", f"{_name(campaign, best)}, with {top[0]} XP earned")


def _honour_escape(campaign: Campaign, records: _Records) -> Iterator[Fact]:
    """The injury roll that came nearest to death. Among equals it is a Hero's, and then the earliest."""
    escapes = [
        (fighter, outing.injury, outing.scenario and outing.scenario.ended)
        for fighter, outings in records
        for outing in outings
        if outing.injury and _escaped(fighter, outing.injury, outings)
    ]
    if not escapes:
        return
    fighter, injury, _ = min(
        escapes, key=lambda each: (_measure_margin(each[1]), not each[1].as_hero, each[2])
    )
    story = f"rolled {_read_total(injury)} ({injury.result}), {_measure_margin(injury)} from death"
    if injury.result == "Lost in Battle":
        story = "was Lost in Battle, and came home"
    yield fact("Narrowest escape", f"{_name(campaign, [fighter])} {story}")


def _escaped(fighter: Fighter, injury: Injury, outings: Sequence[Outing]) -> bool:
    if not injury.rolls or injury.is_fatal or injury.unanswered or injury.overruled:
        return False
    if injury.result != "Lost in Battle":
        return True
    later = [each for each in outings if each.scenario and (each.scenario.began or 0) > injury.moment]
    return fighter.status in ("ready", "resting") or any(not each.absent for each in later)


def _read_total(injury: Injury) -> int:
    return TABLES["hero-injury"].held(injury.rolls[-1] + injury.herbs)


def _measure_margin(injury: Injury) -> int:
    """How much lower the roll would have had to be to kill."""
    chart = TABLES["hero-injury" if injury.as_hero else "warrior-injury"]
    total = _read_total(injury)
    return next((total - lower for lower in range(total, 1, -1) if chart.row(lower).name == "Dead"), 0)
