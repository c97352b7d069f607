"""What the tracker counts: wounds, kills, VP and CP.

Each count is a record of its own, and how the battle stands is worked out from them in order. So two counts
never touch the same record, and any one of them can be undone. They are summed up when the scenario ends.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

from rules import library
from rules.acolyte.combat.datasheets import Datasheet, of_enemy, of_militia, of_operative
from rules.acolyte.combat.figures import Figures
from rules.acolyte.roster.model import Operative
from rules.acolyte.scenario.current import (
    button,
    current,
    latest,
    newest_first,
    reports_for,
    require_open_scenario,
    start_if_planned,
)
from rules.acolyte.scenario.muster import party
from rules.acolyte.scenario.state import Count, Enemy, Kill, Scenario, Side, Totals
from rules.campaign import Campaign
from rules.play import Play
from rules.records import Attack
from rules.refusal import Refusal
from rules.report import warning
from rules.scenarios import finished_lately
from rules.tables import Table

MAX_CP, MAX_SCORE = 99, 999


@dataclass
class Combatant:
    """An operative, one of the militia or an enemy, as the counts leave it."""

    side: Side
    key: int  # an operative's id, or else its number on its side
    name: str
    wounds: int | None  # None where nobody has entered the stat
    # Every press works the battle out, and few need a datasheet, so each is made when it is first read.
    make_datasheet: Callable[[], Datasheet] = field(compare=False)
    lost: int = 0
    down: bool = False
    own_mark: bool = False  # its own player counted it down, so no other player can take that back

    @cached_property
    def datasheet(self) -> Datasheet:
        return self.make_datasheet()

    @property
    def left(self) -> int | None:
        return None if self.wounds is None else self.wounds - self.lost

    @property
    def injured(self) -> bool:
        return self.wounds is not None and not self.down and 2 * self.lost > self.wounds

    def take(self, amount: int) -> None:
        """Lose wounds. A negative amount heals, and puts one who is down back on its feet."""
        self.lost = max(self.lost + amount, 0)
        if self.wounds is not None and self.lost >= self.wounds:
            self.fall()
        elif amount < 0:
            self.down = False

    def fall(self) -> None:
        self.down = True
        self.lost = self.wounds or self.lost


def enter_operative(figures: Figures, operative: Operative) -> Combatant:
    wounds = operative.full_wounds
    return Combatant(
        "operative", operative.id, operative.name, wounds, partial(of_operative, figures, operative)
    )


def enter_datasheet(datasheet: Datasheet, number: int) -> Combatant:
    return Combatant(datasheet.side, number, datasheet.name, datasheet.profile.wounds, lambda: datasheet)


@dataclass
class Battle:
    """How an open scenario stands, by its counts."""

    scenario: Scenario
    faction: Table | None
    figures: Figures
    operatives: dict[int, Operative]
    enemies: dict[int, Enemy]
    fighters: dict[tuple[Side, int], Combatant]
    counts: list[Count]
    vp: int = 0
    cp_counted: int = 0
    combat_began: bool = False
    slayers: dict[int, int] = field(default_factory=dict)  # an enemy's number, to an operative's id
    fallen: list[Combatant] = field(default_factory=list)  # in the order in which they went down
    activations: dict[int, Count] = field(default_factory=dict)  # in this Turning Point, by enemy

    @staticmethod
    def of(play: Play, scenario: Scenario, *, with_fallen: bool = False) -> "Battle":
        """`with_fallen` keeps the counts of operatives who are now held to have been slain before it."""
        faction = faction_of(play, scenario)
        operatives = {operative.id: operative for operative in party(play.campaign, scenario)}
        if with_fallen:
            operatives |= {o.id: o for o in play.campaign.all(Operative) if o.status == "dead" and o.fall}
        enemies = {enemy.number: enemy for enemy in scenario.numbered().opposition}
        figures = Figures(play.campaign)
        fighters = [enter_operative(figures, operative) for operative in operatives.values()]
        for number, militia in enumerate(scenario.militia, 1):
            fighters.append(enter_datasheet(of_militia(figures, militia, number), number))
        kinds = {enemy.name for enemy in enemies.values()}
        wounds = {
            kind: figures.profile(kind, faction.named(kind) if faction else None).wounds for kind in kinds
        }
        for number, enemy in enemies.items():
            make = partial(of_enemy, figures, faction, enemy.name, number)
            fighters.append(Combatant("enemy", number, f"#{number} {enemy.name}", wounds[enemy.name], make))
        by_key = {(fighter.side, fighter.key): fighter for fighter in fighters}
        battle = Battle(
            scenario, faction, figures, operatives, enemies, by_key, counts_in(play.campaign, scenario)
        )
        for count in battle.counts:
            battle._apply(count)
        for operative in operatives.values():
            if operative.down:
                by_key["operative", operative.id].fall()
                battle.combat_began = True
        return battle

    def _apply(self, count: Count) -> None:
        fighter = self.fighters.get((count.side, count.target))
        if count.what == "vp":
            self.vp = max(0, min(self.vp + count.amount, MAX_SCORE))
        elif count.what == "cp":
            self.cp_counted += count.amount
        elif count.what == "combat":
            self.combat_began = True
        elif count.what == "activation":
            if count.amount == self.scenario.turning_point:
                self.activations[count.target] = count
        elif fighter is None:  # It has since been taken out of the scenario.
            return
        elif count.what not in ("credit", "use"):
            self._hurt(fighter, count)
        if fighter and fighter.down and count.by is not None and count.by in self.operatives:
            self.slayers[fighter.key] = count.by

    def _hurt(self, fighter: Combatant, count: Count) -> None:
        was_down = fighter.down
        if count.what == "down":
            fighter.fall()
        else:
            fighter.take(count.amount)
        if count.what != "trap" and count.amount >= 0:
            self.combat_began = True
        if fighter.down and not was_down:
            fighter.own_mark = count.own
            self.fallen.append(fighter)
        elif was_down and not fighter.down:
            self.fallen.remove(fighter)
            if fighter.side == "enemy":
                self.slayers.pop(fighter.key, None)

    def on_side(self, *sides: Side) -> list[Combatant]:
        return [fighter for fighter in self.fighters.values() if fighter.side in sides]

    def standing(self, *sides: Side) -> list[Combatant]:
        return [fighter for fighter in self.on_side(*sides) if not fighter.down]

    @property
    def ready(self) -> list[Combatant]:
        """The enemies who have yet to activate in this Turning Point."""
        return [fighter for fighter in self.standing("enemy") if fighter.key not in self.activations]

    @property
    def slain(self) -> list[Combatant]:
        return [fighter for fighter in self.fallen if fighter.side == "enemy"]

    @property
    def slain_dv(self) -> int:
        return sum(self.enemies[fighter.key].dv for fighter in self.slain)

    @property
    def untested(self) -> list[Operative]:
        """The operatives who are down and have had no Casualty Test, in the order in which they fell."""
        down = [self.operatives[fighter.key] for fighter in self.fallen if fighter.side == "operative"]
        return [operative for operative in down if not operative.down]

    @property
    def cp(self) -> int:
        """The CP left: the counts, added to the players' own figure or else to what the tables gave."""
        scenario = self.scenario
        start = scenario.leads.cp + scenario.cp_gained if scenario.cp is None else scenario.cp
        return start + self.cp_counted

    @property
    def counts_cp(self) -> bool:
        return self.scenario.cp is not None or any(count.what == "cp" for count in self.counts)

    def sum_up(self) -> Totals:
        kills = [
            Kill(name=self.enemies[key].name, dv=self.enemies[key].dv, operative=self.slayers.get(key))
            for key in (fighter.key for fighter in self.slain)
        ]
        down = tuple(operative.id for operative in self.untested)
        own_marks = tuple(key for key in down if self.fighters["operative", key].own_mark)
        return Totals(vp=self.vp, kills=tuple(kills), down=down, own_marks=own_marks)


def faction_of(play: Play, scenario: Scenario) -> Table | None:
    """Return the faction's table, or None if there is none or it has been removed."""
    return library.tables(play).get(scenario.faction or "")


def counts_in(campaign: Campaign, scenario: Scenario) -> list[Count]:
    return [count for count in campaign.all(Count) if count.scenario == scenario.id]


def open_battle(play: Play) -> Battle | None:
    scenario = current(play.campaign)
    return Battle.of(play, scenario) if scenario else None


def require_battle(play: Play, card: int | None) -> Battle:
    """Return the battle that a count is for. A scenario that was only planned starts."""
    _refuse_late_count(play, card)
    scenario = require_open_scenario(play, card)
    return Battle.of(play, start_if_planned(play) or scenario)


def _refuse_late_count(play: Play, card: int | None) -> None:
    """Lead a count that comes after its scenario has ended to the form that can still take it."""
    ended = play.campaign.get(Scenario, card) if card else latest(play.campaign)
    if ended is None or ended.is_open or ended.replaced:
        return
    if card or ended.status == "closed" or finished_lately(ended, play.now):
        label = "Correct the result" if ended.result else f"Finish {ended.name}"
        raise Refusal(
            f"{ended.name} is over, so nothing was counted. Its form still takes scores and casualties.",
            button(label, "scenario finish", ended, primary=True),
        )


def add_count(play: Play, scenario: Scenario, **fields: Any) -> Count:
    count = Count(id=play.new_id(), scenario=scenario.id, **fields)
    operative = play.campaign.get(Operative, count.target) if count.side == "operative" else None
    play.about(scenario)
    return play.put(count.but(own=operative is not None and reports_for(play, operative)))


def totals_of(play: Play, scenario: Scenario) -> Totals | None:
    """Return what was counted in a scenario, whether it is open or over, or None if nothing was."""
    if counts_in(play.campaign, scenario):
        return Battle.of(play, scenario, with_fallen=True).sum_up()
    return scenario.totals


def close_counts(play: Play, scenario: Scenario) -> Scenario:
    """Remove a scenario's counts and attacks, and return it with their totals, unsaved."""
    totals = totals_of(play, scenario)
    for record in (*counts_in(play.campaign, scenario), *play.campaign.all(Attack)):
        play.remove(record)
    return scenario.but(totals=totals)


def kills_of(campaign: Campaign, operative: Operative) -> list[Kill]:
    """List the enemies that an operative is credited with in the scenarios that are over, newest first."""
    counted = (s.totals for s in newest_first(campaign) if s.totals and s.status != "cancelled")
    return [kill for totals in counted for kill in totals.kills if kill.operative == operative.id]


def warn_if_out_of_play(play: Play, scenario: Scenario | None, *operatives: Operative) -> None:
    """Warn of each of these operatives who is down in the running scenario, or isn't in it."""
    if scenario is None:
        return
    fighters = Battle.of(play, scenario).fighters
    for operative in operatives:
        fighter = fighters.get(("operative", operative.id))
        if fighter is None or fighter.down:
            state = "is down" if fighter else "isn't deployed"
            play.say(warning(f"{operative.name} {state} in {scenario.name}."))
