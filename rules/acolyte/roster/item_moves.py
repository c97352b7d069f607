"""Replaying an /item command on sheets whose finds a late report has aged.

The command's edit holds the item as it was then, such as a new find. If that find has since been moved to an
earlier scenario, it was already free when it changed hands, and has to arrive as such.
"""

from collections import Counter

from rules.campaign import Campaign
from rules.commands.item import item_among
from rules.item import Item
from rules.journal import Change
from rules.ledger import Edit
from rules.records import Record

_LISTS = frozenset({"items", "stash"})


def follow_item(campaign: Campaign, edit: Edit) -> Edit:
    """Return an edit that takes the item which its command would take now, and hands it on as it now is."""
    if not edit.verb.startswith("item "):
        return edit
    lists = [(change, key) for change in edit.changes for key in _LISTS & {*(change.before or ())}]
    for change, key in lists:
        for taken in _compare(change, key)[0]:
            held = getattr(campaign.get(Record, change.id), key, ())
            namesakes = [item for item in held if item.name == taken.name]
            if namesakes and (item := item_among(namesakes, taken.name, "")) != taken:
                return edit.but(changes=[_with_age(*each, taken, item) for each in lists])
    return edit


def _compare(change: Change, key: str) -> tuple[list[Item], list[Item]]:
    """List the items that a sheet lost, and those that it gained."""
    old, new = (
        Counter(map(Item.model_validate, (side or {})[key])) for side in (change.before, change.after)
    )
    return [*(old - new).elements()], [*(new - old).elements()]


def _with_age(change: Change, key: str, taken: Item, item: Item) -> Change:
    """Return a change to one list in which whatever was as old as `taken` is as old as `item`."""
    lost, gained = (
        [(each.but(find=item.find) if each.find == taken.find else each).model_dump() for each in side]
        for side in _compare(change, key)
    )
    return change.but(before={key: lost}, after={key: gained})
