"""A league's scenarios and careers in words, for the recap, the memorial and the chronicle."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from rules.battle_companies.campaign.season.fixtures import list_fixtures
from rules.battle_companies.campaign.season.standings import build_table, list_leaders, name_champions
from rules.battle_companies.campaign.season.state import Season
from rules.battle_companies.campaign.season.summary import describe_season
from rules.battle_companies.campaign.unsettled import count_open_recruits
from rules.battle_companies.events import (
    Advance,
    AdvanceChoice,
    GameEnd,
    GearBought,
    Injury,
    Ransom,
    Rescued,
    Tally,
    UnplannedRescue,
)
from rules.battle_companies.progression.telling import describe_gain
from rules.battle_companies.roster.company import Company
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.roster.succession import heirs
from rules.battle_companies.scenario.outing import is_still_to_roll
from rules.battle_companies.scenario.state import Scenario, open_scenarios
from rules.campaign import Campaign
from rules.journal import Entry
from rules.ledger import Event
from rules.names import counted, listed
from rules.story import Narrator, Part, Summary

_FATES = {
    "Dead": "was slain",
    "Retired": "was forced by a second wound to retire",
    "Lost in Battle": "was Lost in Battle",
    "Injured": "was Injured",
    "Arm Wound": "suffered an Arm Wound",
    "Leg Wound": "suffered a Leg Wound",
    "Old Battle Wound": "suffered an Old Battle Wound",
    "Just a Scratch": "went down with Just a Scratch",
    "Full Recovery": "went down but made a Full Recovery",
    "The Wounds of a Hero": "bore the Wounds of a Hero",
    "Protected by the Valar": "was Protected by the Valar",
}


def tell(campaign: Campaign, event: Event) -> Iterator[Part]:
    scenario = campaign.get(Scenario, event.scenario)
    if isinstance(event, Injury) and not event.dormant:
        yield Part(
            event.model,
            event.scenario,
            fate=_FATES.get(event.result, "went down"),
            fatal=event.is_fatal,
            gains=_describe_healing(event.healed),
            unharmed=event.result == "Full Recovery",
        )
    elif isinstance(event, Tally) and scenario and scenario.status == "running":
        yield _tell_tally(campaign, event, scenario)
    elif isinstance(event, GameEnd) and scenario:
        yield from _tell_end(campaign, event, scenario)
    elif isinstance(event, AdvanceChoice):
        yield from _tell_advances(event.advances, None)
    elif isinstance(event, UnplannedRescue) and event.rescued:
        yield _tell_rescue(event.rescued, None)
    elif isinstance(event, GearBought) and not event.dormant:
        yield Part(event.model, None, gifts=(event.name,))
    elif isinstance(event, Ransom) and not event.dormant:
        yield Part(event.model, None, fate=f"was ransomed for {event.amount} Influence")


def _tell_end(campaign: Campaign, end: GameEnd, scenario: Scenario) -> Iterator[Part]:
    if scenario.was_played:
        tallies = {tally.model: tally for tally in campaign.ledger.during(scenario, Tally)}
        for part in end.participants:
            own, other = sorted(scenario.sides, key=lambda side: side.played_by != part.company)
            tally = tallies.get(part.model)
            told = _tell_tally(campaign, tally, scenario) if tally else Part(part.model, scenario.id)
            sat_out = bool(part.absent) and not (tally and tally.struck_off)
            yield replace(told, sat_out=sat_out, xp=part.xp, side=own.name, foe=other.name)
    if end.rescued:
        yield _tell_rescue(end.rescued, scenario.id)
    yield from (
        Part(key, scenario.id, fate="was lost with its master", fatal=True) for key in end.creatures_lost
    )
    yield from _tell_advances(end.advances, scenario.id)


def _tell_tally(campaign: Campaign, tally: Tally, scenario: Scenario) -> Part:
    """A model's mark is told only if it has no injury, which tells more."""
    part = Part(tally.model, scenario.id, sat_out=bool(tally.absent), kills=tally.wounds)
    if not tally.mark or any(each.model == tally.model for each in campaign.ledger.during(scenario, Injury)):
        return part
    return replace(part, fate="fled" if tally.mark == "fled" else "went down", unharmed=tally.mark == "fled")


def _tell_rescue(rescued: Rescued, scenario: int | None) -> Part:
    is_captured = rescued.result == "loss"
    fate = "was captured" if is_captured else "was rescued"
    return Part(
        rescued.model, scenario, fate=fate, fatal=is_captured, gains=_describe_healing(rescued.healed)
    )


def _tell_advances(advances: Iterable[Advance], scenario: int | None) -> Iterator[Part]:
    return (Part(each.model, scenario, gains=(gain,)) for each in advances if (gain := describe_gain(each)))


def _describe_healing(wound: str) -> tuple[str, ...]:
    return (f"recovered from the {wound}",) if wound else ()


def summarise(campaign: Campaign, scenario: Scenario) -> Summary:
    if scenario.status == "finished":
        outcome = scenario.headline.removeprefix(f"{scenario.name}: ")
        return Summary(f"{outcome[0].upper()}{outcome[1:]}.", scenario.finished_at)
    first, second = (side.name for side in scenario.sides)
    if scenario.is_open:
        return Summary(f"{first} against {second} is {scenario.status}.")
    return Summary(f"{first} met {second}, with no result.")


def list_places(campaign: Campaign) -> dict[int, str]:
    return {
        fixture.scenario.id: f"Round {fixture.round.number} of {season.name}"
        for season in campaign.all(Season)
        for fixture in list_fixtures(campaign, season)
        if fixture.scenario
    }


def list_loose_ends(campaign: Campaign) -> list[str]:
    lines = [f"{each.fixture} is {each.status}." for each in open_scenarios(campaign)]
    for company in campaign.all(Company):
        if heirs(campaign, company):
            lines.append(f"{company.name} has no leader yet.")
        if count_open_recruits(company):
            lines.append(f"{company.name} has a recruit to choose.")
    living = [fighter for fighter in campaign.all(Fighter) if fighter.status != "dead"]
    waiting = {
        "Lost, and waiting for a rescue": [each for each in living if each.status == "lost"],
        "Still to roll an injury": [each for each in living if is_still_to_roll(campaign, each)],
        "Owed an advance": [each for each in living if each.owed],
        "Missing the next game": [each for each in living if each.status == "resting"],
    }
    return lines + [f"{what}: {listed([each.name for each in who])}." for what, who in waiting.items() if who]


def retitle(campaign: Campaign, entry: Entry) -> str | None:
    seasons = filter(None, (campaign.get(Season, key) for key in entry.subjects))
    season = next(seasons, None) if entry.verb == "season finish" else None
    return name_champions(season, list_leaders(build_table(campaign, season))) if season else None


NARRATOR = Narrator[Fighter](
    tell=tell,
    concerns=lambda scenario, fighter: scenario.has(fighter.company),
    summarise=summarise,
    places=list_places,
    progress=lambda campaign: [f"{line.label}: {line.text}" for line in describe_season(campaign)],
    loose_ends=list_loose_ends,
    describe_kills=lambda wounds: f"caused {counted(wounds, 'Wound')}",
    senior_kind="hero",
    interludes=("company ransom", "ransom pay"),
    retitle=retitle,
)
