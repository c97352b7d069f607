"""/loot: searching an object."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from rules import library
from rules.acolyte.progression.abilities import TABLE_KINDS
from rules.acolyte.progression.advance import offer_advances
from rules.acolyte.roster.model import Operative
from rules.acolyte.roster.retinue import put_in_stash
from rules.acolyte.scenario.counts import Battle, add_count, warn_if_out_of_play
from rules.acolyte.scenario.current import (
    current,
    in_retinue,
    offer_rolls,
    played_before,
    require_scenario,
    running,
    scenario_of_card,
    start_if_planned,
    unstart_if_untouched,
)
from rules.acolyte.scenario.damage import describe_wounds, offer_test
from rules.acolyte.scenario.finds import age_finds, describe_finds
from rules.acolyte.scenario.muster import standing
from rules.acolyte.scenario.state import Scenario
from rules.actions import action, suggests
from rules.campaign import Campaign
from rules.controls import Offer, call
from rules.dice import D3
from rules.item import Item
from rules.lookup import model_named
from rules.names import slug
from rules.parsing import MAX_LIST
from rules.play import Options, Play
from rules.records import Ref
from rules.refusal import Refusal
from rules.report import fact, note, warning
from rules.rights import require_roller
from rules.tables import Table

# Our name for that row, and the book's, which a pasted table keeps.
_SCENARIO_ITEM = (
    "scenario-item",
    "scenario-defined-item",
    "scenario-defined-item-or-garbage-if-none-defined",
)


@dataclass(frozen=True)
class Found:
    name: str
    effect: str
    chance: Fraction | None
    item: Item | None  # None for Garbage or a trap


def search(play: Play, table: Table) -> Found:
    find = library.roll_through(play, table)
    stands_for = aliases(play.campaign).get(find.row.key)
    name, chance = stands_for or find.name, library.chance_of(play, table, stands_for or find.row.name)
    if slug(name) in ("garbage", "booby-trap"):
        unset = "This scenario has no item of its own. " if stands_for else ""
        return Found(name, f"{unset}Nothing worth carrying.", chance, None)
    printed = play.game.tables["loot"].named(name)  # a group's own table may give only the name
    effect = (not stands_for and find.row.effect) or (printed and printed.effect)
    return Found(name, effect or "It can be equipped at once.", chance, Item(name=name, find="new"))


@action("loot", may_start_campaign=True)
def loot(play: Play, *, name: Ref | None = None, table: str = "loot", scenario: int | None = None) -> None:
    scenario_of_card(play, scenario)
    searcher = None if name is None else model_named(play, Operative, name, or_add=True)
    if searcher:
        require_roller(play, searcher)
        if searcher.status == "dead":
            raise Refusal(f"{searcher.name} is slain. Name another operative, or leave the name out.")
    start = library.table_named(play, table)
    if start.key not in {known.key for known in _loot_tables(play)}:
        raise Refusal(f"{start.title} isn't a table of loot. /table roll rolls on any table.")
    # An onlooker's search, for nobody, is no sign that play has begun.
    ongoing = start_if_planned(play) if searcher or in_retinue(play) else running(play.campaign)
    play.about(ongoing)
    if searcher:
        warn_if_out_of_play(play, ongoing, searcher)
    found = search(play, start)
    who = searcher.name if searcher else "The search"
    if slug(found.name) == "booby-trap":
        damage = play.roll(D3, "Trap damage")
        play.say(fact(found.name, _spring_trap(play, ongoing, searcher, damage)))
        play.result(f"{who} sets off a Booby trap: {damage} damage", "bad", found.chance)
    elif found.item is None:
        play.say(note(found.effect))
        play.result(f"{who} finds Garbage", "plain", found.chance)
    else:
        _carry(play, searcher, found.item)
        if searcher and not (ongoing and ongoing.tracked):
            _offer_last_scenario(play, searcher, found.item, ongoing)
        play.say(note(found.effect))
        play.result(f"{who} finds: {found.name}", "good", found.chance)
    if ongoing:
        offer_rolls(play, ongoing)


def _spring_trap(play: Play, scenario: Scenario | None, searcher: Operative | None, damage: int) -> str:
    """Take a trap's damage off a searcher who is on the tracker, and say what it comes to."""
    if not (scenario and searcher) or searcher not in standing(play.campaign, scenario):
        return f"The searcher takes {damage} damage now."
    add_count(play, scenario, what="trap", side="operative", target=searcher.id, amount=damage)
    battle = Battle.of(play, scenario)
    fighter = battle.fighters["operative", searcher.id]
    offer_test(play, battle, fighter)
    return f"The searcher takes {damage} damage now. On the tracker: {describe_wounds(fighter)}."


def _offer_last_scenario(play: Play, searcher: Operative, item: Item, scenario: Scenario | None) -> None:
    for last in played_before(play.campaign, scenario, 1):
        if last.status != "cancelled":
            play.offer(
                Offer(
                    label=f"Count it for {last.name}",
                    call=call("loot count", name=searcher.id, item=item.name, scenario=last.id),
                )
            )


@action("loot count")
def count_find(play: Play, *, name: int, item: str, scenario: int) -> None:
    """Treat a new find as one from a scenario that has ended."""
    searcher, played = model_named(play, Operative, name), require_scenario(play, scenario)
    require_roller(play, searcher)
    find = Item(name=item, find="new")
    if find not in searcher.items:
        raise Refusal(f"{searcher.name} no longer has {item} as a new find. /roster edit corrects its items.")
    offer_advances(play, play.put(age_finds(searcher, [find]), quietly=True))
    play.say(*describe_finds(searcher.name, [find], stashed=False))
    scenario_begun = running(play.campaign)
    unstart_if_untouched(play, scenario_begun.id if scenario_begun else None)
    play.result(f"{item} was found in {played.name}")


def _carry(play: Play, searcher: Operative | None, item: Item) -> None:
    if searcher is None:
        play.aside(note("No operative was named, so it is on nobody's sheet."))
    elif len(searcher.items) >= MAX_LIST:
        put_in_stash(play, item.but(find=None))
        play.say(warning(f"{searcher.name} already carries {MAX_LIST} items, so it goes to the stash."))
    else:
        play.put(searcher.but(items=(*searcher.items, item)))


def aliases(campaign: Campaign) -> Mapping[str, str]:
    scenario = current(campaign)
    return dict.fromkeys(_SCENARIO_ITEM, (scenario and scenario.item) or "Garbage")


def _loot_tables(play: Play) -> list[Table]:
    """The loot tables, and those of the group's own that aren't for something else."""
    known, printed = library.tables(play), play.game.tables
    others = {known[key].key for key, table in printed.items() if table.kind != "loot"}
    return [
        table
        for table in known.values()
        if table.key not in others and table.kind not in ("faction", *TABLE_KINDS)
    ]


@suggests("loot table")
def loot_tables(play: Play, options: Options) -> list[str]:
    return [table.title for table in _loot_tables(play)]
