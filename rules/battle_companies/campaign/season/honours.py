"""A season's honours, from its models' outings. Friendlies count for none of them."""

from collections.abc import Iterator, Sequence

from rules.battle_companies.book import TABLES
from rules.battle_companies.campaign.season.fixtures import list_fixtures
from rules.battle_companies.campaign.season.state import Season
from rules.battle_companies.roster.company import company_of
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.scenario.outing import Outing
from rules.campaign import Campaign
from rules.names import counted, listed
from rules.report import Fact, fact

_MOST_NAMED = 3  # of those who share an honour

_Records = Sequence[tuple[Fighter, Sequence[Outing]]]


def list_honours(campaign: Campaign, season: Season) -> list[Fact]:
    fixtures = list_fixtures(campaign, season)
    played = {each.scenario.id for each in fixtures if each.scenario and each.is_played}
    records = [
        (fighter, [outing for outing in fighter.outings if outing.scenario in played])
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
    tallies = [(fighter, sum(outing.wounds for outing in outings)) for fighter, outings in records]
    if most := max((wounds for _, wounds in tallies), default=0):
        best = [fighter for fighter, wounds in tallies if wounds == most]
        yield fact("Most Wounds caused", f"{_name(campaign, best)}, with {most}")


def _honour_hero(campaign: Campaign, records: _Records) -> Iterator[Fact]:
    """The most XP earned as a Hero, and then the most points in any one game."""
    scores = []
    for fighter, outings in records:
        as_hero = [outing for outing in outings if outing.xp and fighter.was_hero_in(outing)]
        if as_hero:
            earned = sum(outing.xp for outing in as_hero)
            scores.append((fighter, (earned, max(outing.worth or 0 for outing in as_hero))))
    if scores:
        top = max(score for _, score in scores)
        best = [fighter for fighter, score in scores if score == top]
        yield fact("Greatest Hero", f"{_name(campaign, best)}, with {top[0]} XP earned")


def _honour_escape(campaign: Campaign, records: _Records) -> Iterator[Fact]:
    """The injury roll that came nearest to death. Among equals it is a Hero's, and then the earliest."""
    escapes = [
        (fighter, outing) for fighter, outings in records for outing in outings if _escaped(fighter, outing)
    ]
    if not escapes:
        return
    fighter, outing = min(
        escapes, key=lambda escape: (_measure_margin(escape[1]), not escape[1].as_hero, escape[1].scenario)
    )
    story = f"rolled {outing.rolls[-1]} ({outing.injury}), {_measure_margin(outing)} from death"
    if outing.status_after == "lost":
        story = "was Lost in Battle, and came home"
    yield fact("Narrowest escape", f"{_name(campaign, [fighter])} {story}")


def _escaped(fighter: Fighter, outing: Outing) -> bool:
    if not outing.rolls or outing.fatal or outing.unsettled or outing.injury in ("", "Overruled"):
        return False
    if outing.status_after != "lost":
        return True
    later = fighter.outings[fighter.outings.index(outing) + 1 :]
    return fighter.status in ("ready", "resting") or any(not each.absent for each in later)


def _measure_margin(outing: Outing) -> int:
    """How much lower the roll would have had to be to kill."""
    chart = TABLES["hero-injury" if outing.as_hero else "warrior-injury"]
    total = outing.rolls[-1]
    return next((total - lower for lower in range(total, 1, -1) if chart.row(lower).name == "Dead"), 0)
