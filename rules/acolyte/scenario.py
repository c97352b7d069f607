"""A scenario, from its briefing to its end."""

from typing import Literal

from rules.acolyte.operative import Operative
from rules.campaign import Campaign
from rules.game import action
from rules.play import Play
from rules.records import Named
from rules.refusal import Refusal
from rules.report import note
from rules.rights import is_among, require_among

Difficulty = Literal["easy", "normal", "hard"]


class Scenario(Named):
    """Its name is the mission's title."""

    tag = "acolyte.scenario"

    status: Literal["planned", "running", "closed"] = "planned"
    book: str = ""
    killzone: str = ""
    role: str = ""
    rules: tuple[str, ...] = ()
    difficulty: Difficulty = "normal"
    dv: int | None = None  # the retinue's, where it was typed in place of the roster's sum
    environment: str = ""
    environment_effect: str = ""
    item: str | None = None  # what a loot roll of 9 finds


def current(campaign: Campaign) -> Scenario | None:
    """The scenario that is planned or running. There is at most one."""
    return next((s for s in reversed(campaign.all(Scenario)) if s.status in ("planned", "running")), None)


def under_way(play: Play) -> Scenario | None:
    """The running scenario. One that was only planned is started, since play has plainly begun."""
    scenario = current(play.campaign)
    if scenario and scenario.status == "planned":
        if not is_among(play, players(play)):
            return None
        with play.incidentally():
            scenario = play.put(scenario.but(status="running"))
        play.aside(note(f"{scenario.name} is now under way."))
    play.about(scenario)
    return scenario


def players(play: Play) -> list[int | None]:
    """Who plays in the retinue. With no models it is anyone's."""
    return [operative.player for operative in play.campaign.all(Operative)] or [None]


@action("scenario close")
def close(play: Play, *, scenario: int) -> None:
    require_among(play, players(play), "close a scenario")
    running = current(play.campaign)
    if running is None or running.id != scenario:
        raise Refusal("That scenario is already over. Use the command again.")
    play.put(running.but(status="closed"))
    play.result(f"{running.name} is closed")
