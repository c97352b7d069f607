"""/scenario edit: picking the rescue or the Attacker, or rating an opponent outside the bot."""

from typing import Literal

from rules.actions import action
from rules.battle_companies.book import RESCUES
from rules.battle_companies.scenario.rescue import awaiting_rescue, make_rescue, rescue_objective
from rules.battle_companies.scenario.roles import assign_roles
from rules.battle_companies.scenario.state import companies_in, require_open_scenario, require_participant
from rules.battle_companies.scenario.tracker import show_open_scenario
from rules.names import choose
from rules.play import Play
from rules.records import Ref
from rules.refusal import Refusal
from rules.rights import is_among


@action("scenario edit")
def edit(
    play: Play,
    *,
    rescue: str | None = None,
    opponent_rating: int | None = None,
    company: Ref | None = None,
    scenario: int | None = None,
    attacker: Literal[0, 1] | None = None,
) -> None:
    """The last two come from buttons: the scenario, and which of its sides attacks."""
    current = before = require_open_scenario(play, company, scenario)
    require_participant(play, companies_in(play.campaign, current), "change its game")
    if rescue:
        hero = rescue_objective(play.campaign, current) or awaiting_rescue(play.campaign, current)
        if hero is None:
            raise Refusal("Nobody in that game is lost. /scenario generate with mission picks a scenario.")
        if not is_among(play, [hero.player]):
            raise Refusal(f"Only {hero.name}'s player, or a Campaign Master, can pick the rescue.")
        current = make_rescue(
            play, current, hero, choose(rescue, {title: title for title in RESCUES}, "rescue")
        )
        current = assign_roles(play, current)
    if attacker is not None and current.book and current.book.has_attacker and not current.rescue:
        current = current.but(attacker=attacker)
    if opponent_rating is not None:
        home, away = current.sides
        if away.company:
            raise Refusal("Both ratings come from the rosters. /roster edit corrects a model's points.")
        current = current.but(sides=(home, away.but(rating=opponent_rating)))
    if current == before:
        raise Refusal("That changes nothing. Give the other rescue, or an outside opponent's rating.")
    show_open_scenario(play, play.put(current))
