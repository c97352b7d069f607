"""The changes that the rules make to a model's profile and gear. None of them saves the model."""

from rules.battle_companies.data.armies import Army
from rules.battle_companies.data.armoury import Equipment, Wargear
from rules.battle_companies.data.profiles import Profile
from rules.battle_companies.data.recruits import Loadout
from rules.battle_companies.roster.model import FIGURES, HEROIC, STATS, Fighter, index_profiles
from rules.battle_companies.roster.wargear.gear import Piece, Price, Purchase, find_piece
from rules.item import Item
from rules.parsing import MAX_LIST
from rules.refusal import Refusal

_NOTHING_TYPED = dict.fromkeys(["points", *(stat.lower() for stat in FIGURES)])


def take_profile(fighter: Fighter, key: str, profile: Profile) -> Fighter:
    """Have a model take its figures from a profile, in place of any that were typed."""
    heroic = {
        name: max(getattr(fighter, name), getattr(profile.stats, name)) for name in ("might", "will", "fate")
    }
    return fighter.but(
        **_NOTHING_TYPED,
        **heroic,
        kind="hero" if profile.hero else fighter.kind,
        profile=profile.name,
        book_profile=key,
        own_profile=None if index_profiles().get(key) == profile else profile,
    )


def refit(fighter: Fighter, army: Army, loadout: Loadout) -> Fighter:
    """Give a model a new profile and that profile's wargear. It keeps its Equipment and its other items."""
    if not fighter.book_profile and not fighter.is_hero:
        fighter = fighter.but(special_rules=())  # They were typed in from the old profile.
    fighter = copy_from_army(fighter, army)
    kept = [
        item for item in fighter.items if not isinstance(find_piece(item.name, fighter.own_gear), Wargear)
    ]
    issued = [Item(name=piece.name) for piece in army.list_wargear(loadout)]
    fighter = fighter.but(items=[*issued, *kept][:MAX_LIST], purchases=())
    return copy_from_army(take_profile(fighter, loadout.profile, army.all_profiles[loadout.profile]), army)


def copy_from_army(fighter: Fighter, army: Army | None) -> Fighter:
    """Bring up to date the model's copies of its army's own profile and gear.

    What the army no longer has stays as it was, so that no sheet loses its figures.
    """
    if army is None:
        return fighter
    if profile := army.all_profiles.get(fighter.book_profile):
        is_the_books = index_profiles().get(profile.key) == profile
        fighter = fighter.but(own_profile=None if is_the_books else profile)
    offered: list[Piece] = [*army.wargear, *army.equipment]
    offered += [piece for piece in fighter.own_gear if find_piece(piece.key) is None]
    held = [piece for item in fighter.items if (piece := find_piece(item.name, offered))]
    general = [find_piece(one.sold_as, offered) for one in held if isinstance(one, Wargear) and one.sold_as]
    own = {piece.key: piece for piece in (*held, *general) if piece and piece != find_piece(piece.key)}
    return fighter.but(own_gear=list(own.values()))


def give_gear(
    fighter: Fighter, army: Army | None, piece: Piece, *, name: str = "", price: Price | None = None
) -> Fighter:
    """Add an item that counts towards the rating, at the price for a Hero or for a Warrior."""
    if len(fighter.items) >= MAX_LIST:
        raise Refusal(f"{fighter.name} carries {MAX_LIST} items, which is the most. Drop one first.")
    if price is None:
        price = "armoury" if fighter.is_hero or isinstance(piece, Equipment) else "warrior"
    fighter = fighter.but(
        items=(*fighter.items, Item(name=name or piece.name)),
        purchases=(*fighter.list_purchases(), Purchase(key=piece.key, price=price)),
    )
    return copy_from_army(fighter, army)


def take_item(fighter: Fighter, item: Item) -> Fighter:
    items = list(fighter.items)
    items.remove(item)
    fighter = fighter.but(items=items)
    return fighter.but(purchases=fighter.list_purchases())


def make_hero(fighter: Fighter, *, founder: bool = False) -> Fighter:
    """A Warrior becomes a Hero with 1 Fate, and one of a company's first three also has 1 Might and Will.

    Its points as a Warrior pay for its special rules, and its wargear stays at a Warrior's price.
    """
    if fighter.is_hero:
        return fighter
    purchases = [
        Purchase(key=gear.piece.key, price="warrior")
        if gear.price == "armoury" and isinstance(gear.piece, Wargear)
        else Purchase(key=gear.piece.key, price=gear.price)
        for gear in fighter.list_gear()
        if gear.price == "armoury" or Purchase(key=gear.piece.key, price=gear.price) in fighter.purchases
    ]
    gained = HEROIC if founder else ("Fate",)
    return fighter.but(
        **{stat.lower(): min(getattr(fighter, stat.lower()) + 1, STATS[stat]) for stat in gained},
        kind="hero",
        innate_rules=(*fighter.innate_rules, *fighter.special_rules)[:MAX_LIST],
        special_rules=(),
        purchases=purchases,
    )


def increase_stat(hero: Fighter, stat: str) -> Fighter:
    """Make a stat one step better. Shoot is a roll to beat, so 4+ becomes 3+."""
    step = -1 if stat == "Shoot" else 1
    value = hero.find_base_stat(stat)
    if value is not None and not 1 <= value + step <= STATS[stat]:
        raise Refusal(f"{hero.name}'s {stat} can't improve any further. Record another advance, or none.")
    typed: int | None = getattr(hero, stat.lower())
    return hero.but(
        **{stat.lower(): None if typed is None else typed + step},
        increases=hero.increases if stat in HEROIC else (*hero.increases, stat),
    )


def set_stat(fighter: Fighter, stat: str, value: int | None) -> Fighter:
    """Type in the figure that an uninjured model plays with. None goes back to its profile's."""
    fighter = fighter.but(**{stat.lower(): None})
    if value is None or value == fighter.find_stat(stat):
        return fighter
    return fighter.but(**{stat.lower(): value - fighter.count_gear_bonus(stat)})


def keep_figures(before: Fighter, after: Fighter) -> Fighter:
    """Have a changed model play with the figures that were typed for it before the change."""
    for stat in FIGURES:
        if getattr(before, stat.lower()) is not None:
            after = set_stat(after, stat, before.find_stat(stat))
    is_printed = after.printed is not None and after.printed.points == before.points
    return after.but(points=None if is_printed else before.points)


def forget_profile(fighter: Fighter) -> Fighter:
    """Turn a model into one that is kept by hand, with the figures that it has now."""
    purchases = [
        Purchase(key=gear.piece.key, price=gear.price)
        for gear in fighter.list_gear()
        if gear.price != "included"
    ]
    rules = fighter.printed.special_rules if fighter.printed else ()
    by_hand = fighter.but(
        book_profile="",
        own_profile=None,
        points=fighter.base_points,
        purchases=purchases,
        innate_rules=(*rules, *fighter.innate_rules)[:MAX_LIST],
    )
    for stat in FIGURES:
        by_hand = set_stat(by_hand, stat, fighter.find_stat(stat))
    return by_hand
