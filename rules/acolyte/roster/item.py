"""/item in ACOLYTE: AP costs, the stash, and what lies on the board."""

from rules import library
from rules.acolyte.book import UNUSED_FINDS
from rules.acolyte.roster.model import Operative
from rules.acolyte.roster.retinue import put_in_stash, retinue, save_retinue
from rules.acolyte.scenario.counts import warn_if_out_of_play
from rules.acolyte.scenario.current import current, require_retinue, running
from rules.acolyte.scenario.finds import expires, is_rare
from rules.acolyte.scenario.muster import party
from rules.actions import action, suggests
from rules.commands import item as shared
from rules.controls import Menu, Offer, Pick, call
from rules.item import Item
from rules.lookup import model_named
from rules.play import Options, Play
from rules.records import Ref
from rules.refusal import Refusal
from rules.report import fact, note, warning

_NOT_FINDS = ("garbage", "booby-trap", "scenario-item")


@action("item add")
def add(play: Play, *, item: str, name: Ref | None = None) -> None:
    if name is not None:
        shared.add(play, name=name, item=item)
        return
    require_retinue(play, "add to the stash")
    added = shared.new_item(item)
    put_in_stash(play, added)
    _say_stash(play)
    play.result(f"Added to the stash: {added.name}")


@action("item options", read_only=True, private=True)
def show_options(play: Play, *, name: int, item: str) -> None:
    """Ask what is to be done with a find."""
    holder = shared.own_model(play, name)
    if all(carried.name != item for carried in holder.items):
        raise Refusal(f"{holder.name} no longer carries {item}. /item list shows where everything is.")
    others = [o for o in play.campaign.all(Operative) if o.id != holder.id and o.status != "dead"]
    if picks := tuple(Pick(label=other.name, value=other.id) for other in others):
        play.offer(
            Menu(label="Give it to…", call=call("item give", name=name, item=item), option="to", picks=picks)
        )
    for verb in ("use", "stash", "drop"):
        play.offer(Offer(label=f"{verb.title()} it", call=call(f"item {verb}", name=name, item=item)))
    play.say(note(f"If you do nothing, {holder.name} keeps it."))
    play.result(f"{holder.name}'s {item}")


@action("item give")
def give(play: Play, *, name: Ref, item: str, to: Ref) -> None:
    shared.give(play, name=name, item=item, to=to)
    play.say(fact("Cost", 'during a scenario, 1 AP and within 2".'))
    _warn_if_out_of_play(play, name, to)


@action("item drop")
def drop(play: Play, *, name: Ref, item: str) -> None:
    operative, dropped = shared.part_with(play, name, item)
    play.say(fact("Cost", '0 AP, within 1".'))
    if scenario := current(play.campaign):
        play.put(scenario.but(dropped=(*scenario.dropped, dropped)))
        play.say(note("It lies on the board until /item take picks it up, and is lost if it is left there."))
    else:
        play.say(note("There is no scenario, so it is gone. To keep it, undo this and use /item stash."))
    play.result(f"{operative.name} drops: {dropped.name}")


@action("item take")
def take(play: Play, *, name: Ref, item: str) -> None:
    operative = shared.own_model(play, name)
    taken, from_board = _withdraw(play, item)
    shared.hand_to(play, operative, taken)
    _warn_if_out_of_play(play, name)
    if from_board:
        play.say(fact("Cost", '1 AP, within 1".'))
        play.result(f"{operative.name} picks up: {taken.name}")
    else:
        _warn_if_running(play)
        play.result(f"{operative.name} takes from the stash: {taken.name}")


@action("item stash")
def stash(play: Play, *, name: Ref, item: str) -> None:
    operative, stashed = shared.part_with(play, name, item)
    scenario = running(play.campaign)
    was_carried_in = scenario and expires(stashed) and operative in party(play.campaign, scenario)
    if play.house_rule(UNUSED_FINDS) == "stash":
        stashed = stashed.but(find=None)
    put_in_stash(play, stashed)
    _say_stash(play)
    if stashed.find and not (is_rare(stashed) or was_carried_in):
        play.say(warning("It is a find, and is lost unless somebody carries it in its free scenario."))
    _warn_if_running(play)
    play.result(f"{operative.name} stashes: {stashed.name}")


@action("item discard")
def discard(play: Play, *, item: str) -> None:
    require_retinue(play, "discard the retinue's items")
    gone, from_board = _withdraw(play, item)
    play.result(f"Discarded from the {'board' if from_board else 'stash'}: {gone.name}")


@action("item list", read_only=True)
def list_items(play: Play) -> None:
    shared.list_items(play)
    if dropped := _on_the_board(play):
        play.say(fact("On the board", shared.described(dropped)))
    _say_stash(play)


def _withdraw(play: Play, typed: str) -> tuple[Item, bool]:
    """Take an item off the board or, failing that, out of the stash; and tell whether it was the board."""
    scenario, held = current(play.campaign), retinue(play.campaign)
    where = "on the board or in the stash" if scenario else "in the stash"
    item = shared.item_among((*held.stash, *_on_the_board(play)), typed, where)
    if scenario and item in scenario.dropped:
        play.put(scenario.but(dropped=shared.less(scenario.dropped, item)))
        return item, True
    save_retinue(play, held.but(stash=shared.less(held.stash, item)))
    return item, False


def _on_the_board(play: Play) -> tuple[Item, ...]:
    scenario = current(play.campaign)
    return scenario.dropped if scenario else ()


def _say_stash(play: Play) -> None:
    play.say(fact("Stash", shared.described(retinue(play.campaign).stash) or "empty"))


def _warn_if_out_of_play(play: Play, *names: Ref) -> None:
    warn_if_out_of_play(play, running(play.campaign), *(model_named(play, Operative, name) for name in names))


def _warn_if_running(play: Play) -> None:
    if scenario := running(play.campaign):
        play.say(warning(f"{scenario.name} is running, and the stash is meant for between scenarios."))


@suggests("loose item")
def loose(play: Play, options: Options) -> list[str]:
    return [item.name for item in (*_on_the_board(play), *retinue(play.campaign).stash)]


@suggests("known item")
def known(play: Play, options: Options) -> list[str]:
    rows = [row for table in library.of_kind(play, "loot") for row in table.rows]
    return [row.name for row in rows if not row.then and row.key not in _NOT_FINDS] + shared.known(
        play, options
    )
