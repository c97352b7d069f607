"""/undo: taking an action back exactly, from the before and after that the journal holds."""

from collections.abc import Iterable
from functools import partial

from rules import bylines
from rules.actions import action
from rules.attacks import keep_others_dice
from rules.choices import put_to_player
from rules.commands.campaign import say_new_settings
from rules.content import OwnContent
from rules.controls import Offer, call
from rules.invariants import violations
from rules.journal import Change, Entry, Query
from rules.kept_rolls import is_anothers_roll
from rules.ledger import Decision, Edit, Event, KeptRoll
from rules.names import fold, slug
from rules.play import Options, Play
from rules.records import Attack, Choice, Homebrew, Named, Record, Secret, Settings
from rules.refusal import Refusal
from rules.report import fact, note
from rules.rights import is_among, is_referee, list_players, require_master

_MASTERS_OWN = {Settings.tag, Homebrew.tag, OwnContent.tag, Secret.tag}


def _to_take_back(play: Play, options: Options) -> Query:
    number = options.get("entry")
    return Query(
        undoing=True,
        number=number,
        actor=None if number or is_referee(play, list_players(play)) else play.actor.id,
        may_undo=partial(_may_undo, play),
        blocks=partial(_surely_blocks, play),
    )


def _may_undo(play: Play, entry: Entry) -> bool:
    try:
        require_right_to_undo(play, entry)
    except Refusal:
        return False
    return True


def _surely_blocks(play: Play, later: Entry, entry: Entry) -> bool:
    return _builds_on(play, later, [change for change in entry.changes if not change.incidental])


@action("undo", undoable=False, slow=True, history_query=_to_take_back)
def undo(play: Play, *, entry: int | None = None) -> None:
    if not play.history.entries:
        raise Refusal(_nothing_to_undo(play, entry))
    *later, undone = play.history.entries
    require_right_to_undo(play, undone)
    play.game.require_right_to_undo(play, undone)
    kept_rolls = {change.id for change in undone.changes if _holds_anothers_roll(play, change)}
    changes = taken_back(
        undone.changes, kept_rolls | {c.id for c in undone.changes if _stays(play, c, later)}
    )
    if blocker := next((other for other in later if _builds_on(play, other, changes)), None):
        raise _blocked(play, undone, blocker, "a later action touched the same thing")
    sound = not violations(play.game, play.campaign)
    play.say(
        fact(
            f"Entry {undone.number}",
            f"{bylines.by(undone.actor_name)} It stays in the log, marked as undone.",
        )
    )
    for change in changes:
        restore(play, change)
    for change in undone.changes:
        if change.tag == Attack.tag and change.before is None:
            keep_others_dice(play, Attack.model_validate(change.after))
    for roll in filter(None, (play.campaign.get(Event, key) for key in kept_rolls)):
        play.put(roll.spare() if isinstance(roll, KeptRoll) else roll.but(was_undone=True))
    play.book()
    if sound and (found := violations(play.game, play.campaign)):
        raise _blocked(play, undone, *_blame(play, later, undone, found[0]))
    for change in undone.changes:
        kept = play.campaign.get(Named, change.id)
        if kept and change.id and change not in changes:
            play.say(note(f"{kept.name} stays as it is, since later actions rely on it."))
    play.undoes, play.revises_news = undone.number, undone.is_news
    play.subjects.update(undone.subjects)
    is_secret_roll = undone.secret and any(change.tag == Secret.tag for change in undone.changes)
    if not is_secret_roll:
        play.offer(Offer(label="Redo", call=call("redo", entry=undone.number)))
    say_result = play.count if undone.report.is_count else play.result
    say_result(f"Undone: {undone.report.title}")


def require_right_to_undo(play: Play, entry: Entry) -> None:
    if play.campaign.settings.masters_undo:
        require_master(play, "undo in this campaign")
    if entry.actor != play.actor.id:
        require_master(play, "undo another player's action")
    if any(change.tag in _MASTERS_OWN and not change.incidental for change in entry.changes):
        require_master(play, "undo a change to the settings or the tables")


def _nothing_to_undo(play: Play, entry: int | None) -> str:
    if entry is None:
        is_for_all = is_referee(play, list_players(play))
        return "There is nothing to undo." if is_for_all else "You have nothing left to undo."
    if entry > play.campaign.entries:
        return f"The log has no entry {entry}."
    return f"Entry {entry} can't be undone: it already was, or it is itself an undo or the campaign's start."


def _stays(play: Play, change: Change, later: Iterable[Entry]) -> bool:
    """Whether the undo leaves an incidental change in place, because a later action relies on it."""
    if not change.incidental:
        return False
    if change.tag == Attack.tag and change.after is None:  # An attack is taken back whole, and not reopened.
        return True
    if change.tag == Settings.tag or change.after is None:  # the choice of game, which all else rests on
        return play.history.total > 1
    return any(change.id in entry.subjects for entry in later)


def _holds_anothers_roll(play: Play, change: Change) -> bool:
    """Whether a change holds dice that the bot rolled for another player's model.

    They stay, unused, so that repeating the step gives that model the same dice. Dice that were only moved
    to another game go back with their test.
    """
    if change.tag not in (Decision.tag, KeptRoll.tag) or not {"rolls", "places"} & _fields(change):
        return False
    kept = play.campaign.ledger.find(change.id)
    return isinstance(kept, Decision | KeptRoll) and is_anothers_roll(play, kept)


def taken_back(changes: Iterable[Change], staying: set[int]) -> list[Change]:
    """The changes that an undo reverses. An edit that was made on the way stays if one of its sheets does."""

    def stays(change: Change) -> bool:
        edit = change.after if change.tag == Edit.tag and change.incidental and change.after else {}
        return change.id in staying or any(sheet["id"] in staying for sheet in edit.get("changes", ()))

    return [change for change in changes if not stays(change)]


def _blocked(play: Play, undone: Entry, blocker: Entry | None, reason: str) -> Refusal:
    message = f"“{undone.report.title}” can't be undone, because {reason}"
    if blocker is None:
        return Refusal(f"{message}. /log shows what has happened since.")
    message += f": “{blocker.report.title}”, entry {blocker.number}, by {blocker.actor_name}."
    if not blocker.undoable:
        return Refusal(f"{message} Correct the sheet with an edit.")
    if not is_among(play, [blocker.actor]):
        return Refusal(f"{message} Ask them or a Campaign Master to undo that first, or make an edit.")
    first = Offer(label=f"Undo entry {blocker.number}", call=call("undo", entry=blocker.number))
    return Refusal(f"{message} Undo that first, or correct the sheet with an edit.", first)


def _blame(play: Play, later: list[Entry], undone: Entry, fault: str) -> tuple[Entry | None, str]:
    """The later action that would make an undo leave a fault, and the reason to give."""

    def is_named_in_it(key: int) -> bool:
        record = play.campaign.get(Record, key)
        name = record.table.title if isinstance(record, Homebrew) else getattr(record, "name", None)
        return name is not None and f"-{slug(name)}-" in f"-{slug(fault)}-"

    blocker = _namesakes_entry(later, undone) or next(
        (entry for entry in later if any(map(is_named_in_it, entry.subjects))), None
    )
    if blocker or not later:
        return blocker, f"then {fault}"
    return later[0], f"then {fault}. The way back starts with the latest action"


def _namesakes_entry(later: Iterable[Entry], undone: Entry) -> Entry | None:
    """The later action that took a name which the undo would bring back."""
    names = undone.freed_names
    return next(
        (
            entry
            for entry in later
            for c in entry.changes
            if (c.tag, fold((c.after or {}).get("name", ""))) in names
        ),
        None,
    )


def _builds_on(play: Play, later: Entry, changes: Iterable[Change]) -> bool:
    theirs = {change.id: change for change in later.changes}
    for change in changes:
        if change.tag == Settings.tag:  # each setting is a thing of its own
            clash = change.id in theirs and bool(_fields(change) & _fields(theirs[change.id]))
        else:
            # Any roll for a model depends on its whole sheet. An action in a scenario or a company
            # depends only on its being there, and on how far along it is.
            relied_on = (
                change.tag == play.game.model.tag or change.before is None or "status" in _fields(change)
            )
            clash = change.id in theirs or (relied_on and change.id in later.subjects)
        if clash:
            return True
    return False


def _fields(change: Change) -> set[str]:
    return set(change.after or ())


def restore(play: Play, change: Change) -> None:
    """Put a record back as it was before a change, and say so. The sheets follow from the ledger."""
    kind, now = _kind(play, change.tag), play.campaign.get(Record, change.id)
    if kind.on_ledger:
        return
    if change.after is not None and issubclass(kind, Event):
        now = play.campaign.ledger.find(change.id)
    if change.before is None:
        if now:
            play.remove(now)
        if isinstance(now, Named):
            play.say(note(f"{now.name} is gone."))
    elif change.after is None:
        restored = play.put(kind.model_validate(change.before))
        if isinstance(restored, Choice):
            put_to_player(play, restored)
        elif isinstance(restored, Named):
            play.say(note(f"{restored.name} is back."))
    elif now:
        play.put(now.model_validate(now.model_dump(mode="json") | change.before))
        if isinstance(now, Settings):
            say_new_settings(play, now)


def _kind(play: Play, tag: str) -> type[Record]:
    # Of any game, since the action may have been the one that switched it.
    return next(kind for game in play.games.values() for kind in game.record_kinds if kind.tag == tag)
