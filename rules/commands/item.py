"""/item: who carries what, in any game."""

from collections.abc import Callable, Sequence

from rules.actions import action, suggests
from rules.controls import Offer, call
from rules.item import Item, count_out, is_consumable
from rules.lookup import model_named
from rules.names import choose, clean_name, fold
from rules.parsing import MAX_LIST
from rules.play import Options, Play
from rules.records import Model, Ref
from rules.refusal import Refusal
from rules.report import fact, note
from rules.rights import require_player

Equip = Callable[[Model, Item], Model]  # gives a model as it is once it carries an item


def item_among(items: Sequence[Item], typed: str, where: str) -> Item:
    """The item that was named. Of two alike, a find is the one meant, since it won't be kept for long."""
    if not items:
        raise Refusal(f"There is nothing {where}. /item list shows where everything is.")
    named = {item.name: item for item in sorted(items, key=lambda item: item.find is not None)}
    exact = next((item for name, item in named.items() if fold(name) == fold(typed)), None)
    return exact or choose(typed, named, f"item {where}")


def less(items: Sequence[Item], item: Item) -> tuple[Item, ...]:
    place = items.index(item)
    return (*items[:place], *items[place + 1 :])


def new_item(typed: str) -> Item:
    if ";" in typed:
        raise Refusal("Add one item at a time, or several with /roster edit field:items.")
    return Item(name=clean_name(typed, "An item's name"))


def own_model(play: Play, name: Ref) -> Model:
    model = model_named(play, Model, name)
    require_player(play, model)
    return model


def part_with(play: Play, name: Ref, typed: str) -> tuple[Model, Item]:
    """Take an item off the sheet of one of the caller's models."""
    model = own_model(play, name)
    item = item_among(model.items, typed, f"on {model.name}'s sheet")
    return play.put(model.but(items=less(model.items, item))), item


def _with_item(model: Model, item: Item) -> Model:
    return model.but(items=(*model.items, item))


def hand_to(play: Play, model: Model, item: Item, equip: Equip = _with_item) -> None:
    if model.status == "dead":
        raise Refusal(f"{model.name} is among the fallen, and carries nothing. Name another model.")
    if len(model.items) >= MAX_LIST:
        raise Refusal(f"{model.name} carries {MAX_LIST} items, which is the most. Drop one first.")
    play.put(equip(model, item))


def add(play: Play, *, name: Ref, item: str) -> None:
    """Each game has its own /item add, which adds its remarks or its limits to this."""
    model, added = own_model(play, name), new_item(item)
    hand_to(play, model, added)
    play.result(f"{model.name} now carries: {added.name}")


def give(play: Play, *, name: Ref, item: str, to: Ref, equip: Equip = _with_item) -> None:
    """Each game has its own /item give, which adds its cost or its limits to this."""
    taker = model_named(play, Model, to, option="to")
    giver, given = part_with(play, name, item)
    if giver.id == taker.id:
        raise Refusal(f"{giver.name} has it already. Name another model for to.")
    hand_to(play, taker, given, equip)
    play.result(f"{giver.name} gives {taker.name}: {given.name}")


@action("item drop")
def drop(play: Play, *, name: Ref, item: str) -> None:
    model, dropped = part_with(play, name, item)
    play.result(f"{model.name} discards: {dropped.name}")


def use_up(play: Play, model: Model, item: Item) -> None:
    one, *others = count_out(item.name)  # A table's find may be several, under one name.
    left = [f"{len(others)}x {one}"] if len(others) > 1 else others
    play.put(model.but(items=(*less(model.items, item), *(item.but(name=name) for name in left))))


def use(play: Play, *, name: Ref, item: str, used_up: bool = False) -> None:
    """A weapon or a tool stays on the sheet, unless its player presses the button that says otherwise."""
    model = own_model(play, name)
    used = item_among(model.items, item, f"on {model.name}'s sheet")
    one = count_out(used.name)[0]
    if used_up or is_consumable(one):
        use_up(play, model, used)
        play.say(note("It is used up."))
    else:
        play.say(note(f"{model.name} still carries it."))
        spend = call("item use", name=model.id, item=used.name, used_up=True)
        play.offer(Offer(label="It is used up", call=spend))
    play.result(f"{model.name} uses: {one}")


@action("item list", read_only=True)
def list_items(play: Play) -> None:
    carriers = [model for model in play.campaign.all(Model) if model.items and model.status != "dead"]
    play.say(*(fact(model.name, described(model.items)) for model in carriers))
    if not carriers:
        play.say(note("Nobody carries anything. /item add gives a model an item."))
    play.result("Who carries what")


def described(items: Sequence[Item]) -> str:
    marks = {None: "", "new": " (just found)", "free": " (free for one scenario)"}
    return "; ".join(item.name + marks[item.find] for item in items)


@suggests("carried item")
def carried(play: Play, options: Options) -> list[str]:
    model = play.campaign.find(Model, str(options.get("name", "")))
    return [item.name for item in model.items] if model else []


@suggests("known item")
def known(play: Play, options: Options) -> list[str]:
    return [item.name for model in play.campaign.all(Model) for item in model.items]
