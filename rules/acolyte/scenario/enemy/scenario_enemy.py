"""/scenario enemy: drawing the force again, or naming its SPECIALIST or its god."""

from rules.acolyte.book import GOD_RULES
from rules.acolyte.scenario.counts import faction_of
from rules.acolyte.scenario.current import require_open_scenario, require_retinue
from rules.acolyte.scenario.enemy.force import (
    choose_faction,
    draw_force,
)
from rules.acolyte.scenario.enemy.show import show_force
from rules.actions import action
from rules.names import choose
from rules.play import Play
from rules.refusal import Refusal
from rules.rights import require_master


@action("scenario enemy")
def redraw(
    play: Play,
    *,
    faction: str | None = None,
    specialist: str | None = None,
    god: str | None = None,
    scenario: int | None = None,
) -> None:
    """Draw the enemy force again. Naming only the SPECIALIST or the god changes that and keeps the force."""
    if god and not (faction or specialist):
        require_retinue(play, "choose the cult's god")
    else:
        require_master(play, "redraw the enemy force or pick its SPECIALIST")
    plan = require_open_scenario(play, scenario)
    if god:
        plan = plan.but(god=choose(god, {name: name for name in GOD_RULES}, "god"))
    if faction or not (specialist or god):
        if faction or not faction_of(play, plan):
            plan = plan.but(faction=choose_faction(play, faction))
        plan = draw_force(play, plan.but(specialist=""))
    if specialist:
        table = faction_of(play, plan)
        if table is None:
            raise Refusal("This scenario has no faction to pick a SPECIALIST from. Name a faction too.")
        plan = plan.but(specialist=choose(specialist, {row.name: row.name for row in table.rows}, "enemy"))
    show_force(play, play.put(plan))
    play.result(f"The enemy in {plan.name}")
