"""The items on a sheet that the armoury knows, and at which price each counts.

A sheet holds only the items' names, so that adding, giving or dropping one needs no rule of its own.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal

from rules.battle_companies.data.armoury import Equipment, Wargear, load_armoury
from rules.battle_companies.data.profiles import Profile
from rules.frozen import Frozen
from rules.item import Item
from rules.names import slug

Piece = Wargear | Equipment
# "included" is paid for by the model's points. "warrior" is what a Warrior pays: the price of its profile's
# option, or else the armoury's first figure. "armoury" is what a Hero pays, which rises as the Hero grows.
Price = Literal["included", "warrior", "armoury"]


class Purchase(Frozen):
    """An item whose price can't be told from the model's profile."""

    key: str
    price: Price = "armoury"


@dataclass(frozen=True)
class Gear:
    """An item on a sheet, with its entry in the armoury."""

    item: Item
    piece: Piece
    price: Price
    # False for an item that was entered by hand with the model, whose typed points and stats hold it.
    counts: bool = True


@cache
def _index_armoury() -> Mapping[str, Piece]:
    armoury = load_armoury()
    pieces: list[Piece] = [*armoury.wargear.values(), *armoury.equipment.values()]
    return {name: piece for piece in pieces for name in (slug(piece.name), piece.key)}


@lru_cache(maxsize=4096)
def _spellings(name: str) -> tuple[str, str]:
    """An item may end in a remark, as "Hand weapon swap (Mace)" does."""
    return slug(name), slug(re.sub(r" \([^()]*\)$", "", name))


def find_piece(name: str, own: Sequence[Piece] = ()) -> Piece | None:
    """The entry for a name or a key. An army's `own` pieces win over the armoury's."""
    for wanted in _spellings(name):
        for piece in own:
            if wanted in (piece.key, slug(piece.name)):
                return piece
        if found := _index_armoury().get(wanted):
            return found
    return None


def identify_gear(
    items: Iterable[Item], profile: Profile | None, purchases: Sequence[Purchase], own: Sequence[Piece]
) -> list[Gear]:
    """The known items, each with its price. `profile` is None for a model that was entered by hand."""
    known = [(item, piece) for item in items if (piece := find_piece(item.name, own))]
    held = {piece.key for _, piece in known}
    options = [option for option in profile.options if option.wargear in held] if profile else []
    included = [*(profile.wargear if profile else ()), *(key for option in options for key in option.adds)]
    unclaimed = list(purchases)
    gear = []
    for item, piece in known:
        purchase = next((one for one in unclaimed if one.key == piece.key), None)
        if purchase:
            unclaimed.remove(purchase)
            gear.append(Gear(item, piece, purchase.price))
        elif profile is None:
            gear.append(Gear(item, piece, "included", counts=False))
        elif piece.key in included:
            included.remove(piece.key)
            gear.append(Gear(item, piece, "included"))
        else:
            gear.append(Gear(item, piece, "warrior" if profile.find_option(piece.key) else "armoury"))
    return gear


def price_gear(gear: Gear, profile: Profile | None, own: Sequence[Piece], *, is_mighty: bool) -> int:
    """What an item adds to the rating. A Hero `is_mighty` once its Attacks and Wounds come to 3."""
    piece = gear.piece
    if gear.price == "included":
        return 0
    if isinstance(piece, Equipment):
        return piece.points
    option = profile.find_option(piece.key) if profile else None
    listed_points = find_sold_entry(piece, own).points
    if option and (gear.price == "warrior" or listed_points is None):
        return option.points or 0  # Where no source gives them, the player is asked for the model's points.
    if listed_points is None:
        return 0
    return listed_points[1] if is_mighty and gear.price == "armoury" else listed_points[0]


def find_sold_entry(piece: Wargear, own: Sequence[Piece]) -> Wargear:
    """The entry that has this wargear's prices. A Two-handed axe is sold as a Two-handed weapon."""
    general = find_piece(piece.sold_as, own) if piece.sold_as else None
    return general if isinstance(general, Wargear) else piece
