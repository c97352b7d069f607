"""The Redo button: bringing back an action that was undone, with the dice that it had."""

from collections.abc import Iterable
from typing import Any

from rules import scenarios
from rules.actions import action
from rules.commands.log import details_button
from rules.commands.undo import require_right_to_undo, restore
from rules.invariants import violations
from rules.journal import Change, Query
from rules.ledger import UNUSED, Decision, Event, KeptRoll
from rules.play import Options, Play
from rules.records import Attack, Record, Scenario
from rules.refusal import Refusal
from rules.report import heading, note


def _the_undone_entry(play: Play, options: Options) -> Query:
    return Query(number=options["entry"])


@action("redo", slow=True, history_query=_the_undone_entry)
def redo(play: Play, *, entry: int) -> None:
    """The entry's changes are made again as a new entry, which can itself be undone."""
    if entry not in play.history.undone:
        raise Refusal(f"Entry {entry} isn't undone, so there is nothing to redo.")
    (original,) = play.history.entries
    require_right_to_undo(play, original)
    play.game.require_right_to_undo(play, original.but(changes=list(map(_reversed, original.changes))))
    was_sound = not violations(play.game, play.campaign)
    for change in original.changes:
        if _is_as_before(play, change):
            restore(play, _reversed(change))
        elif change.after and (spare := play.campaign.get(KeptRoll, change.id)) and spare.moment == UNUSED:
            play.put(spare.but(**change.after))
        elif not (change.incidental or _is_kept_roll(play, change)):  # The undo may have left these.
            raise _overtaken(original.report.title)
    for change in original.changes:
        _keep_with_its_scenario(play, play.campaign.get(Event, change.id))
    if any(change.tag == Attack.tag for change in original.changes):
        for kept in [attack for attack in play.campaign.all(Attack) if attack.undone]:
            play.remove(kept)
    play.steps.clear()
    play.controls.clear()
    booking = play.book()
    if was_sound and violations(play.game, play.campaign):
        raise _overtaken(original.report.title)

    # The original card says all of it, unless what has happened since makes it come out differently.
    has_new_dice = any(throw.new for throw in booking.throws)
    is_as_it_was = _list_sheets(play, play.changes()) == _list_sheets(play, original.changes)
    worked_out, offered = list(play.steps), list(play.controls)
    play.steps.clear()
    play.controls.clear()
    controls = [control for control in original.report.controls if control.call.verb != "undo"]
    controls = [details_button(play) if control.call.verb == "details" else control for control in controls]
    title = f"Redone: {original.report.title.removeprefix('Redone: ')}"
    play.show(original.report.but(title=title, controls=controls, summons=()))
    play.summon(*original.report.summons)
    offered = [new for new in offered if all(new.but(more=old.more) != old for old in controls)]
    if has_new_dice or not is_as_it_was or offered:
        play.say(heading("As things now stand"), *worked_out)
        play.offer(*offered)
    play.aside(note(f"This redoes entry {entry}."))
    play.subjects.update(original.subjects)
    play.kinds.update(original.kinds)
    play.tallied, play.revises_news = False, original.is_news


def _reversed(change: Change) -> Change:
    return change.but(before=change.after, after=change.before)


def _list_sheets(play: Play, changes: Iterable[Change]) -> dict[int, dict[str, Any] | None]:
    """What some changes leave on each sheet, by its id."""
    tags = {kind.tag for kind in play.game.record_kinds if kind.on_ledger}
    return {change.id: change.after for change in changes if change.tag in tags}


def _keep_with_its_scenario(play: Play, event: Event | None) -> None:
    """An undo may have put an event's scenario back to planned, so that it has begun again since."""
    scenario = play.campaign.get(Scenario, event.scenario) if event else None
    if event and scenario and scenario.began is not None and event.moment < scenario.began:
        scenarios.move(play, event, scenario)
    elif event and not scenario:
        play.game.adopt(play, event)


def _is_as_before(play: Play, change: Change) -> bool:
    is_old_event = change.before and issubclass(play.game.kinds_by_tag.get(change.tag, Record), Event)
    record = play.campaign.ledger.find(change.id) if is_old_event else play.campaign.get(Record, change.id)
    if record is None or change.before is None:
        return record is None and change.before is None
    return record == record.model_validate(record.model_dump(mode="json") | change.before)


def _is_kept_roll(play: Play, change: Change) -> bool:
    """Whether an undo left a change's dice in place. They may have been read and undone again since."""
    fields = change.after and {k: v for k, v in change.after.items() if k not in ("was_undone", "places")}
    return change.tag == Decision.tag and _is_as_before(play, change.but(before=fields))


def _overtaken(title: str) -> Refusal:
    return Refusal(f"“{title}” can't be redone, because the same thing has changed since. /log shows how.")
