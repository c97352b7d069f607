"""/loot: searching an object."""

from collections.abc import Mapping

from rules import library
from rules.acolyte.operative import Operative
from rules.acolyte.scenario import current, under_way
from rules.campaign import Campaign
from rules.dice import D3
from rules.fields import MAX_LIST
from rules.game import Options, action, suggests
from rules.item import Item
from rules.lookup import model_named
from rules.play import Play
from rules.records import Ref
from rules.refusal import Refusal
from rules.report import fact, note, warning
from rules.rights import require_roller


@action("loot", starts=True)
def loot(play: Play, *, name: Ref | None = None, table: str = "loot") -> None:
    searcher = None if name is None else model_named(play, Operative, name, or_add=True)
    if searcher:
        require_roller(play, searcher)
        if searcher.status == "dead":
            raise Refusal(f"{searcher.name} is slain. Name another operative, or leave the name out.")
    start = library.table_named(play, table)
    scenario = under_way(play)
    find = library.roll_through(play, start)
    stands_for = aliases(play.campaign).get(find.row.key)
    found, chance = stands_for or find.name, library.chances(play, start)[stands_for or find.row.name]
    who = searcher.name if searcher else "The search"
    if find.row.key == "booby-trap":
        damage = play.roll(D3, "Trap damage")
        play.say(fact(found, f"The searcher takes {damage} damage now."))
        play.result(f"{who} sets off a Booby trap: {damage} damage", "bad", chance)
    elif find.row.key == "garbage" or stands_for == "Garbage":
        unset = "This scenario has no item of its own. " if stands_for else ""
        play.say(note(f"{unset}Nothing worth carrying."))
        play.result(f"{who} finds Garbage", "plain", chance)
    else:
        item = Item(
            name=found, rare=find.row.key == "rare-equipment", found_in=scenario.id if scenario else None
        )
        if searcher:
            play.put(searcher.but(items=(*searcher.items, item)))
            if len(searcher.items) >= MAX_LIST:
                play.say(warning(f"{searcher.name} carries more than {MAX_LIST} items."))
        play.say(note((not stands_for and find.row.effect) or "It can be equipped at once."))
        if not searcher:
            play.say(note("No operative was named, so it is on nobody's sheet."))
        play.result(f"{who} finds: {found}", "good", chance)


def aliases(campaign: Campaign) -> Mapping[str, str]:
    scenario = current(campaign)
    return {"scenario-item": (scenario and scenario.item) or "Garbage"}


@suggests("loot table")
def loot_tables(play: Play, options: Options) -> list[str]:
    return [table.title for table in library.tables(play).values() if table.kind == "loot" or table.homebrew]
