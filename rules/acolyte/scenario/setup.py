"""/scenario setup: the random placings that some missions need.

The counts are in the missions' own books, so the players give them and number the things on their board.
"""

from typing import Annotated

from pydantic import Field

from rules.acolyte.scenario.board import DIRECTIONS
from rules.acolyte.scenario.current import button, require_open_scenario, require_retinue
from rules.acolyte.scenario.state import Deck, Effect, Scenario
from rules.actions import action
from rules.controls import Blank, Form, Pick
from rules.dice import D6
from rules.names import listed
from rules.play import Play
from rules.refusal import FormNeeded, Refusal
from rules.report import fact, note

Count = Annotated[int, Field(ge=1, le=50)]

GROWTHS = 6
JAMMERS, INFILTRATION, HIDEOUS_GROWTHS = "Hatchway Jammers", "Infiltration", "Hideous Growths"

_OBJECTIVES = Blank(option="objectives", label="How many objectives are there?", required=True)
_JAMMED = "Jammed hatchways"
_HIDING = Blank(
    option="hidden",
    label="When do you learn which are jammed?",
    picks=(Pick(label="Now", value="no"), Pick(label="As each is tried, from a hidden deck", value="yes")),
)
_QUESTIONS = {
    JAMMERS: (
        Blank(option="hatchways", label="How many hatchways are there?", required=True),
        Blank(option="jammed", label="How many does the mission jam?", required=True),
    ),
    INFILTRATION: (_OBJECTIVES, Blank(option="tokens", label="How many detection tokens?", required=True)),
    HIDEOUS_GROWTHS: (_OBJECTIVES,),
}


def setup_rule(scenario: Scenario) -> str | None:
    return next((rule for rule in _QUESTIONS if scenario.has_rule(rule)), None)


@action("scenario setup")
def setup(
    play: Play,
    *,
    hatchways: Count | None = None,
    jammed: Count | None = None,
    objectives: Count | None = None,
    tokens: Count | None = None,
    hidden: bool = False,
    scenario: int | None = None,
) -> None:
    require_retinue(play, "set the scenario up")
    plan = require_open_scenario(play, scenario)
    if scenario and (plan.setup or plan.deck):
        raise Refusal("The set-up rolls are made, and /scenario show has them. /scenario setup rolls again.")
    given = {"hatchways": hatchways, "jammed": jammed, "objectives": objectives, "tokens": tokens}
    rule = JAMMERS if hatchways or jammed else INFILTRATION if tokens else setup_rule(plan)
    if rule is None:
        raise Refusal(
            f"{plan.name} has no set-up rolls. For a mission of your own, give hatchways and jammed, "
            "or objectives and tokens."
        )
    if missing := tuple(blank for blank in _QUESTIONS[rule] if given[blank.option] is None):
        blanks = (*missing, _HIDING) if rule == JAMMERS and not hidden else missing
        raise FormNeeded(Form(title=rule, call=play.call, blanks=blanks))
    if hatchways and jammed and hidden:
        _make_deck(play, plan, hatchways, jammed)
        return
    if hatchways and jammed:
        plan = plan.but(deck=None)
        placed = Effect(name=_JAMMED, text=_pick_numbers(play, jammed, hatchways, "hatchways"))
    elif objectives and tokens:
        placed = Effect(
            name="Detection tokens on objectives", text=_pick_numbers(play, tokens, objectives, "objectives")
        )
    else:
        scattered: list[str] = []
        for growth in range(1, GROWTHS + 1):
            scattered.append(_scatter(play, growth, objectives or 1, scattered))
        placed = Effect(name="Growths", text="; ".join(scattered))
    play.put(plan.but(setup=(*(kept for kept in plan.setup if kept.name != placed.name), placed)))
    numbered = "hatchways" if rule == JAMMERS else "objectives"
    play.lead(
        fact(placed.name, placed.text),
        note(f"Number the {numbered} from the north-west, as you would read a page."),
    )
    play.offer(button("Back to the scenario", "scenario show", plan, primary=True))
    play.result(f"Set-up: {rule}")


def _make_deck(play: Play, plan: Scenario, hatchways: int, jammed: int) -> None:
    _require_enough(jammed, hatchways, "hatchways")
    others = [placed for placed in plan.setup if placed.name != _JAMMED]
    play.put(plan.but(deck=Deck(hatchways=hatchways, jammed=jammed), setup=others))
    play.say(
        fact("Hatchway deck", f"{jammed} of {hatchways} are jammed, and nobody knows which."),
        note("Press Try a hatchway on the tracker the first time that each is tried."),
    )
    play.offer(button("Back to the scenario", "scenario show", plan, primary=True))
    play.result(f"Set-up: {JAMMERS}")


def _require_enough(count: int, among: int, things: str) -> None:
    if count > among:
        raise Refusal(f"{count} can't be picked from {among} {things}. Check the two numbers.")


def _pick_numbers(play: Play, count: int, among: int, things: str) -> str:
    _require_enough(count, among, things)
    numbers = list(range(1, among + 1))
    picked = sorted(numbers.pop(play.pick_quietly(range(len(numbers)))) for _ in range(count))
    return f"{listed([str(number) for number in picked])}, of {among}"


def _scatter(play: Play, growth: int, objectives: int, taken: list[str]) -> str:
    """Roll a Growth's distance, and pick among the places at that distance that have no Growth yet."""
    inches = play.roll(D6, f"Growth {growth}")
    places = (f'{inches}" {way} of objective {n}' for n in range(1, objectives + 1) for way in DIRECTIONS)
    free = [place for place in places if place not in taken]
    return play.pick_quietly(free)
