"""What a card says of the progression rolls that a fold has made."""

from collections import Counter
from collections.abc import Collection, Sequence

from rules.battle_companies.events import Advance, AdvanceChoice, GameEnd
from rules.battle_companies.progression.owed import describe_first_paths, remind_of_owed, waits_for_path
from rules.battle_companies.progression.promotion import warn_of_new_bow
from rules.battle_companies.roster.company.army import army_of_model
from rules.battle_companies.roster.model import ROLL, Fighter
from rules.differences import describe_throw
from rules.fold import Booking, Throw
from rules.ledger import UNUSED, Decision
from rules.names import listed
from rules.play import Play
from rules.report import Rolled, fact, heading, note
from rules.story import describe_promotion

_HEADLINES = {
    "gain": "gains {}",
    "promotion": "is promoted to {}",
    "hero": "becomes a Hero",
    "no change": "rolls for progression",
    "no promotion": "stays as it is",
    "nothing left": "goes without that advance",
    "declined": "goes without that {}",
}


def describe_advance(fighter: Fighter, advance: Advance) -> str:
    return f"{fighter.name} {_HEADLINES[advance.outcome].format(advance.name)}"


def describe_gain(advance: Advance) -> str:
    """What a roll gave, in words that follow a model's name in a story. Most give nothing."""
    gains = {"gain": "gained {}", "promotion": "was promoted to {}", "hero": describe_promotion("hero")}
    return gains.get(advance.outcome, "").format(advance.name)


def list_new_advances(booking: Booking) -> list[Advance]:
    """Those that a fold has brought about. One that has only moved to another game isn't new."""
    old, new = (
        [each for event in side if isinstance(event, GameEnd | AdvanceChoice) for each in event.advances]
        for side in ([was for was, _ in booking.events], [now for _, now in booking.events])
    )
    had = set(old)
    return [advance for advance in new if advance not in had]


def is_progression(throw: Throw) -> bool:
    return throw.purpose.startswith(("warrior roll", "hero roll", "owed "))


def say_progression(
    play: Play, booking: Booking, models: Sequence[tuple[Fighter, Fighter]], *, waiting: Collection[int] = ()
) -> None:
    """Say each model's new dice, results and choices. `models` has each as it was and as it is.

    Those in `waiting` are reminded of their paths, even if that is no news.
    """
    start, advances = len(play.steps), list_new_advances(booking)
    is_debrief = play.call.verb.startswith("scenario ")
    repeated = {  # Dice that an undo left are news again.
        (old.model, old.purpose)
        for old, new in booking.events
        if new and isinstance(old, Decision) and old.was_undone and old.moment == UNUSED
    }
    for before, after in models:
        first, own = len(play.steps), [advance for advance in advances if advance.model == after.id]
        for throw in booking.throws:
            is_news = throw.new or (throw.model, throw.purpose) in repeated
            if throw.model == after.id and is_news and is_progression(throw):
                play.say(*describe_throw(throw))
        if is_debrief and not before.is_hero:
            _abridge_warriors_rolls(play, after, own, first)
        for advance in own:
            _say_effect(play, after, advance)
        if own:
            warn_of_new_bow(play, before, after)
        if play.call.verb != "roster import":
            _remind_of_new(play, before.as_if_alive(), after.as_if_alive(), is_waiting=after.id in waiting)
    # Most Heroes reach their first advance in the same game, and one line does for them all.
    pathless = [one for _, one in models if one.owed and describe_first_paths([one]) in play.steps[start:]]
    for hero in pathless:
        play.steps.remove(describe_first_paths([hero]))
    if pathless:
        play.say(describe_first_paths(pathless))
    if is_debrief and len(play.steps) > start:
        play.steps.insert(start, heading("Progression"))


def _say_effect(play: Play, fighter: Fighter, advance: Advance) -> None:
    army = army_of_model(play.campaign, fighter)
    if advance.effect:
        play.say(note(advance.effect))
    elif advance.outcome == "hero" and army and army.hero_rules:
        free = listed([rule.name for rule in army.hero_rules])
        play.say(note(f"As a Hero of its army, {fighter.name} has {free}."))
    elif advance.outcome == "no promotion":
        play.say(note(f"The army has no advancement for this {advance.name}."))
    elif advance.outcome == "nothing left":
        play.say(fact(fighter.name, "has nothing left to gain on any path that it may take."))


def _remind_of_new(play: Play, before: Fighter, after: Fighter, *, is_waiting: bool) -> None:
    new = list((Counter(after.owed) - Counter(before.owed)).elements())
    if is_waiting and ROLL in after.owed and waits_for_path(play.campaign, after, ROLL):
        new.append(ROLL)
    for due in dict.fromkeys(new):
        if due != ROLL or not after.unsettled:
            remind_of_owed(play, after, due)


def _abridge_warriors_rolls(play: Play, warrior: Fighter, advances: Sequence[Advance], start: int) -> None:
    """Leave a Warrior's roll and its new profile on the card. Its datacard has the new stats and wargear."""
    is_promoted = any(advance.outcome == "promotion" for advance in advances)
    for step in play.steps[start:]:
        if isinstance(step, Rolled):
            result = (
                f"Promotion to {warrior.profile}"
                if step.result == "Promotion" and is_promoted
                else step.result
            )
            play.abridge([step], step.but(purpose=warrior.name, result=result))
