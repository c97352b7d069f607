"""/scenario event: the Event that ends each Turning Point, and reinforcements."""

import re
from functools import partial

from rules import library
from rules.acolyte.scenario.board import CORNERS, EDGES, MIDPOINTS
from rules.acolyte.scenario.enemy import reinforced
from rules.acolyte.scenario.muster import militia_name, standing
from rules.acolyte.scenario.state import (
    Effect,
    Scenario,
    button,
    current_or_new,
    existing,
    require_retinue,
)
from rules.acolyte.scenario.tracker import MAX_CP, show_tracker
from rules.actions import action
from rules.dice import D6
from rules.names import listed, slug
from rules.play import Play
from rules.refusal import Refusal
from rules.report import fact, heading, note
from rules.roller import Find
from rules.tables import Row

SUBSIDES_ON = 5


@action("scenario event")
def event(play: Play, *, scenario: int | None = None, turning_point: int | None = None) -> None:
    require_retinue(play, "end the Turning Point")
    game = current_or_new(play, scenario)
    if turning_point not in (None, game.turning_point):
        raise Refusal(
            f"That card is from Turning Point {turning_point}, and it is now {game.turning_point}.",
            button("Tracker", "scenario show", game, primary=True),
        )
    if game.status == "planned":
        play.aside(note(f"{game.name} is now under way."))
    ended = game.turning_point
    lasting = [effect for effect in game.effects if effect.until is None or effect.until > ended]
    game = game.but(status="running", tracked=True, turning_point=ended + 1, effects=lasting)
    find = library.roll_through(play, library.table(play, "events"))
    play.lead(fact(find.name, find.row.effect))
    game = _befall(play, game, find)
    if slug(game.environment) == "unstable-structure" and not game.subsided:
        game = _test_the_structure(play, game)
    play.say(heading(f"Turning Point {game.turning_point}"))
    show_tracker(play, play.put(game, quietly=True))
    play.result(f"Turning Point {ended} ends: {find.name}")


def _befall(play: Play, game: Scenario, find: Find) -> Scenario:
    match find.row.key:
        case "tactical-insight":
            cp = None if game.cp is None else min(game.cp + 1, MAX_CP)
            return game.but(cp=cp, cp_gained=game.cp_gained + 1)
        case "enemy-reinforcements" if dv := _dv_arriving(find.row):
            return reinforced(play, game, dv, MIDPOINTS + CORNERS)
        case "collapse":
            play.pick("It is the piece or section nearest", ("the centre", *MIDPOINTS, *CORNERS))
            return game
        case "overheat":
            return _overheat(play, game, find)
        case "local-contact":
            return game.but(contacts=game.contacts + 1)
        case "opportunistic-strike":
            return game
    # Emperor's Light!, Terror! and a group's own Events: the players apply them, and the tracker reminds.
    return _with(game, Effect(name=find.name, text=find.row.effect, until=game.turning_point))


def _dv_arriving(row: Row) -> int | None:
    """It is read from the words, since a table that a group pastes in has nothing else."""
    found = re.search(r"\b([0-9]{1,3}) ?DV\b", row.effect)
    return int(found[1]) if found else None


def _with(game: Scenario, effect: Effect) -> Scenario:
    return game.but(effects=(*game.effects, effect))


def _overheat(play: Play, game: Scenario, find: Find) -> Scenario:
    names = [operative.name for operative in standing(play.campaign, game)]
    names += map(militia_name, game.militia)
    if not (names and game.enemies):
        play.say(note("Pick the operative at random, from both sides."))
        return _with(game, Effect(name=find.name, text=find.row.effect))
    names += (f"an enemy {enemy.name}" for enemy in (*game.enemies, *game.reinforcements))
    unlucky = play.pick("It is carried by", names)
    play.say(note("If that operative is down or has no ranged weapon, pick another at random."))
    return _with(game, Effect(name=f"Overheat, {unlucky}", text=find.row.effect))


def _test_the_structure(play: Play, game: Scenario) -> Scenario:
    roll = play.roll(
        D6, "Unstable Structure", result=lambda n: "it subsides" if n >= SUBSIDES_ON else "it holds"
    )
    if roll < SUBSIDES_ON:
        return game
    shaken = []
    for operative in standing(play.campaign, game):
        roll = play.roll(D6, f"{operative.name}'s footing", result=partial(_footing, operative.apl))
        if roll > (operative.apl or 1):
            shaken.append(
                operative.name if operative.apl else f"{operative.name} (if its APL is under {roll})"
            )
    text = f"-1 APL for {listed(shaken)}. " if shaken else ""
    text += "Enemies and militia each roll a D6 once, and lose 1 APL if it beats their unmodified APL."
    return _with(game.but(subsided=True), Effect(name="The structure has subsided", text=text))


def _footing(apl: int | None, roll: int) -> str:
    if roll <= (apl or 1):
        return "keeps its APL"
    return "-1 APL" if apl else f"-1 APL if its APL is under {roll}"


@action("scenario combat")
def combat_begins(play: Play, *, scenario: int) -> None:
    require_retinue(play, "call the reinforcements")
    game = existing(play, scenario)
    dv = game.leads.forewarned_dv
    if not dv:
        raise Refusal("Those reinforcements have already come.", button("Tracker", "scenario show", game))
    play.say(note(f"Set them up at the end of Turning Point {game.turning_point}."))
    game = reinforced(play, game, dv, [f"the {edge} edge" for edge in EDGES])
    play.say(heading(f"Turning Point {game.turning_point}"))
    show_tracker(play, play.put(game.but(leads=game.leads.but(forewarned_dv=0))))
    play.result(f"Enemy Forewarned: {dv} DV of reinforcements", "bad")
