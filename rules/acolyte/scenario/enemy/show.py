"""/enemy show: the force with its profiles, and the menus that change it."""

from rules.acolyte.book import GOD_RULES
from rules.acolyte.scenario.counts import Battle
from rules.acolyte.scenario.current import button, require_open_scenario
from rules.acolyte.scenario.enemy import bestiary
from rules.acolyte.scenario.enemy.lines import force_lines, god_lines
from rules.acolyte.scenario.muster import Muster
from rules.acolyte.scenario.state import Scenario
from rules.actions import action
from rules.controls import MAX_PICKS, Menu, Offer, Pick, call
from rules.names import MAX_NAME
from rules.play import Play


@action("enemy show", read_only=True)
def show(play: Play, *, scenario: int | None = None) -> None:
    plan = require_open_scenario(play, scenario)
    show_force(play, plan)
    play.result(f"The enemy in {plan.name}")


def show_force(play: Play, plan: Scenario) -> None:
    """Write the enemy's card, with the menus that change the force. Each menu can be used once."""
    play.say(*Muster.of(play.campaign, plan).budget_lines(), *force_lines(play, plan, in_full=True))
    battle = Battle.of(play, plan)
    rows = (
        {row.name: row for row in battle.faction.rows if len(row.name) <= MAX_NAME} if battle.faction else {}
    )
    if kinds := [Pick(label=f"{name}, {bestiary.dv_of(row)} DV", value=name) for name, row in rows.items()]:
        adding = call("enemy add", scenario=plan.id)
        play.offer(Menu(label="Add an enemy", call=adding, option="operative", picks=kinds[:MAX_PICKS]))
    if standing := [Pick(label=f.name, value=str(f.key)) for f in battle.standing("enemy")]:
        removing = call("enemy remove", scenario=plan.id)
        play.offer(Menu(label="Remove an enemy", call=removing, option="enemy", picks=standing[:MAX_PICKS]))
    if god_lines(battle.faction, plan):
        gods = [Pick(label=f"{god}: {rule}", value=god) for god, rule in GOD_RULES.items() if god != plan.god]
        choosing = call("scenario enemy", scenario=plan.id)
        play.offer(Menu(label="Choose another god", call=choosing, option="god", picks=tuple(gods)))
    play.offer(
        button("Back to the scenario", "scenario show", plan, primary=True),
        Offer(label="Redraw enemy", call=call("scenario enemy", scenario=plan.id)),
        Offer(label="Models we own", call=call("enemy collection"), repeatable=True),
    )
    if plan.faction:
        play.offer(button("Budget only", "scenario enemy", plan, faction="none"))
