"""Each side's menus in a running scenario: what its models do and suffer, and how to take that back."""

from collections.abc import Sequence
from functools import lru_cache

from rules.actions import action
from rules.battle_companies.combat.tracking import list_side_corrections, list_side_picks
from rules.battle_companies.roster.model import HEROIC, Fighter
from rules.battle_companies.roster.upkeep import list_starting_items
from rules.battle_companies.scenario.outing import Outing, on_the_field
from rules.battle_companies.scenario.spend import count_left
from rules.battle_companies.scenario.state import Scenario, Side, any_scenario, finish_button
from rules.controls import MAX_PICKS, Menu, Pick, call
from rules.lookup import model_named
from rules.play import Play
from rules.refusal import Refusal
from rules.rights import require_roller

_NAME_IN_LABEL = 22


def cut_name(name: str, most: int) -> str:
    """The end is kept, since a number there may be all that tells two models apart."""
    return name if len(name) <= most else f"{name[: most - 5]}…{name[-4:]}"


def build_menu(scenario: Scenario, side: Side, field: Sequence[Outing]) -> list[Menu]:
    """A side's menu in view, if it has any picks. The likeliest come first, since the rest go behind More."""
    own = [outing for outing in field if outing.company == side.company]
    return _make_menu(scenario, side, "a Wound, a point, down…", _list_usual(scenario, own)[:MAX_PICKS])


def build_rarer_menus(scenario: Scenario, side: Side, field: Sequence[Outing]) -> list[Menu]:
    own = [outing for outing in field if outing.company == side.company]
    rare = [*_list_usual(scenario, own)[MAX_PICKS:], *_list_departures(own)]
    rare += [_pick(*each) for each in list_side_picks(scenario, side, own)]
    corrections = [*_list_corrections(own), *(_pick(*each) for each in list_side_corrections(scenario, own))]
    return [
        *_make_menu(scenario, side, "fled, injury rolls…", rare),
        *_make_menu(scenario, side, "take a count back…", corrections),
    ]


def _make_menu(scenario: Scenario, side: Side, about: str, picks: Sequence[Pick]) -> list[Menu]:
    label, counting = (
        f"{cut_name(side.name, _NAME_IN_LABEL)}: {about}",
        call("company count", scenario=scenario.id),
    )
    return (
        [Menu(label=label, call=counting, option="pick", picks=tuple(picks), repeatable=True)]
        if picks
        else []
    )


def _list_usual(scenario: Scenario, outings: Sequence[Outing]) -> list[Pick]:
    return [*_list_deeds(scenario, outings), *_list_losses(outings)]


def _pick(fighter: Fighter, what: str, label: str) -> Pick:
    """Posted menus hold these values, so `count` has to understand each of them for good."""
    return _make_pick(label, f"{fighter.id} {what}")


@lru_cache(maxsize=512)  # A tracker has some 60 picks, and a press changes one or two of them.
def _make_pick(label: str, value: str) -> Pick:
    return Pick(label=label, value=value)


def _list_deeds(scenario: Scenario, outings: Sequence[Outing]) -> list[Pick]:
    picks = []
    for outing in sorted(outings, key=lambda each: (not each.is_standing, not each.fighter.is_hero)):
        one = outing.fighter
        picks.append(_pick(one, "wound", f"{one.name} causes a Wound"))
        if (one.might or one.will or one.fate) and outing.is_standing:
            held = [stat for stat in HEROIC if count_left(outing, stat)]
            picks += [_pick(one, stat.lower(), f"{one.name} spends {stat}") for stat in held]
        if scenario.turn == 1:
            items = list_starting_items(one)
            picks += [_pick(one, f"use {item}", f"{one.name} uses {item}") for item in items]
    return picks


def _list_losses(outings: Sequence[Outing]) -> list[Pick]:
    standing = [outing for outing in outings if outing.is_standing]
    tough = [outing.fighter for outing in standing if (count_left(outing, "Wounds") or 0) > 1]
    picks = [_pick(one, "hurt", f"{one.name} loses a Wound") for one in tough]
    return picks + [_pick(outing.fighter, "down", f"{outing.fighter.name} is down") for outing in standing]


def _list_departures(outings: Sequence[Outing]) -> list[Pick]:
    standing = [outing.fighter for outing in outings if outing.is_standing]
    to_roll = [outing.fighter for outing in outings if outing.is_to_roll]
    picks = [_pick(one, "fled", f"{one.name} flees") for one in standing]
    return picks + [_pick(one, "roll", f"Roll {one.name}'s injury now") for one in to_roll]


def _list_corrections(outings: Sequence[Outing]) -> list[Pick]:
    """The way back from every count on record, whatever has happened since."""
    picks = []
    for outing in outings:
        one, tally = outing.fighter, outing.tally
        if tally.wounds:
            picks.append(_pick(one, "less wound", f"{one.name} caused one Wound fewer"))
        spent = [stat for stat in HEROIC if tally.spent.get(stat)]
        picks += [_pick(one, f"less {stat.lower()}", f"{one.name} gets 1 {stat} back") for stat in spent]
        if tally.spent.get("Wounds") and outing.is_standing:
            picks.append(_pick(one, "less hurt", f"{one.name} gets a lost Wound back"))
        if tally.mark and not outing.injury:
            picks.append(_pick(one, "fighting", f"{one.name} is still fighting"))
    return picks


@action("company count")
def count(play: Play, *, scenario: int, pick: str, start: int = 0) -> None:
    """`pick` is a model's id and what happened to it, and the command for that does the rest.

    Menus that were posted with a last pick of More… send "more", and its buttons a `start`.
    """
    key, _, what = pick.partition(" ")
    current, fighter = any_scenario(play, scenario), model_named(play, Fighter, int(key))
    if current.status == "cancelled":
        raise Refusal(f"{current.name} was called off.", finish_button(current, "It was played: finish it"))
    if what.startswith("more ") and (side := current.side_of(fighter.company)):
        field = on_the_field(play.campaign, current)
        raise Refusal(
            "What happened?", *build_menu(current, side, field), *build_rarer_menus(current, side, field)
        )
    what, amount = what.removeprefix("less "), -1 if what.startswith("less ") else 1
    require_roller(play, fighter)
    match what.split(" ", 1):
        case ["wound"]:
            play.run(call("company wounds", name=fighter.id, count=amount, scenario=scenario))
        case ["might" | "will" | "fate"]:
            play.run(call("company spend", name=fighter.id, point=what, amount=amount, scenario=scenario))
        case ["hurt"]:
            play.run(call("damage", name=fighter.id, amount=amount, scenario=scenario))
        case ["kill" | "reroll" | "dismount" | "ask"]:
            play.run(call("attack count", name=fighter.id, what=what, amount=amount, scenario=scenario))
        case ["roll"]:
            play.run(call("injury waiting", name=fighter.id))
        case ["use", item]:
            play.run(call("item use", name=fighter.id, item=item, used_up=True))
        case _:
            play.run(call("company mark", name=fighter.id, status=what, scenario=scenario))
