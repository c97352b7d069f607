"""The progression rolls that experience earns. A result that leaves no choice applies itself."""

from dataclasses import dataclass

from rules import library
from rules.battle_companies.book import TABLES
from rules.battle_companies.data.armies import Army
from rules.battle_companies.data.paths import HeroPath
from rules.battle_companies.progression.gains import apply_gain, describe_next_effect, list_takeable
from rules.battle_companies.progression.owed import (
    find_gains,
    list_picks,
    remind_of_owed,
    waits_for_path,
)
from rules.battle_companies.progression.paths import find_path, needs_path
from rules.battle_companies.progression.promotion import find_promotions, promote, warn_of_new_bow
from rules.battle_companies.progression.results import ROLL, record_gain, record_result, remove_owed
from rules.battle_companies.roster.company.army import army_of_model
from rules.battle_companies.roster.model import Fighter, Owed
from rules.battle_companies.roster.wargear.loadout import make_hero
from rules.dice import Die
from rules.names import listed
from rules.play import Play
from rules.report import fact, note
from rules.roller import Roller
from rules.tables import Row, Table

PROMOTION = Owed(kind="promotion")
_BARRED = "can't be taken"


@dataclass(frozen=True)
class Progress:
    """How far something that a model was owed has come. Nothing is saved until `save_progress`."""

    fighter: Fighter  # It is no longer owed that thing.
    headline: str
    waiting: Owed | None = None  # What it is owed instead, which waits for its player.
    effect: str = ""
    gain: str = ""  # what it got, in words that follow its name in a story


def progress(play: Play, fighter: Fighter) -> None:
    """Make the rolls that a model's last game earned. Injuries come first, so an unsettled one holds them.

    Each roll takes at most one entered result, since the next may be meant for another model.
    """
    if fighter.unsettled:
        return
    while ROLL in fighter.owed:
        if waits_for_path(play, fighter, ROLL) and not play.dice.waiting:
            remind_of_owed(play, fighter, ROLL)
            return
        rolled = roll_progression(play, remove_owed(fighter, ROLL), may_roll_again=not play.dice.waiting)
        was_hero, fighter = fighter.is_hero, save_progress(play, fighter, ROLL, rolled)
        fighter = play.put(record_gain(fighter, rolled.gain))
        if fighter.is_hero and not was_hero and fighter.last_outing:
            fighter = play.put(fighter.but(last_outing=fighter.last_outing.but(made_hero=True)))


def save_progress(
    play: Play, before: Fighter, due: Owed, made: Progress, *, quietly: bool = False
) -> Fighter:
    after = made.fighter.but(owed=(*made.fighter.owed, made.waiting)) if made.waiting else made.fighter
    after = play.put(record_result(before, after, due), quietly=quietly)
    if made.effect:
        play.say(note(made.effect))
    if made.waiting:
        remind_of_owed(play, after, made.waiting)
    warn_of_new_bow(play, before, after)
    return after


def roll_progression(play: Play, fighter: Fighter, *, may_roll_again: bool = True) -> Progress:
    if fighter.is_hero:
        return _roll_advance(play, fighter, may_roll_again=may_roll_again)
    row = roll_for_warrior(play, fighter)
    if row.key == "promotion":
        return settle_if_plain(play, fighter, PROMOTION)
    if row.key == "a-hero-in-the-making":
        army = army_of_model(play.campaign, fighter)
        free = listed([rule.name for rule in army.hero_rules]) if army else ""
        effect = f"As a Hero of its army, {fighter.name} has {free}." if free else ""
        return Progress(make_hero(fighter), f"{fighter.name} becomes a Hero", effect=effect)
    return Progress(fighter, f"{fighter.name} rolls for progression")


def roll_for_warrior(roller: Roller, warrior: Fighter) -> Row:
    return roller.roll_on(TABLES["warrior-progression"], purpose=f"{warrior.name}'s progression")


def roll_on_path(
    roller: Roller, hero: Fighter, army: Army | None, path: HeroPath, *, may_roll_again: bool = True
) -> int:
    """The total of a Hero's 2D6. A result that it can't take is rolled again."""
    rows = [
        Row(
            low=row.roll,
            high=row.roll,
            name=row.name if list_takeable(hero, army, row) else f"{row.name} ({_BARRED})",
        )
        for row in sorted(path.rows, key=lambda row: row.roll)
    ]
    barred = [row.name for row in rows if may_roll_again and row.name.endswith(f"({_BARRED})")]
    table = Table(key=path.key, title=path.name, die="2D6", rows=rows, kind="path")
    return roller.roll_on(table, reroll=barred, purpose=f"{hero.name}'s advance on {path.name}").low


def _roll_advance(play: Play, hero: Fighter, *, may_roll_again: bool) -> Progress:
    path = find_path(play, hero)
    if isinstance(path, Table):
        row = play.roll_on(path, purpose=f"{hero.name}'s advance on {path.label}")
        return read_plain_row(play, hero, row)
    if needs_path(play, hero) and not waits_for_path(play, hero, ROLL):
        play.say(fact(hero.name, "has nothing left to gain on any path that it may take."))
        return Progress(hero, f"{hero.name} goes without that advance")
    if path is None or needs_path(play, hero):
        total = play.roll(Die(2, 6), f"{hero.name}'s advance")
    else:
        army = army_of_model(play.campaign, hero)
        total = roll_on_path(play, hero, army, path, may_roll_again=may_roll_again)
    return settle_if_plain(play, hero, Owed(kind="advance", result=str(total)))


def read_plain_row(play: Play, hero: Fighter, row: Row) -> Progress:
    """A row of a path that was imported as a plain table only names the result."""
    result = play.follow(row, lambda key: library.table(play, key))
    owed = Owed(kind="advance", result=result.name)
    return Progress(hero, f"{hero.name} rolls for progression", owed, result.row.effect)


def settle_if_plain(play: Play, fighter: Fighter, due: Owed) -> Progress:
    """Apply an advance or a promotion that has one option. Any other waits for the player."""
    picks = list_picks(play, fighter, due)
    if len(picks) == 1:
        return take_pick(play, fighter, due, picks[0])
    if due == PROMOTION and find_promotions(play.campaign, fighter) == {}:
        effect = f"The army has no advancement for this {fighter.profile}."
        return Progress(fighter, f"{fighter.name} stays as it is", effect=effect)
    return Progress(fighter, f"{fighter.name} rolls for progression", due)


def take_pick(play: Play, fighter: Fighter, due: Owed, pick: str) -> Progress:
    """Apply one of the options that `list_picks` names."""
    if due == PROMOTION:
        loadout = (find_promotions(play.campaign, fighter) or {})[pick]
        promoted = promote(play.campaign, fighter, loadout)
        return Progress(promoted, f"{fighter.name} is promoted to {pick}", gain=f"was promoted to {pick}")
    gain = (find_gains(play, fighter, due) or {})[pick]
    hero = apply_gain(fighter, army_of_model(play.campaign, fighter), gain)
    effect = describe_next_effect(fighter, gain)
    return Progress(hero, f"{hero.name} gains {pick}", effect=effect, gain=f"gained {pick}")
