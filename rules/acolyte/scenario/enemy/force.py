"""Drawing the enemy force and its reinforcements, and keeping the force to its budget."""

from collections import Counter
from collections.abc import Sequence

from rules import library
from rules.acolyte.book import GOD_RULES
from rules.acolyte.roster.retinue import retinue
from rules.acolyte.scenario.counts import Battle, counts_in, faction_of
from rules.acolyte.scenario.current import current
from rules.acolyte.scenario.enemy import bestiary
from rules.acolyte.scenario.enemy.lines import MAX_BUDGET, tally_enemies, warn_of_unspent
from rules.acolyte.scenario.muster import Muster
from rules.acolyte.scenario.state import Enemy, Scenario
from rules.actions import suggests
from rules.campaign import Campaign
from rules.names import slug
from rules.parsing import is_nothing
from rules.play import Options, Play
from rules.report import fact
from rules.tables import Table

GODS = tuple(GOD_RULES)


def choose_faction(play: Play, typed: str | None) -> str | None:
    """A faction's key: drawn unless it was named, and None for the budget alone."""
    if typed is None or slug(typed) in ("roll", "random"):
        known = library.of_kind(play, "faction")
        return (play.pick("Faction", known, lambda table: table.label) if len(known) > 1 else known[0]).key
    return None if is_nothing(typed) else library.table_named(play, typed, "faction").key


def total_dv(enemies: Sequence[Enemy]) -> int:
    return sum(enemy.dv for enemy in enemies)


def number_enemies(play: Play, scenario: Scenario, enemies: Sequence[Enemy]) -> list[Enemy]:
    """Give new enemies numbers that no other enemy or count has, the strongest first and kinds together."""
    counted = [count.target for count in counts_in(play.campaign, scenario) if count.side == "enemy"]
    last = max([0, *counted, *(enemy.number for enemy in scenario.numbered().opposition)])
    kinds = list(dict.fromkeys(enemy.name for enemy in enemies))
    ordered = sorted(enemies, key=lambda enemy: (-enemy.dv, kinds.index(enemy.name)))
    return [enemy.but(number=number) for number, enemy in enumerate(ordered, last + 1)]


def spare_models(play: Play, scenario: Scenario, faction: Table) -> Counter[str] | None:
    """Count the group's models of a faction that aren't on the board. None if they have recorded none."""
    collection = {slug(name): count for name, count in retinue(play.campaign).collection.items()}
    if not any(row.key in collection for row in faction.rows):
        return None
    spare = Counter({row.name: collection.get(row.key, 0) for row in faction.rows})
    battle = Battle.of(play, scenario)
    spare.subtract(battle.enemies[fighter.key].name for fighter in battle.standing("enemy"))
    return spare


def _draw(play: Play, scenario: Scenario, dv: int) -> list[Enemy]:
    """Draw and number more enemies, beside those that the scenario has."""
    faction = faction_of(play, scenario)
    if faction is None or not 0 < dv <= MAX_BUDGET:
        return []
    drawn = bestiary.draw(play.dice, faction, dv, scenario.opposition, spare_models(play, scenario, faction))
    return number_enemies(play, scenario, drawn)


def draw_force(play: Play, scenario: Scenario) -> Scenario:
    """Draw a new enemy force, and return the scenario with it, unsaved. Those already slain stay in it."""
    budget, faction = Muster.of(play.campaign, scenario).budget, faction_of(play, scenario)
    slain = {fighter.key for fighter in Battle.of(play, scenario).slain}
    if scenario.status == "running":
        scenario = scenario.numbered()
    kept = [enemy for enemy in scenario.enemies if enemy.number in slain]
    wildlife = scenario.wildlife
    scenario = scenario.but(budget=budget, dv_by_hand=0, enemies=kept, force_prepared=False)
    if scenario.status == "planned":  # The force is numbered first, and the wildlife after it.
        scenario, wildlife = scenario.but(wildlife=()), tuple(beast.but(number=0) for beast in wildlife)
    drawn = _draw(play, scenario, budget - total_dv(kept))
    scenario = scenario.but(enemies=(*kept, *drawn), wildlife=wildlife).numbered()
    if faction is None:
        return scenario.but(specialist="")
    names = list(dict.fromkeys(row.name for row in bestiary.specialists(faction)))
    if owned := spare_models(play, scenario.but(enemies=(), reinforcements=()), faction):
        names = [name for name in names if owned[name] > 0]
    specialist = scenario.specialist or (play.pick_quietly(names) if names else "")
    god = scenario.god or play.pick_quietly(GODS)
    return scenario.but(specialist=specialist, god=god)


def keep_to_budget(play: Play, scenario: Scenario) -> Scenario:
    """If the budget has moved before play began, change the force by the difference, and say so."""
    muster = Muster.of(play.campaign, scenario)
    if scenario.status != "planned" or scenario.force_prepared or muster.budget == scenario.budget:
        return scenario
    earlier = f" (it was {scenario.budget})" if scenario.budget else ""
    play.say(fact("Enemy budget", f"{muster.budget} DV{earlier}, against the retinue's {muster.dv}"))
    scenario = scenario.numbered().but(budget=muster.budget)
    if faction_of(play, scenario) is None:
        return scenario
    return refill_force(play, scenario, _trim(scenario.enemies, scenario.force_dv))


def follow_budget(play: Play, before: Campaign) -> None:
    """Change the planned enemy on the card of whichever action has moved their budget."""
    plan = current(play.campaign)
    if plan is None or plan.status != "planned" or not (plan.briefings or plan.budget or plan.dv):
        return
    earlier = before.get(Scenario, plan.id)
    if earlier and Muster.of(before, earlier).budget != Muster.of(play.campaign, plan).budget:
        with play.incidentally():
            play.put(keep_to_budget(play, plan), quietly=True)


def _trim(enemies: Sequence[Enemy], budget: int) -> list[Enemy]:
    """Leave out as few enemies as brings them within a budget, the last to be numbered first."""
    kept = list(enemies)
    while (excess := total_dv(kept) - budget) > 0:
        fitting = [enemy for enemy in kept if enemy.dv <= excess]
        if fitting:
            kept.remove(max(fitting, key=lambda enemy: (enemy.dv, enemy.number)))
        else:
            kept.remove(min(kept, key=lambda enemy: (enemy.dv, -enemy.number)))
    return kept


def refill_force(play: Play, scenario: Scenario, kept: Sequence[Enemy]) -> Scenario:
    """Keep part of the force, draw the rest of its budget, and say what to change on the table."""
    drawn = _draw(play, scenario.but(enemies=kept), scenario.force_dv - total_dv(kept))
    added = number_enemies(play, scenario, drawn)  # so that none takes the number of one that is leaving
    faction, gone = faction_of(play, scenario), [enemy for enemy in scenario.enemies if enemy not in kept]
    for label, enemies in (("Enemies to take off", gone), ("Enemies to add", added)):
        if enemies:
            play.say(fact(label, "; ".join(tally_enemies(faction, scenario, enemies))))
    scenario = scenario.but(enemies=(*kept, *added))
    play.say(*warn_of_unspent(play, scenario.force_dv - total_dv(scenario.enemies), scenario.budget))
    return scenario


def draw_reinforcements(play: Play, scenario: Scenario, dv: int, places: Sequence[str]) -> Scenario:
    """Draw reinforcements, and say where they come on."""
    scenario, faction, dv = scenario.numbered(), faction_of(play, scenario), min(dv, MAX_BUDGET)
    drawn = _draw(play, scenario, dv)
    play.pick("They arrive at", places)
    if faction is None:
        play.say(fact("Reinforcements", f"{dv} DV, of the Campaign Master's choosing."))
        return scenario.but(unlisted_dv=scenario.unlisted_dv + dv)
    play.say(fact("Reinforcements", "; ".join(tally_enemies(faction, scenario, drawn)) or "none"))
    play.say(*warn_of_unspent(play, dv - total_dv(drawn), dv))
    return scenario.but(reinforcements=(*scenario.reinforcements, *drawn))


def fielded_dv(scenario: Scenario) -> int:
    """Return the DV of all the enemies that are known to have taken the field, or 0 if none is."""
    listed = total_dv(scenario.opposition)
    if scenario.enemies and (scenario.faction or scenario.force_prepared):
        return listed + scenario.unlisted_dv
    return max(listed, scenario.budget + scenario.unlisted_dv) if scenario.budget else 0


@suggests("faction")
def factions(play: Play, options: Options) -> list[str]:
    return [*(table.title for table in library.of_kind(play, "faction")), "None"]


@suggests("specialist")
def specialist_names(play: Play, options: Options) -> list[str]:
    scenario, typed = current(play.campaign), options.get("faction")
    table = library.table_named(play, typed, "faction") if typed else scenario and faction_of(play, scenario)
    return [row.name for row in bestiary.specialists(table)] if table else []
