"""A model's outing in one scenario, as the ledger has it so far, and which outing a report is for."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import TypeVar

from rules import scenarios
from rules.battle_companies.events import GameEnd, Herbs, Injury, Participant, Tally, UnplannedTally
from rules.battle_companies.roster.company import company_of, members
from rules.battle_companies.roster.model import TO_ANSWER, TO_ROLL, Fighter, Noted
from rules.battle_companies.scenario.attendance import NO_TALLY, is_listed, points_fielded, rate, why_missing
from rules.battle_companies.scenario.reports import list_reports
from rules.battle_companies.scenario.state import (
    Scenario,
    companies_in,
    running_scenario_of,
    scenario_after,
    scenario_of,
)
from rules.campaign import Campaign
from rules.controls import Call, Offer
from rules.ledger import Event, count_finished
from rules.lookup import name_apart
from rules.play import Play

E = TypeVar("E", Injury, UnplannedTally)


@dataclass(frozen=True, slots=True)
class Outing:
    """It is read afresh from the ledger each time, and never stored."""

    fighter: Fighter
    scenario: Scenario | None  # None for a game that nobody planned
    tally: Tally
    injury: Injury | None
    absent: str  # why it didn't take the field
    herbs: Herbs | None = None  # that it used in a scenario
    part: Participant | None = None  # once the scenario is over

    @property
    def company(self) -> int:
        return self.part.company if self.part else self.fighter.company

    @property
    def title(self) -> str:
        return self.scenario.name if self.scenario else "a game off the books"

    @property
    def fled(self) -> bool:
        return self.tally.mark == "fled" and not self.injury

    @property
    def went_down(self) -> bool:
        return self.tally.mark == "down" or self.injury is not None

    @property
    def is_to_roll(self) -> bool:
        return self.tally.mark == "down" and not self.injury

    @property
    def is_standing(self) -> bool:
        return not (self.tally.mark or self.injury)

    @property
    def fought(self) -> bool:
        """Whether anything is on record that the model could only have done on the field."""
        return self.tally.shows_fighting or self.injury is not None

    @property
    def may_yet_roll(self) -> bool:
        return not (self.absent or self.fled or self.injury)


Fits = Callable[[Outing], bool]  # whether an earlier outing could take the report in hand


def outings_in(campaign: Campaign, scenario: Scenario, only: Fighter | None = None) -> list[Outing]:
    """Those of the models that took part or were missing, in roster order, with those who died in it."""
    tallies, injuries, herbs, end = {}, {}, {}, None
    for event in campaign.ledger.during(scenario, Event):
        if type(event) is Tally:
            tallies[event.model] = event
        elif type(event) is Injury and not event.dormant:
            injuries[event.model] = event
        elif type(event) is Herbs and event.is_used:
            herbs[event.model] = event
        elif type(event) is GameEnd:
            end = event
    outings = []
    if end:
        for part in end.participants:
            if (
                fighter := campaign.get(Fighter, part.model)
                if only is None or only.id == part.model
                else None
            ):
                tally, injury = tallies.get(fighter.id, NO_TALLY), injuries.get(fighter.id)
                outings.append(
                    Outing(fighter, scenario, tally, injury, part.absent, herbs.get(fighter.id), part)
                )
        return outings
    for fighter in [only] if only else members(campaign, *companies_in(campaign, scenario)):
        tally, injury = tallies.get(fighter.id, NO_TALLY), injuries.get(fighter.id)
        if scenario.has(fighter.company) and is_listed(fighter, tally, injury):
            absent = why_missing(fighter, scenario.id, tally, injury)
            outings.append(Outing(fighter, scenario, tally, injury, absent, herbs.get(fighter.id)))
    return outings


def outing_in(campaign: Campaign, fighter: Fighter, scenario: Scenario) -> Outing | None:
    return next(iter(outings_in(campaign, scenario, campaign.get(Fighter, fighter.id))), None)


def find_running_outing(campaign: Campaign, fighter: Fighter) -> Outing | None:
    current = running_scenario_of(campaign, fighter.company)
    return outing_in(campaign, fighter, current) if current else None


def on_the_field(campaign: Campaign, scenario: Scenario) -> list[Outing]:
    return [outing for outing in outings_in(campaign, scenario) if not outing.absent]


def with_ratings(scenario: Scenario, outings: Sequence[Outing]) -> Scenario:
    """An open scenario with its ratings as they stand, for a card. The fold rates one that is over."""
    if not scenario.is_open:
        return scenario
    points = [(o.company, points_fielded(o.fighter, o.tally, o.injury, o.herbs, o.absent)) for o in outings]
    return scenario.model_copy(update={"ratings": rate(scenario, points)})


def past_outings(campaign: Campaign, fighter: Fighter, before: Outing | None = None) -> Iterator[Outing]:
    """A model's outings in scenarios that were played, the latest first. Each is read when it is reached."""
    key = before.part.previous if before and before.part else fighter.last_game
    while (scenario := campaign.get(Scenario, key)) and (outing := outing_in(campaign, fighter, scenario)):
        yield outing
        key = outing.part.previous if outing.part else None


def find_earlier(campaign: Campaign, fighter: Fighter, before: Outing | None, fits: Fits) -> Scenario | None:
    """The latest scenario before an outing's that a report could be meant for."""
    return next((each.scenario for each in past_outings(campaign, fighter, before) if fits(each)), None)


def offer_earlier(play: Play, fighter: Fighter, before: Outing | None, fits: Fits) -> list[Offer]:
    """For a refusal, the button that repeats the command for that scenario, if there is one."""
    if (earlier := find_earlier(play.campaign, fighter, before, fits)) is None:
        return []
    label = f"It was in {name_apart(play.campaign, earlier)}"
    return [Offer(label=label, call=play.call.given(scenario=earlier.id))]


def offer_other_games(
    play: Play,
    outing: Outing,
    fits: Fits,
    back: Callable[[Scenario], Call],
    on: Callable[[Scenario | None], Call],
) -> None:
    """Offer to move a report `back` to an earlier scenario that it fits, or `on` to the one that followed."""
    campaign, fighter, scenario = play.campaign, outing.fighter, outing.scenario
    if earlier := find_earlier(campaign, fighter, outing, fits):
        play.offer(Offer(label=f"Count it for {name_apart(campaign, earlier)}", call=back(earlier)))
    if scenario and not scenario.is_open:
        following = scenario_after(campaign, company_of(campaign, fighter), scenario)
        label = f"It was in {name_apart(campaign, following) if following else 'a new game'}"
        play.offer(Offer(label=label, call=on(following)))


def find_unplanned(campaign: Campaign, fighter: Fighter, kind: type[E], moment: int) -> E | None:
    found = (event for event in campaign.ledger.since(moment) if isinstance(event, kind))
    return next((event for event in found if event.model == fighter.id and event.scenario is None), None)


def _find_recent(
    campaign: Campaign, fighter: Fighter, kind: type[E], noted: Noted | None, now: datetime
) -> E | None:
    if noted and now - noted.at <= scenarios.LATELY:
        return find_unplanned(campaign, fighter, kind, noted.moment)
    return None


def unplanned_outing(play: Play, fighter: Fighter) -> Outing:
    """What has lately been noted for a model with no scenario planned, which may be nothing."""
    campaign, now = play.campaign, play.now
    tally = _find_recent(campaign, fighter, UnplannedTally, fighter.unplanned_tally, now) or NO_TALLY
    injury = _find_recent(campaign, fighter, Injury, fighter.unplanned_injury, now)
    return Outing(fighter, None, tally, injury, why_missing(fighter, None, tally, injury))


def has_unplanned_outing(play: Play, fighter: Fighter) -> bool:
    return any(
        each.model == fighter.id for each in list_reports(play.campaign, fighter.company, None, play.now)
    )


def find_injury(campaign: Campaign, fighter: Fighter, entry: int) -> Injury | None:
    """A model's injury, by the roll's number in the log."""
    injuries = campaign.ledger.newest_first(Injury)
    return next((each for each in injuries if (each.model, each.entry) == (fighter.id, entry)), None)


def outing_of(campaign: Campaign, fighter: Fighter, injury: Injury) -> Outing:
    """The outing in which a model suffered an injury."""
    scenario = campaign.get(Scenario, injury.scenario)
    if outing := scenario and outing_in(campaign, fighter, scenario):
        return outing
    noted = fighter.unplanned_tally
    is_its_own = noted and not scenario and noted.moment < injury.moment
    tally = find_unplanned(campaign, fighter, UnplannedTally, noted.moment) if noted and is_its_own else None
    return Outing(fighter, scenario, tally or NO_TALLY, injury, "")


def unsettled_outing(campaign: Campaign, fighter: Fighter) -> Outing | None:
    """A model's oldest outing whose injury is still to be rolled or answered."""
    asked = fighter.unsettled
    if asked is None:
        outing = find_running_outing(campaign, fighter) if fighter.status != "dead" else None
        return outing if outing and outing.is_to_roll else None
    if asked.purpose.startswith(TO_ANSWER):
        injury = find_injury(campaign, fighter, int(asked.purpose.removeprefix(TO_ANSWER)))
        return outing_of(campaign, fighter, injury) if injury else None
    if scenario := campaign.get(Scenario, int(asked.purpose.removeprefix(TO_ROLL))):
        return outing_in(campaign, fighter, scenario)
    tally = find_unplanned(campaign, fighter, UnplannedTally, asked.moment)
    return Outing(fighter, None, tally or NO_TALLY, None, "")


def is_still_to_roll(campaign: Campaign, fighter: Fighter) -> bool:
    """Whether a model has gone down and has yet to roll. It needs no finished scenario's events."""
    if fighter.unsettled:
        return any(asked.purpose.startswith(TO_ROLL) for asked in fighter.questions)
    return unsettled_outing(campaign, fighter) is not None


def likeliest_scenario(play: Play, fighter: Fighter) -> Scenario | None:
    """The scenario that a result is for unless a button says otherwise. None is one off the books."""
    current, last = (
        scenario_of(play.campaign, fighter.company),
        play.campaign.get(Scenario, fighter.last_game),
    )
    is_postponed = current and last and current.status == "planned" and current.id < last.id
    found = scenarios.likeliest(
        None if is_postponed else current, last, play.now, lambda _: not has_unplanned_outing(play, fighter)
    )
    return found or current


def just_finished(play: Play, fighter: Fighter) -> Outing | None:
    """The model's part in a scenario that has just finished, if nothing suggests that another has begun."""
    last = likeliest_scenario(play, fighter)
    return outing_in(play.campaign, fighter, last) if last and not last.is_open else None


def count_games_before(campaign: Campaign, outing: Outing) -> int:
    """How many games the model's company had finished before this one."""
    own = (game for game in campaign.all(Scenario) if game.side_of(outing.company))
    return count_finished(own, outing.scenario.ended if outing.scenario else None)
