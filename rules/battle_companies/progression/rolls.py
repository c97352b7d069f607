"""The progression rolls that experience earns."""

from collections.abc import Sequence

from rules import library
from rules.battle_companies.book import TABLES, find_imported_table
from rules.battle_companies.roster.model import STATS, Fighter, Owed
from rules.controls import Offer, call
from rules.dice import Die
from rules.play import Play
from rules.report import fact, heading, note


def progress_all(play: Play, fighters: Sequence[Fighter]) -> None:
    if due := [f for f in fighters if not f.unsettled and Owed(kind="roll") in f.owed]:
        play.say(heading("Progression"))
    for fighter in due:
        progress(play, fighter)


def progress(play: Play, fighter: Fighter) -> None:
    """Make the rolls that a model's last game earned. Injuries come first, so an unsettled one holds them."""
    if fighter.unsettled:
        return
    while Owed(kind="roll") in fighter.owed:
        was_hero = fighter.is_hero
        fighter = roll_progression(play, fighter)
        if fighter.is_hero and not was_hero and fighter.last_outing:
            fighter = play.put(fighter.but(last_outing=fighter.last_outing.but(made_hero=True)))


def remove_owed(fighter: Fighter, owed: Owed) -> Fighter:
    left = list(fighter.owed)
    left.remove(owed)
    return fighter.but(owed=left)


def roll_progression(play: Play, fighter: Fighter) -> Fighter:
    fighter = remove_owed(fighter, Owed(kind="roll"))
    if fighter.is_hero:
        return _owe(play, fighter, Owed(kind="advance", result=_roll_on_path(play, fighter)))
    row = play.roll_on(TABLES["warrior-progression"], purpose=f"{fighter.name}'s progression")
    match row.name:
        case "Promotion":
            return _owe(play, fighter, Owed(kind="promotion"))
        case "A Hero in the Making":
            # The rules that it had as a Warrior are in its points, so they add nothing to its rating.
            innate = (*fighter.innate_rules, *fighter.special_rules)
            fate = min(fighter.fate + 1, STATS["Fate"])
            return play.put(fighter.but(kind="hero", fate=fate, innate_rules=innate, special_rules=()))
    return play.put(fighter)


def _roll_on_path(play: Play, hero: Fighter) -> str:
    path = find_imported_table(play, "path", hero.path)
    if path is None:
        return str(play.roll(Die(2, 6), f"{hero.name}'s advance"))
    row = play.roll_on(path, purpose=f"{hero.name}'s advance on {path.label}")
    result = play.follow(row, lambda key: library.table(play, key))
    if result.row.effect:
        play.say(note(result.row.effect))
    return result.name


def _owe(play: Play, fighter: Fighter, owed: Owed) -> Fighter:
    fighter = play.put(fighter.but(owed=(*fighter.owed, owed)))
    remind_of_owed(play, fighter, owed)
    return fighter


def remind_of_owed(play: Play, fighter: Fighter, owed: Owed) -> None:
    """Say what a model is owed, with the button that settles it."""
    if owed.kind == "roll":
        text, label = "a progression roll.", f"Roll {fighter.name}'s progression"
    elif owed.kind == "promotion":
        text, label = "a promotion, if its company's advancements have one.", f"Promote {fighter.name}"
    else:
        text = f"an advance: {owed.result}." if owed.result else "an advance."
        if owed.result.isdigit():
            text = f"the advance for a roll of {owed.result} on {fighter.path or 'their path'}."
        label = f"{fighter.name}'s {owed.label.replace('Advance', 'advance', 1)}"
    play.say(fact("Owed", f"{fighter.name} has {text}"))
    settle = call("roster advance", name=fighter.id, owed=owed.label)
    play.offer(Offer(label=label, call=settle, primary=True, repeatable=True))
