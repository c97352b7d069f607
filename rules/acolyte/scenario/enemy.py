"""The enemy force and its reinforcements."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rules import library
from rules.acolyte.scenario import bestiary
from rules.acolyte.scenario.current import button, current, require_open_scenario
from rules.acolyte.scenario.muster import ADVISED_OPERATIVES, Muster
from rules.acolyte.scenario.state import Enemy, Scenario
from rules.actions import action, suggests
from rules.controls import Offer, call
from rules.names import choose, counted, slug
from rules.parsing import is_nothing
from rules.play import Options, Play
from rules.refusal import Refusal
from rules.report import Step, fact, heading, note, warning
from rules.rights import require_master
from rules.tables import Table

MAX_BUDGET = 300
GODS = ("Khorne", "Nurgle", "Slaanesh", "Tzeentch")


def choose_faction(play: Play, typed: str | None) -> str | None:
    """A faction's key: drawn unless it was named, and None for the budget alone."""
    if typed is None or slug(typed) in ("roll", "random"):
        known = library.of_kind(play, "faction")
        return (play.pick("Faction", known, lambda table: table.label) if len(known) > 1 else known[0]).key
    return None if is_nothing(typed) else library.table_named(play, typed, "faction").key


def _faction(play: Play, scenario: Scenario) -> Table | None:
    """Return the faction's table, or None if there is none or it has been removed."""
    return library.tables(play).get(scenario.faction or "")


def draw_force(play: Play, scenario: Scenario) -> Scenario:
    """Draw a new enemy force, and return the scenario with it, unsaved."""
    budget, faction = Muster.of(play.campaign, scenario).budget, _faction(play, scenario)
    if faction is None:
        return scenario.but(budget=budget, enemies=(), specialist="")
    enemies = (
        bestiary.draw(play.dice, faction, budget, scenario.reinforcements) if budget <= MAX_BUDGET else []
    )
    names = list(dict.fromkeys(row.name for row in bestiary.specialists(faction)))
    specialist = scenario.specialist or (names[play.dice.pick([1] * len(names))] if names else "")
    god = scenario.god or GODS[play.dice.pick([1] * len(GODS))]
    return scenario.but(budget=budget, enemies=enemies, specialist=specialist, god=god)


def keep_to_budget(play: Play, scenario: Scenario) -> Scenario:
    """Redraw the enemy if their budget has changed, unless play has begun and they are on the board."""
    if scenario.status == "planned" and Muster.of(play.campaign, scenario).budget != scenario.budget:
        return draw_force(play, scenario)
    return scenario


def _enemy_label(faction: Table | None, scenario: Scenario, name: str) -> str:
    """Name an enemy, adding the form that a Lesser Daemon takes under the cult's god."""
    row = faction and faction.named(name)
    form = row and row.facts.get(scenario.god.lower())
    return f"{name} ({scenario.god} {form})" if form else name


def _tally(faction: Table | None, scenario: Scenario, enemies: Sequence[Enemy]) -> list[str]:
    counts = sorted(Counter(enemies).items(), key=lambda pair: (-pair[0].dv, pair[0].name))
    return [f"{count} × {_enemy_label(faction, scenario, e.name)}, {count * e.dv} DV" for e, count in counts]


def force_lines(play: Play, scenario: Scenario) -> Iterator[Step]:
    faction, enemies = _faction(play, scenario), scenario.enemies
    if not scenario.budget or not (faction or enemies):
        return
    spent = sum(enemy.dv for enemy in enemies)
    yield heading(f"Enemy: {faction.label}, {spent} DV" if faction else f"Enemy: {spent} DV")
    if scenario.budget > MAX_BUDGET:
        yield warning(f"No force is drawn for a budget of more than {MAX_BUDGET} DV.")
        return
    yield from map(note, _tally(faction, scenario, enemies))
    if Muster.of(play.campaign, scenario).budget != scenario.budget:
        when = (
            "They are drawn again at the start."
            if scenario.status == "planned"
            else "/scenario enemy redraws."
        )
        yield warning(f"The enemy were drawn to a budget of {scenario.budget} DV. {when}")
    if spent < scenario.budget:
        yield warning(f"{scenario.budget - spent} DV is unspent: nothing else in the faction fits.")
    if len(enemies) not in ADVISED_OPERATIVES:
        yield note(f"An enemy of {counted(len(enemies), 'operative')} is outside the advised 5-15.")
    yield fact("Deploy them", "evenly across their zone, in cover, with Engage orders.")
    if scenario.specialist:
        yield fact(
            "SPECIALIST", f"{_enemy_label(faction, scenario, scenario.specialist)}, if one is called for."
        )
    if enemies and scenario.has_rule("Exemplar"):
        # The first drawn of those that tie, which is as good as a random one.
        strongest = _enemy_label(faction, scenario, max(enemies, key=lambda enemy: enemy.dv).name)
        yield fact("Exemplar", f"{strongest}, with a Personal Forcefield (4+ invulnerable save).")
    if scenario.reinforcements:
        yield fact("Reinforcements", "; ".join(_tally(faction, scenario, scenario.reinforcements)))


def say_enemy(play: Play, scenario: Scenario) -> None:
    play.say(*Muster.of(play.campaign, scenario).budget_lines(), *force_lines(play, scenario))


def draw_reinforcements(play: Play, scenario: Scenario, dv: int, places: Sequence[str]) -> Scenario:
    """Draw reinforcements, and say where they come on."""
    faction, dv = _faction(play, scenario), min(dv, MAX_BUDGET)
    present = (*scenario.enemies, *scenario.reinforcements)
    drawn = bestiary.draw(play.dice, faction, dv, present) if faction else []
    play.pick("They arrive at", places)
    if faction is None:
        play.say(fact("Reinforcements", f"{dv} DV, of the Campaign Master's choosing."))
        return scenario
    play.say(fact("Reinforcements", "; ".join(_tally(faction, scenario, drawn)) or "none"))
    if unspent := dv - sum(enemy.dv for enemy in drawn):
        play.say(warning(f"{unspent} DV is unspent: nothing else in the faction fits."))
    return scenario.but(reinforcements=(*scenario.reinforcements, *drawn))


@action("scenario enemy")
def enemy(
    play: Play,
    *,
    faction: str | None = None,
    specialist: str | None = None,
    god: str | None = None,
    scenario: int | None = None,
) -> None:
    """Naming only the SPECIALIST or the god keeps the force; anything else draws it again."""
    require_master(play, "change the enemy force")
    plan = require_open_scenario(play, scenario)
    if god:
        plan = plan.but(god=choose(god, {name: name for name in GODS}, "god"))
    if faction or not (specialist or god):
        if faction or not _faction(play, plan):
            plan = plan.but(faction=choose_faction(play, faction))
        plan = draw_force(play, plan.but(specialist=""))
    if specialist:
        table = _faction(play, plan)
        if table is None:
            raise Refusal("This scenario has no faction to pick a SPECIALIST from. Name a faction too.")
        plan = plan.but(specialist=choose(specialist, {row.name: row.name for row in table.rows}, "enemy"))
    play.put(plan)
    say_enemy(play, plan)
    if god:
        play.say(fact("The cult's god", plan.god))
    play.offer(button("Back to the scenario", "scenario show", plan, primary=True))
    play.offer(Offer(label="Redraw enemy", call=call("scenario enemy", scenario=plan.id)))
    if plan.faction:
        play.offer(button("Budget only", "scenario enemy", plan, faction="none"))
    play.result(f"The enemy in {plan.name}")


@suggests("faction")
def factions(play: Play, options: Options) -> list[str]:
    return [*(table.title for table in library.of_kind(play, "faction")), "None"]


@suggests("specialist")
def specialist_names(play: Play, options: Options) -> list[str]:
    scenario, typed = current(play.campaign), options.get("faction")
    table = library.table_named(play, typed, "faction") if typed else scenario and _faction(play, scenario)
    return [row.name for row in bestiary.specialists(table)] if table else []
