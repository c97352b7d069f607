"""Finding the scenario that a command or a button is for, and who may act in it."""

from collections.abc import Iterator
from itertools import islice, takewhile
from typing import cast

from rules import scenarios
from rules.acolyte.campaign.adventure.chapters import join_adventure
from rules.acolyte.roster.model import Operative
from rules.acolyte.scenario.state import Count, Leads, Scenario
from rules.campaign import Campaign
from rules.controls import Offer, call
from rules.ledger import Event
from rules.lookup import name_apart
from rules.play import Play
from rules.records import Model
from rules.refusal import Refusal
from rules.report import note
from rules.rights import answers_for, is_among, list_players, require_among


def newest_first(campaign: Campaign) -> Iterator[Scenario]:
    """Iterate over the scenarios without copying them, so that a long history slows nothing down."""
    return reversed(cast(dict[int, Scenario], campaign.shelves.get(Scenario, {})).values())


def latest(campaign: Campaign) -> Scenario | None:
    return next(newest_first(campaign), None)


def current(campaign: Campaign) -> Scenario | None:
    """The scenario that is planned or running. Only the latest can be."""
    scenario = latest(campaign)
    return scenario if scenario and scenario.is_open else None


def running(campaign: Campaign) -> Scenario | None:
    scenario = latest(campaign)
    return scenario if scenario and scenario.status == "running" else None


def played_before(campaign: Campaign, scenario: Scenario | None, most: int) -> list[Scenario]:
    """List the scenarios that ended before one, or before now, and may have been played, newest first."""
    earlier = (s for s in newest_first(campaign) if scenario is None or s.id < scenario.id)
    return list(islice((s for s in earlier if s.was_played and not s.is_open), most))


def reload(play: Play, scenario: Scenario) -> Scenario:
    return play.campaign.get(Scenario, scenario.id) or scenario


def draft_scenario(play: Play) -> Scenario:
    """Make an unsaved scenario with no mission yet, and with what the last one left for it."""
    last = latest(play.campaign)
    leads = Leads(auxiliary_dv=last.contacts if last else 0)
    if last and last.status == "cancelled" and last.turning_point == 1:
        leads = last.leads
    played = sum(scenario.status != "cancelled" for scenario in newest_first(play.campaign))
    difficulty = last.difficulty if last else "normal"
    draft = Scenario(id=play.new_id(), name=f"Scenario {played + 1}", leads=leads, difficulty=difficulty)
    return join_adventure(play, draft)


def require_scenario(play: Play, card: int) -> Scenario:
    """Return the scenario whose id is on a pressed button, whether it is open or over."""
    return scenarios.require_scenario(play, Scenario, card)


def scenario_of_card(play: Play, card: int | None) -> Scenario | None:
    """Return the open scenario, if any. Refuse if `card`, the id on a pressed button, is of one that is over.

    A card whose mission was replaced leads to the mission that replaced it.
    """
    scenario = current(play.campaign)
    if card is not None:
        since = takewhile(lambda other: other.id >= card, newest_first(play.campaign))
        if (
            not scenario
            or not play.campaign.get(Scenario, card)
            or not all(s.is_open or s.replaced for s in since)
        ):
            raise Refusal("That card's scenario is over. /scenario show has the current one.")
    play.about(scenario)
    return scenario


def require_open_scenario(play: Play, card: int | None) -> Scenario:
    if scenario := scenario_of_card(play, card):
        return scenario
    raise Refusal(
        "No scenario is planned or running. /scenario generate plans one.",
        Offer(label="Generate a scenario", call=call("scenario generate"), primary=True),
    )


def find_or_plan_scenario(play: Play, card: int | None) -> Scenario:
    """Return the open scenario, or plan one with no mission if there is none."""
    if scenario := scenario_of_card(play, card):
        return scenario
    with play.incidentally():
        return play.put(draft_scenario(play))


def start_if_planned(play: Play) -> Scenario | None:
    """Return the open scenario, if any, and start it if it was only planned."""
    scenario = current(play.campaign)
    if scenario and scenario.status == "planned":
        scenario = scenarios.start(play, scenario.but(started_at=play.now), in_passing=True)
        play.aside(note(f"{scenario.name} is now under way."))
    play.about(scenario)
    return scenario


def date_before_the_game(play: Play, event: Event, picked: Operative | None) -> None:
    """An Investigation rolled during its scenario counts from before it, unless it picks a latecomer."""
    scenario = running(play.campaign)
    if scenario and scenario.began and not (picked and picked.id >= scenario.began):
        play.put(event.but(moment=scenario.began - 1))


def unstart_if_untouched(play: Play, key: int | None) -> None:
    """Make a scenario planned again if a roll started it and has since been moved to another."""
    started = running(play.campaign)
    if not started or started.id != key or started.tracked or started.dropped:
        return
    if play.campaign.all(Count) or any(o.down or o.fresh_scars for o in play.campaign.all(Operative)):
        return
    if scenarios.unstart_if_empty(play, started):
        play.put(reload(play, started).but(started_at=None))
        play.say(note(f"{started.name} is planned again."))


def list_unfinished(play: Play, scenario: Scenario | None) -> list[Offer]:
    """List buttons that finish this scenario if it has no result, and the one before if it is closed."""
    earlier = (s for s in newest_first(play.campaign) if scenario is None or s.id < scenario.id)
    last = next((s for s in earlier if s.status in ("finished", "closed")), None)
    unfinished = [other for other in (scenario, last) if other and not other.is_open and other.result is None]
    return [
        button(f"Finish {name_apart(play.campaign, other)}", "scenario finish", other) for other in unfinished
    ]


def offer_to_finish(play: Play, scenario: Scenario | None) -> None:
    play.offer(*list_unfinished(play, scenario))


def end_turn_button(scenario: Scenario) -> Offer:
    turn = scenario.turning_point
    return button(f"End Turning Point {turn}", "scenario event", scenario, turning_point=turn)


def reports_for(play: Play, operative: Model) -> bool:
    """Tell whether an operative is on the caller's side of a report, without their naming it."""
    return answers_for(play, operative.player, list_players(play))


def in_retinue(play: Play) -> bool:
    return is_among(play, _players(play))


def require_retinue(play: Play, deed: str) -> None:
    require_among(play, _players(play), deed)


def _players(play: Play) -> list[int | None]:
    """List the players who own an operative. None stands for anyone, as when there are no operatives."""
    return list(list_players(play)) or [None]


def button(
    label: str, verb: str, scenario: Scenario, *, primary: bool = False, **options: int | str
) -> Offer:
    """Make a button for an action on a scenario. It is repeatable, so the action must guard itself."""
    return Offer(
        label=label, call=call(verb, scenario=scenario.id, **options), primary=primary, repeatable=True
    )
