"""Keeping a model's dice, so that another player can't have them rolled afresh by taking a step back.

The fold keeps those that it rolls as decisions. An action keeps its own with `keeping_dice`.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rules.dice import KeptDice
from rules.ledger import UNUSED, Decision, KeptRoll
from rules.play import Play
from rules.records import Model, Scenario
from rules.rights import owns


def is_anothers_roll(play: Play, kept: Decision | KeptRoll) -> bool:
    """Whether these are dice that the bot rolled for a model that isn't the caller's."""
    model = play.campaign.get(Model, kept.model)
    is_bots = bool(kept.rolls) and not any(roll.entered for _, roll in kept.rolls)
    return is_bots and model is not None and not owns(play, model)


def take_back(play: Play, made: Decision) -> None:
    """Drop a decision as an undo would, so that the dice of another player's model stay to serve again."""
    if is_anothers_roll(play, made):
        play.put(made.but(was_undone=True))
    else:
        play.remove(made)


@contextmanager
def keeping_dice(
    play: Play, model: Model, purpose: str, scenario: Scenario | None = None, *, on_any_table: bool = True
) -> Iterator[None]:
    """Roll with the dice that lie spare for a model and a purpose, unless others were entered, and keep them.

    Those that are filed under a `scenario` can be made spare if it is called off.
    """
    spares = (event for event in reversed(play.campaign.ledger.since(UNUSED)) if isinstance(event, KeptRoll))
    source = play.dice
    found = next((kept for kept in spares if (kept.model, kept.purpose) == (model.id, purpose)), None)
    spare = None if source.waiting else found
    play.dice = dice = KeptDice(spare.rolls if spare else (), source, on_any_table=on_any_table)
    try:
        yield
    finally:
        play.dice = source
    if spare:
        play.rolled_before += [roll for _, roll in spare.rolls]
        play.put(spare.but(moment=play.tick(), scenario=scenario and scenario.id, rolls=dice.kept))
    elif dice.kept:
        play.record(KeptRoll, scenario, model=model.id, purpose=purpose, rolls=dice.kept)


@contextmanager
def keeping_anothers_dice(
    play: Play, model: Model, purpose: Callable[[], str], *, on_any_table: bool = True
) -> Iterator[None]:
    """The same, only where the bot is rolling for another player's model. Only then is `purpose` asked."""
    if owns(play, model) or play.dice.waiting:
        yield
    else:
        with keeping_dice(play, model, purpose(), on_any_table=on_any_table):
            yield
