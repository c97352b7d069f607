"""What the end of a scenario does to the retinue: XP and levels, Recovery, promotion and finds.

A basic find is new until its scenario ends, and free through the next. After that it goes to the stash if it
was carried there, and otherwise as the house rule says.
"""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from rules.acolyte.events import Award, Ending, Find
from rules.acolyte.injury.fold import heal_one, passes_recovery_test
from rules.acolyte.progression.fold import survivors_xp, unhurt_xp, with_xp
from rules.acolyte.progression.levels import RARE_EQUIPMENT, with_gain
from rules.acolyte.roster.fold import as_new_acolyte
from rules.acolyte.roster.model import Operative
from rules.acolyte.roster.retinue import retinue
from rules.acolyte.scenario.finds import expires, is_rare
from rules.acolyte.scenario.muster import is_deployed
from rules.acolyte.scenario.state import Result, Scenario
from rules.edits import list_changes
from rules.fold import Book
from rules.item import Item
from rules.ledger import Edit


def apply_find(book: Book, find: Find) -> Find:
    """A search comes before the searcher's fall in the same scenario, whichever was reported first."""
    searcher, item = book.campaign.get(Operative, find.model), Item(name=find.item, find="new")
    fell_there = searcher and searcher.fall and find.scenario and searcher.fall.scenario == find.scenario
    if searcher is None or not find.item or (searcher.status == "dead" and not fell_there):
        return find.but(dormant=True)
    book.put(searcher.even_if_slain(lambda held: held.but(items=(*held.items, item))))
    return find


def apply_ending(book: Book, ending: Ending) -> Ending:
    scenario = book.campaign.get(Scenario, ending.scenario)
    if scenario is None:
        return ending
    present = [operative for operative in book.campaign.all(Operative) if _was_present(operative, scenario)]
    awards = [_end_for(book, operative, scenario, ending) for operative in present]
    if scenario.status == "cancelled":
        return ending.but(awards=awards)

    held = retinue(book.campaign)
    stash = list(held.stash)
    for name in _list_stashed(book, scenario, awards) if any(map(expires, stash)) else ():
        if (free := Item(name=name, find="free")) in stash:
            stash[stash.index(free)] = Item(name=name)
    lying = [item for item in stash if item.find and not is_rare(item)]
    kept = [item.but(find="free") if item in lying else item for item in stash if not expires(item)]
    carried = [item for award in awards if award.stashed for item in award.finds]
    arriving = filter(expires, [*(lying if ending.keeps_unused_finds else ()), *carried])
    if held.id >= 0:
        book.put(held.but(stash=[*kept, *(item.but(find=None) for item in arriving)]))
    return ending.but(awards=awards, stash_finds=lying)


def _list_stashed(book: Book, scenario: Scenario, awards: Sequence[Award]) -> Iterator[str]:
    """Name what those who played put in the stash during a scenario, and so had carried into it."""
    played = {award.operative for award in awards if award.played}
    since = book.campaign.ledger.since(scenario.began or 0)
    for event in takewhile(lambda event: event.moment < book.event.moment, since):
        if isinstance(event, Edit) and event.verb == "item stash" and played.intersection(event.needs):
            yield from (
                name for change in event.changes for *_, gained in list_changes(change) for name in gained
            )


def _was_present(operative: Operative, scenario: Scenario) -> bool:
    """The fallen have no part in a scenario, nor has the new Acolyte who replaces one who fell in it."""
    if operative.down or is_deployed(operative, scenario):
        return True
    return operative.status != "dead" and not (operative.succeeds and operative.joins_after == scenario.id)


def _end_for(book: Book, operative: Operative, scenario: Scenario, ending: Ending) -> Award:
    award = Award(
        operative=operative.id,
        kind=operative.plays_as,
        played=bool(operative.down) or is_deployed(operative, scenario),
        resting=operative.status == "resting",
        down=operative.down,
        slain=operative.status == "dead",
        promoted=operative.status != "dead" and operative.promoted_in is not None,
    )
    if scenario.result and not award.slain:
        award = _debrief(book, operative, award, scenario, scenario.result)
        operative = book.campaign.get(Operative, operative.id) or operative
    if award.promoted:
        operative = as_new_acolyte(operative)
    finds = [item for item in operative.items if item.find or is_rare(item)]
    if finds and scenario.status != "cancelled" and not award.slain:
        operative = _age_finds(operative, finds)
        award = award.but(finds=finds, stashed=award.played or ending.keeps_unused_finds)
    book.put(operative.but(down=None, fresh_scars=()))
    return award


def _debrief(book: Book, operative: Operative, award: Award, scenario: Scenario, result: Result) -> Award:
    """Give the scenario's XP and levels, and then make the Recovery test for any scar from before it."""
    unhurt = unhurt_xp(award.kind, result, scenario.difficulty)
    if award.played:
        xp, after = survivors_xp(award.kind, unhurt, award.down), operative.but(sat_out=0)
    else:
        rested = "ready" if operative.status == "resting" else operative.status
        xp, after = 0, operative.but(sat_out=operative.sat_out + 1, status=rested)
    after = book.put(with_xp(after, xp))
    award = award.but(
        unhurt_xp=unhurt, xp=xp, total_xp=after.xp, level_before=operative.level, level=after.level
    )

    old_scars = [scar for scar in after.scars if scar not in after.fresh_scars]
    if not old_scars:
        return award
    if not passes_recovery_test(book, after, scenario.id, final=result.final):
        return award.but(recovered=False)
    return award.but(recovered=True, healed=heal_one(book, after, old_scars, scenario.id))


def _age_finds(operative: Operative, finds: Sequence[Item]) -> Operative:
    """Make new finds free, take off those that were free, and owe a roll for Rare equipment."""
    others = [item for item in operative.items if item not in finds]
    free = [item.but(find="free") for item in finds if not is_rare(item) and not expires(item)]
    operative = operative.but(items=[*others, *free])
    for _ in filter(is_rare, finds):
        operative = with_gain(operative, RARE_EQUIPMENT)
    return operative
