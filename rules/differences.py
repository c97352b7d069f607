"""Telling on a card how two versions of a sheet, or two folds of the ledger, differ."""

from collections import Counter
from collections.abc import Iterable, Iterator

from rules.campaign import Campaign
from rules.fold import Booking, Throw
from rules.ledger import Edit
from rules.records import Model, Named, Record, Sheet
from rules.report import Changed, Difference, Rolled, Step, fact, note


def differing(before: Sheet, after: Sheet) -> Iterator[Difference]:
    """The lines on which two versions of a sheet differ."""
    for label in after | before:
        old, new = before.get(label, ""), after.get(label, "")
        if old == new:
            continue
        if isinstance(old, str) and isinstance(new, str):
            yield Difference(label=label, before=old, after=new)
        elif Counter(old) != Counter(new):
            left, joined = Counter(old) - Counter(new), Counter(new) - Counter(old)
            yield Difference(
                label=label,
                before="; ".join(left.elements()),
                after="; ".join(joined.elements()),
                of_list=True,
            )


def describe_change(before: Record, after: Record) -> Iterator[Step]:
    if before != after and (differences := tuple(differing(before.sheet(), after.sheet()))):
        subject = after.name if isinstance(after, Named) else differences[0].label
        yield Changed(step="changed", subject=subject, differences=differences)


def describe_booking(shown: Campaign, booking: Booking) -> Iterator[Step]:
    """What a fold changed on the sheets, beyond the campaign that the card has `shown` so far."""
    for old, new in booking.events:
        if isinstance(old, Edit) and isinstance(new, Edit) and old.dormant != new.dormant:
            state = "no longer applies" if new.dormant else "applies again"
            yield note(f"Entry {new.entry} of the log ({new.verb}) {state}.")
    for key in booking.written:
        before, after = shown.get(Record, key), booking.after.get(Record, key)
        if before and after and after.on_ledger:
            yield from describe_change(before, after)
        elif isinstance(before, Named) and not after:
            yield note(f"{before.name} is {'off the roster' if isinstance(before, Model) else 'gone'}.")
        elif isinstance(after, Named) and not before:
            yield note(f"{after.name} is back.")


def describe_throw(throw: Throw) -> Iterator[Step]:
    """A throw's dice. One that was rolled before is a plain line, so that the dice tally counts it once."""
    for step in throw.steps:
        if isinstance(step, Rolled) and not any(step.roll is roll for roll in throw.new):
            shifted = f", modified to {step.total}" if step.modifiers else ""
            result = ", rolled again" if step.discarded else step.result and f" → {step.result}"
            yield fact(step.purpose, f"the {step.roll.total} that was rolled{shifted}{result}")
        else:
            yield step


def describe_unsaid_dice(throws: Iterable[Throw], said: Iterable[Step]) -> Iterator[Step]:
    """The new dice that a card has left out, as it does those of a model that has been removed since."""
    shown = {id(step.roll) for step in said if isinstance(step, Rolled)}
    for throw in throws:
        unsaid = set(map(id, throw.new)) - shown
        for step in throw.steps:
            if isinstance(step, Rolled) and id(step.roll) in unsaid:
                is_named = step.purpose.startswith(throw.name)
                yield step if is_named else step.but(purpose=f"{throw.name}'s {step.purpose}")
