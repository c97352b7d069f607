"""Recording a player's word on what a model is owed, and having the fold make the rolls."""

from typing import Any

from rules import library
from rules.battle_companies.events import AdvanceChoice
from rules.battle_companies.progression.owed import (
    CHOICE_FOR,
    find_question,
    key_of,
    read_total,
    remind_of_owed,
)
from rules.battle_companies.progression.paths import AnyPath, find_path
from rules.battle_companies.progression.telling import describe_advance, list_new_advances
from rules.battle_companies.roster.company import reload
from rules.battle_companies.roster.model import ROLL, Fighter, Owed
from rules.battle_companies.roster.rating import worth
from rules.dice import without_entered
from rules.differences import describe_booking
from rules.fold import Booking
from rules.kept_rolls import keeping_anothers_dice
from rules.play import Play
from rules.report import Changed, fact, note
from rules.tables import Table


def choose_for(play: Play, fighter: Fighter, due: Owed, later: int = 0, **choice: Any) -> None:
    """Keep a player's word on one thing that is owed. Of several rolls, it may be for one that is `later`."""
    asked = find_question(fighter, due)
    not_before = asked.moment if asked and asked.moment == fighter.corrected_at else 0
    purpose = f"{CHOICE_FOR}{key_of(fighter, due, later)}"
    play.decide(fighter, purpose, AdvanceChoice, not_before=not_before, **choice)


def go_ahead(play: Play, fighter: Fighter, due: Owed, path: AnyPath | None = None, later: int = 0) -> None:
    """Let the fold roll or apply something. A path that is a plain table only names a result, and here."""
    path = path or (find_path(play.campaign, fighter) if fighter.is_hero else None)
    if not isinstance(path, Table) or due.kind == "promotion":
        choose_for(play, fighter, due, later)
        return
    total, label = read_total(due), f"{fighter.name}'s advance on {path.label}"
    with keeping_anothers_dice(play, fighter, lambda: key_of(fighter, due, later), on_any_table=False):
        row = path.row(total) if total else play.roll_on(path, purpose=label)
        result = play.follow(row, lambda key: library.table(play, key))
    if result.row.effect:
        play.say(note(result.row.effect))
    choose_for(play, fighter, due, later, row=result.name)


def roll_on_plain_path(play: Play, hero: Fighter) -> None:
    """Make the rolls that a scenario has earned a Hero whose path is a plain table."""
    if ROLL in hero.owed and hero.is_hero and not hero.unsettled:
        path = find_path(play.campaign, hero)
        for later in range(hero.owed.count(ROLL) if isinstance(path, Table) else 0):
            go_ahead(play, hero, ROLL, path, later)


def book_with_dice(play: Play, fighter: Fighter, *, quietly: bool = False) -> Booking:
    """Fold the ledger. Any entered dice that are left go to this model's rolls, and to no other's."""
    bots = without_entered(play.dice)
    return play.book(lambda _, model: play.dice if model.id == fighter.id else bots, quietly=quietly)


def book_late_report(play: Play, fighter: Fighter) -> None:
    """Fold a change to one model's part in a finished scenario, with the progression that follows."""
    book_with_dice(play, fighter)
    roll_on_plain_path(play, reload(play, fighter))
    play.book()


def conclude(play: Play, before: Fighter) -> None:
    """Fold a player's word on what a model is owed, and title the card with what came of it."""
    shown = play.campaign
    booking = book_with_dice(play, before, quietly=True)
    after = reload(play, before).as_if_alive()
    play.game.tell(play, booking)
    headlines = [
        describe_advance(before, each) for each in list_new_advances(booking) if each.model == before.id
    ]
    has_joined = after.path != before.path
    # The title names a new rule or item, so the sheet's line is wanted only where a figure changes too.
    is_told = before.is_hero and not has_joined and after.stats() == before.stats()
    lines = describe_booking(shown, booking)
    play.say(
        *(
            line
            for line in lines
            if not (is_told and isinstance(line, Changed) and line.subject == after.name)
        )
    )
    if has_joined:
        for due in (owed for owed in after.owed if owed in before.owed):
            remind_of_owed(play, after, due)
    elif not headlines and after.owed and after.owed == before.owed:  # It turns out to have several options.
        remind_of_owed(play, after, after.owed[0])
    if worth(before) != worth(after):
        play.say(fact("Worth", f"{worth(before)} → {worth(after)} points"))
    if has_joined and len(headlines) != 1:
        play.result(f"{after.name} takes the {after.path}", "good")
        return
    if has_joined:
        play.lead(fact("Path", after.path))
    title = headlines[0] if headlines else f"{after.name} rolls for progression"
    play.result(title, "good" if has_joined or after.sheet() != before.sheet() else "plain")
