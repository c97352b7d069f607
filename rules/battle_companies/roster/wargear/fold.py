"""What a purchase gives a model. That depends on its profile and on whether it was a Hero at the time."""

from rules.battle_companies.data.armies import Army
from rules.battle_companies.data.armoury import Wargear
from rules.battle_companies.events import GearBought
from rules.battle_companies.roster.company.army import army_of_model
from rules.battle_companies.roster.fold import add_influence
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.roster.wargear.gear import Piece, find_piece
from rules.battle_companies.roster.wargear.loadout import give_gear, take_item
from rules.fold import Book
from rules.item import Item
from rules.parsing import MAX_LIST
from rules.refusal import Refusal


def receive_gear(book: Book, bought: GearBought) -> GearBought:
    model = book.campaign.get(Fighter, bought.model)
    army = army_of_model(book.campaign, model) if model else None
    piece = find_piece(bought.piece, (*army.wargear, *army.equipment) if army else ())
    if model is None or model.status == "dead" or piece is None:
        return bought.but(dormant=True)
    if model.carries(piece) and not bought.is_spare:  # An earlier promotion has brought it one.
        return bought.but(dormant=True)
    try:
        book.put(equip(model, army, piece, bought.name))
    except Refusal:  # A late report has filled its sheet.
        return bought.but(dormant=True)
    add_influence(book, model.company, -bought.price)
    return bought


def equip(model: Fighter, army: Army | None, piece: Piece, name: str) -> Fighter:
    """The model with a new item, and without whatever that takes the place of."""
    option = model.printed.find_option(piece.key) if model.printed else None
    is_as_printed = option is not None and (not model.is_hero or model.is_wanderer)
    if isinstance(piece, Wargear) and not model.is_creature:
        given_up = {piece.upgrades, *(option.replaces if option and is_as_printed else ())}
        held = [(gear.item, gear.piece) for gear in model.list_gear() if isinstance(gear.piece, Wargear)]
        replaced = [item for item, old in held if old.key in given_up or old.kind == piece.kind == "mount"]
        if piece.choices:
            same_kind = [(old.key != piece.key, item) for item, old in held if old.kind == piece.kind]
            replaced += [min(same_kind, key=lambda pair: pair[0])[1]] if same_kind else []
        for item in replaced:
            model = take_item(model, item)
    model = give_gear(model, army, piece, name=name, price="warrior" if is_as_printed else None)
    extras = (
        (find_piece(key, army.wargear if army else ()) for key in option.adds)
        if option and is_as_printed
        else ()
    )
    return model.but(items=[*model.items, *(Item(name=extra.name) for extra in extras if extra)][:MAX_LIST])
