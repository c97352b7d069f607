"""The plan of the board that goes with a briefing."""

from rules.battle_companies.data.board import Shape
from rules.battle_companies.data.scenarios import BookScenario
from rules.battle_companies.scenario.state import Scenario
from rules.pictures import BoardPlan, Marking
from rules.play import Play


def attach_plan(play: Play, scenario: Scenario) -> None:
    """Add the plan of one of the book's scenarios to the card. A group's own scenario has none."""
    if scenario.book:
        play.illustrate(build_plan(scenario.book))


def build_plan(scenario: BookScenario) -> BoardPlan:
    board = scenario.board
    return BoardPlan(
        name=scenario.name,
        width=board.width,
        depth=board.depth,
        markings=tuple(map(_mark, board.shapes)),
        caption=board.caption,
    )


def _mark(shape: Shape) -> Marking:
    return Marking(places=shape.places, **shape.model_dump(include=set(Marking.model_fields)))
