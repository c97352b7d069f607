"""/loot: searching an object."""

from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from fractions import Fraction

from rules import library, scenarios
from rules.acolyte.combat.items import say_what_it_is
from rules.acolyte.events import Find, awards_in
from rules.acolyte.progression.abilities import TABLE_KINDS
from rules.acolyte.progression.advance import offer_advances
from rules.acolyte.roster.model import Operative
from rules.acolyte.roster.retinue import put_in_stash
from rules.acolyte.scenario.counts import Battle, add_count, warn_if_out_of_play
from rules.acolyte.scenario.current import (
    current,
    in_retinue,
    played_before,
    require_scenario,
    running,
    scenario_of_card,
    start_if_planned,
    unstart_if_untouched,
)
from rules.acolyte.scenario.damage import describe_wounds, offer_test
from rules.acolyte.scenario.muster import standing
from rules.acolyte.scenario.state import Scenario
from rules.actions import action, suggests
from rules.campaign import Campaign
from rules.controls import Offer, call
from rules.dice import D3
from rules.item import Item
from rules.kept_rolls import keeping_anothers_dice
from rules.ledger import count_finished
from rules.lookup import model_named, name_apart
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
    is_scenarios_own: bool


def search(play: Play, table: Table, past: Scenario | None = None) -> Found:
    find = library.roll_through(play, table)
    stands_for = aliases(play.campaign, past).get(find.row.key)
    name, chance = stands_for or find.name, library.chance_of(play, table, stands_for or find.row.name)
    if slug(name) in ("garbage", "booby-trap"):
        unset = "This scenario has no item of its own. " if stands_for else ""
        return Found(name, f"{unset}Nothing worth carrying.", chance, None, bool(stands_for))
    printed = play.game.tables["loot"].named(name)  # a group's own table may give only the name
    effect = (not stands_for and find.row.effect) or (printed and printed.effect)
    return Found(
        name, effect or "It can be equipped at once.", chance, Item(name=name, find="new"), bool(stands_for)
    )


@action("loot", may_start_campaign=True)
def loot(
    play: Play,
    *,
    name: Ref | None = None,
    table: str = "loot",
    scenario: int | None = None,
    last_game: int | None = None,
) -> None:
    """Search. A button names the open scenario in `scenario`, or one that is over in `last_game`."""
    scenario_of_card(play, scenario)
    searcher = None if name is None else model_named(play, Operative, name, or_add=True)
    past = require_scenario(play, last_game) if last_game else None
    if searcher:
        require_roller(play, searcher)
        _require_searcher(play, searcher, past)
    start = library.table_named(play, table)
    if start.key not in {known.key for known in _loot_tables(play)}:
        raise Refusal(f"{start.title} isn't a table of loot. /table roll rolls on any table.")
    # An onlooker's search, for nobody, is no sign that play has begun.
    ongoing = None
    if past is None:
        ongoing = start_if_planned(play) if searcher or in_retinue(play) else running(play.campaign)
    play.about(ongoing)
    if searcher:
        warn_if_out_of_play(play, ongoing, searcher)
    with _keeping_dice(play, searcher, past or ongoing):
        found = search(play, start, past)
        damage = play.roll(D3, "Trap damage") if slug(found.name) == "booby-trap" else 0
    who = searcher.name if searcher else "The search"
    if damage:
        play.say(fact(found.name, _spring_trap(play, ongoing, searcher, damage)))
        play.result(f"{who} sets off a Booby trap: {damage} damage", "bad", found.chance)
    elif found.item is None:
        last = searcher and found.is_scenarios_own and _find_last_scenario(play, searcher, past or ongoing)
        if searcher and last and last.item:  # It is something after all, if the search was made there.
            _record_find(play, searcher, found, past or ongoing)
        play.say(note(found.effect))
        play.result(f"{who} finds Garbage", "plain", found.chance)
    else:
        _carry(play, searcher, found, found.item, past or ongoing)
        play.say(note(found.effect))
        say_what_it_is(play, found.name)
        play.result(f"{who} finds: {found.name}", "good", found.chance)


def _keeping_dice(
    play: Play, searcher: Operative | None, scenario: Scenario | None
) -> AbstractContextManager[None]:
    if searcher is None:
        return nullcontext()
    place = count_finished(play.campaign.all(Scenario), scenario.ended if scenario else None)
    return keeping_anothers_dice(play, searcher, lambda: f"search after {place}", on_any_table=False)


def _spring_trap(play: Play, scenario: Scenario | None, searcher: Operative | None, damage: int) -> str:
    """Take a trap's damage off a searcher who is on the tracker, and say what it comes to."""
    if not (scenario and searcher) or searcher not in standing(play.campaign, scenario):
        return f"The searcher takes {damage} damage now."
    add_count(play, scenario, what="trap", side="operative", target=searcher.id, amount=damage)
    battle = Battle.of(play, scenario)
    fighter = battle.fighters["operative", searcher.id]
    offer_test(play, battle, fighter)
    return f"The searcher takes {damage} damage now. On the tracker: {describe_wounds(fighter)}."


def _require_searcher(play: Play, searcher: Operative, past: Scenario | None) -> None:
    """One who is slain can still have a forgotten search rolled for a scenario that it lived to see."""
    if past and searcher.id not in awards_in(play.campaign, past):
        raise Refusal(f"{searcher.name} had no part in {past.name}.")
    if past is None and searcher.status == "dead":
        fell_in = play.campaign.get(Scenario, searcher.fall.scenario if searcher.fall else None)
        earlier = _find_last_scenario(play, searcher, fell_in) if fell_in else None
        offers = [
            Offer(
                label=f"In {name_apart(play.campaign, each)}: roll",
                call=play.call.given(scenario=None, last_game=each.id),
            )
            for each in (fell_in, earlier)
            if each and not each.is_open
        ]
        raise Refusal(f"{searcher.name} is slain. Name another operative, or leave the name out.", *offers)


def _find_last_scenario(play: Play, searcher: Operative, before: Scenario | None) -> Scenario | None:
    played = (each for each in played_before(play.campaign, before, 3) if each.status != "cancelled")
    last = next(played, None)
    return last if last and searcher.id in awards_in(play.campaign, last) else None


def _offer_last_scenario(play: Play, searcher: Operative, find: Find, scenario: Scenario | None) -> None:
    if last := _find_last_scenario(play, searcher, scenario):
        moving = call("loot count", name=searcher.id, item=find.item, scenario=last.id, entry=find.entry)
        play.offer(Offer(label=f"Count it for {name_apart(play.campaign, last)}", call=moving))


@action("loot count")
def count_find(play: Play, *, name: int, item: str, scenario: int, entry: int | None = None) -> None:
    """Move a find to a scenario that has ended: that of a log entry, or else the first such since."""
    searcher, played = model_named(play, Operative, name), require_scenario(play, scenario)
    require_roller(play, searcher)
    since = play.campaign.ledger.since(played.ended + 1) if played.ended else ()
    alike = (e for e in since if isinstance(e, Find) and (e.model, e.item) == (name, item))
    find = next((each for each in alike if entry in (None, each.entry)), None)
    if find is None:
        what = item or "Garbage"
        raise Refusal(f"{searcher.name} has found no {what} since {played.name}. /item list shows its items.")
    if searcher.id not in awards_in(play.campaign, played):  # A release offered this to a newcomer too.
        raise Refusal(f"{searcher.name} wasn't in the retinue for {played.name}, so the find stays as it is.")
    play.about(play.campaign.get(Scenario, find.scenario))
    moved = scenarios.move(play, find.but(item=played.item or "") if find.is_scenarios_own else find, played)
    play.book()
    unstart_if_untouched(play, find.scenario)
    offer_advances(play, model_named(play, Operative, name))
    _offer_last_scenario(play, searcher, moved, played)
    play.result(f"{moved.item or 'Garbage'} was found in {name_apart(play.campaign, played)}")


def _carry(
    play: Play, searcher: Operative | None, found: Found, item: Item, scenario: Scenario | None
) -> None:
    if searcher is None:
        play.aside(note("No operative was named, so it is on nobody's sheet."))
    elif len(searcher.items) >= MAX_LIST:
        put_in_stash(play, item.but(find=None))
        play.say(warning(f"{searcher.name} already carries {MAX_LIST} items, so it goes to the stash."))
    else:
        choosing = call("item options", name=searcher.id, item=item.name)
        play.offer(Offer(label="Give, use or stash it", call=choosing, repeatable=True))
        _record_find(play, searcher, found, scenario)


def _record_find(play: Play, searcher: Operative, found: Found, scenario: Scenario | None) -> None:
    item = found.name if found.item else ""
    find = play.record(Find, scenario, model=searcher.id, item=item, is_scenarios_own=found.is_scenarios_own)
    play.book()
    _offer_last_scenario(play, searcher, find, scenario)


def aliases(campaign: Campaign, past: Scenario | None = None) -> Mapping[str, str]:
    scenario = past or current(campaign)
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
