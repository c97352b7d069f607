"""Finding the scenario that a command or a button is for, and who may act in it."""

from collections.abc import Iterator
from typing import cast

from rules.acolyte.roster.model import Operative
from rules.acolyte.scenario.state import Leads, Scenario
from rules.campaign import Campaign
from rules.controls import Offer, call
from rules.play import Play
from rules.refusal import Refusal
from rules.report import note
from rules.rights import is_among, require_among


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


def draft_scenario(play: Play) -> Scenario:
    """Make an unsaved scenario with no mission yet, and with what the last one left for it."""
    last = latest(play.campaign)
    leads = Leads(auxiliary_dv=last.contacts if last else 0)
    if last and last.status == "cancelled" and last.turning_point == 1:
        leads = last.leads
    played = sum(scenario.status != "cancelled" for scenario in newest_first(play.campaign))
    return Scenario(id=play.new_id(), name=f"Scenario {played + 1}", leads=leads)


def scenario_of_card(play: Play, card: int | None) -> Scenario | None:
    """Return the open scenario, if any. Refuse if `card`, the id on a pressed button, is another's."""
    scenario = current(play.campaign)
    if card is not None and (scenario is None or scenario.id != card):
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
        with play.incidentally():
            scenario = play.put(scenario.but(status="running"), quietly=True)
        play.aside(note(f"{scenario.name} is now under way."))
    play.about(scenario)
    return scenario


def in_retinue(play: Play) -> bool:
    return is_among(play, _players(play))


def require_retinue(play: Play, deed: str) -> None:
    require_among(play, _players(play), deed)


def _players(play: Play) -> list[int | None]:
    """Who plays in the retinue. With no models it is anyone's."""
    return [operative.player for operative in play.campaign.all(Operative)] or [None]


def button(
    label: str, verb: str, scenario: Scenario, *, primary: bool = False, **options: int | str
) -> Offer:
    """A button that can be pressed again, since its action only asks, or knows when it is done."""
    return Offer(
        label=label, call=call(verb, scenario=scenario.id, **options), primary=primary, repeatable=True
    )
