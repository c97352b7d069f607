"""/adventure prepare, prepared and move: a Campaign Master's own chapters, kept secret until their briefing.

Each action's own report goes in the log, so it says nothing of the chapter. The caller sees the rest alone.
"""

from collections import Counter
from itertools import count
from typing import Annotated, Any

from pydantic import Field

from rules.acolyte.campaign.adventure.chapters import (
    has_room_for,
    next_number,
    running_adventure,
    schedule,
    start_button,
    unplayed_chapters,
)
from rules.acolyte.campaign.adventure.mission import require_book_mission
from rules.acolyte.campaign.adventure.prepared_enemy import read_enemy, write_enemy
from rules.acolyte.campaign.adventure.state import MAX_CHAPTERS, Adventure, PreparedChapter
from rules.acolyte.campaign.adventure.summary import describe_faction
from rules.acolyte.scenario.current import current
from rules.actions import action
from rules.controls import Blank, Call, Form, Offer, call
from rules.names import clean_name, tidy
from rules.parsing import MAX_TEXT, is_nothing
from rules.play import Play
from rules.refusal import FormNeeded, Refusal
from rules.report import fact, heading, note, warning
from rules.rights import require_master

Number = Annotated[int, Field(ge=1, le=MAX_CHAPTERS)]

MAX_READ_OUT = 2000  # characters
_PARTS = ("title", "text", "objective", "enemy", "mission")


@action("adventure prepare", private=True)
def prepare(
    play: Play,
    *,
    chapter: Number | None = None,
    title: str | None = None,
    text: str | None = None,
    objective: str | None = None,
    enemy: str | None = None,
    mission: str | None = None,
    prepared: int | None = None,
    whole: bool = False,
) -> None:
    """Prepare a secret chapter, or correct the one whose id is `prepared`.

    A form sets `whole`, since it sends every part of the chapter. A part that it leaves blank is cleared.
    """
    require_master(play, "prepare a chapter")
    old = _choose_chapter(play, chapter, prepared, may_correct=not whole)
    typed = dict(zip(_PARTS, (title, text, objective, enemy, mission), strict=True))
    if not whole and all(value is None for value in typed.values()):
        raise FormNeeded(_form(play, old))
    parts = {part: value or "" for part, value in typed.items() if whole or value is not None}
    new = _with_parts(play, old, parts)
    if not new.title:
        raise Refusal("A chapter needs a title. Give one, or leave every option out for a form.")
    if new == old:
        raise Refusal("Nothing changed. The chapter has all that already.")
    play.put(new)
    play.confide(_peek_call(new))
    play.result("A prepared chapter is changed" if old.title else "A chapter is prepared in secret")


def _require_running(play: Play) -> Adventure:
    adventure = running_adventure(play.campaign)
    if adventure is None:
        raise Refusal("Chapters are prepared for an adventure, and none is under way.", start_button())
    play.about(adventure)
    return adventure


def _require_prepared(play: Play, key: int) -> PreparedChapter:
    adventure = running_adventure(play.campaign)
    scheduled = schedule(play.campaign, adventure).values() if adventure else ()
    chapter = next((c for c in (*scheduled, *unplayed_chapters(play.campaign)) if c.id == key), None)
    if chapter is None:
        raise Refusal("That chapter has been played or removed. /adventure prepared lists the others.")
    return chapter


def _require_ahead(play: Play, adventure: Adventure, number: int) -> None:
    first = next_number(play.campaign, adventure)
    if number < first:
        raise Refusal(f"Chapter {number} has been played, or is under way. The next is chapter {first}.")
    if number > MAX_CHAPTERS:
        raise Refusal(f"Chapters can be prepared up to number {MAX_CHAPTERS}.")


def _choose_chapter(play: Play, number: int | None, key: int | None, *, may_correct: bool) -> PreparedChapter:
    """Return the chapter that is meant. A new one is unsaved, and has no title yet."""
    if key is not None:
        return _require_prepared(play, key)
    adventure = _require_running(play)
    taken = schedule(play.campaign, adventure)
    if number in taken and may_correct:
        return taken[number]
    # A form for a new chapter never overwrites one that was prepared while it was open.
    if number is None or number in taken:
        number = next(n for n in count(number or next_number(play.campaign, adventure)) if n not in taken)
    _require_ahead(play, adventure, number)
    return PreparedChapter(id=play.new_id(), adventure=adventure.id, number=number, title="")


def _with_parts(play: Play, chapter: PreparedChapter, parts: dict[str, str]) -> PreparedChapter:
    changes: dict[str, Any] = {}
    if "title" in parts:
        changes["title"] = clean_name(parts["title"], "A title")
    if "text" in parts:
        text = _within(parts["text"], MAX_READ_OUT, "The text to read out")
        changes["read_out"] = [tidy(line) for line in text.splitlines() if tidy(line)]
    if "objective" in parts:
        changes["objective"] = tidy(_within(parts["objective"], MAX_TEXT, "The objective"))
    if "enemy" in parts:
        adventure = play.campaign.get(Adventure, chapter.adventure)
        usual = adventure.faction if adventure else None
        changes["faction"], changes["force"] = read_enemy(play, parts["enemy"], usual)
    if "mission" in parts:
        typed = parts["mission"]
        changes["mission"] = "" if is_nothing(typed) else require_book_mission(play, typed).name
    return chapter.but(**changes)


def _within(text: str, most: int, what: str) -> str:
    if len(text) > most:
        raise Refusal(f"{what} can have at most {most:,} characters, and that has {len(text):,}.")
    return "" if is_nothing(text) else text


def _form(play: Play, chapter: PreparedChapter) -> Form:
    blanks = (
        Blank(option="title", label="Title", default=chapter.title, required=True),
        Blank(option="text", label="Text to read out", default="\n".join(chapter.read_out), long=True),
        Blank(option="objective", label="Objective", default=chapter.objective, long=True),
        Blank(
            option="enemy",
            label="Enemy",
            hint="A faction, or a list like: 4 Cultist Fighters, Magus Orlo 5 DV. Empty is the usual enemy",
            default=write_enemy(play, chapter.faction, chapter.force),
            long=True,
        ),
        Blank(
            option="mission",
            label="Mission from the book",
            hint="For its role and special rules. With no mission and no objective, one is drawn",
            default=chapter.mission,
        ),
    )
    which = {"prepared": chapter.id} if chapter.title else {"chapter": chapter.number}
    sending = call("adventure prepare", whole=True, **which)
    return Form(title=f"Prepare chapter {chapter.number}", call=sending, blanks=blanks)


@action("adventure move", private=True)
def move(play: Play, *, to: Number, chapter: Number | None = None, prepared: int | None = None) -> None:
    """Give a prepared chapter another number. Those in its way each shift by one, and keep their order."""
    require_master(play, "move a prepared chapter")
    adventure = _require_running(play)
    taken = schedule(play.campaign, adventure)
    moving = taken.get(chapter or 0) if prepared is None else _require_prepared(play, prepared)
    if moving is None:
        raise Refusal(f"Nothing is prepared as chapter {chapter}. /adventure prepared lists what is.")
    if taken.get(to) == moving:
        raise Refusal(f"That is chapter {to} already.")
    _require_ahead(play, adventure, to)
    is_own = moving.adventure == adventure.id
    if is_own:
        del taken[moving.number]
    step = -1 if is_own and moving.number < to else 1
    number = to
    while number in taken:
        play.put(taken[number].but(number=number + step))
        number += step
    play.put(moving.but(adventure=adventure.id, number=to))
    play.confide(call("adventure prepared"))
    play.result("The prepared chapters are reordered")


@action("adventure discard", private=True)
def discard(play: Play, *, prepared: int) -> None:
    require_master(play, "remove a prepared chapter")
    play.remove(_require_prepared(play, prepared))
    play.confide(call("adventure prepared"))
    play.result("A prepared chapter is removed")


@action("adventure prepared", read_only=True, private=True)
def list_prepared(play: Play) -> None:
    require_master(play, "see the prepared chapters")
    adventure, chapters = running_adventure(play.campaign), unplayed_chapters(play.campaign)
    if adventure is None and not chapters:
        _require_running(play)
    own = list(schedule(play.campaign, adventure).values()) if adventure else []
    for chapter in own:
        fits = adventure is None or has_room_for(adventure, chapter.number)
        play.say(fact(f"Chapter {chapter.number}{'' if fits else ', past the end'}", chapter.title))
    if not own:
        play.say(note("Nothing is prepared. A chapter that you don't prepare is drawn from the book."))
    left_over = [chapter for chapter in chapters if adventure is None or chapter.adventure != adventure.id]
    if left_over:
        play.say(heading("Left from earlier adventures"), *(note(chapter.title) for chapter in left_over))
    if adventure:
        play.offer(_button("Prepare a chapter", call("adventure prepare")).but(primary=True))
    play.offer(*(_button(f"{chapter.number}. {chapter.title}", _peek_call(chapter)) for chapter in own))
    play.offer(*(_button(chapter.title, _peek_call(chapter)) for chapter in left_over))
    play.result(f"Prepared for {adventure.name}" if adventure else "Prepared chapters")


@action("adventure peek", read_only=True, private=True)
def peek(play: Play, *, prepared: int) -> None:
    require_master(play, "see a prepared chapter")
    chapter, adventure = _require_prepared(play, prepared), running_adventure(play.campaign)
    if chapter.read_out:
        play.say(heading("Read aloud"), *map(note, chapter.read_out), heading("Orders"))
    if chapter.objective:
        play.say(fact("Objective", chapter.objective))
    if chapter.mission or not chapter.objective:
        play.say(fact("Mission", chapter.mission or "drawn from the book"))
    _say_enemy(play, chapter)
    play.offer(_button("Correct", call("adventure prepare", prepared=chapter.id)))
    if adventure and adventure.id == chapter.adventure:
        _say_when_it_comes(play, adventure, chapter)
        play.result(f"Chapter {chapter.number}: {chapter.title}")
    else:
        if adventure:
            play.offer(_move_button("Play it next", chapter, next_number(play.campaign, adventure)))
        play.result(chapter.title)
    play.offer(
        _button("Remove", call("adventure discard", prepared=chapter.id)),
        _button("All chapters", call("adventure prepared")),
    )


def _say_enemy(play: Play, chapter: PreparedChapter) -> None:
    if not chapter.force:
        faction = describe_faction(play, chapter.faction) if chapter.faction else "the adventure's"
        play.say(fact("Enemy", f"{faction}, drawn to the budget"))
        return
    play.say(fact("Enemy", f"{sum(enemy.dv for enemy in chapter.force)} DV, whatever the budget"))
    for enemy, number in Counter(chapter.force).items():
        play.say(note(f"{number} × {enemy.name}, {number * enemy.dv} DV"))


def _say_when_it_comes(play: Play, adventure: Adventure, chapter: PreparedChapter) -> None:
    first, plan = next_number(play.campaign, adventure), current(play.campaign)
    is_briefed = plan is not None and plan.status == "planned" and plan.briefings > 0
    if not has_room_for(adventure, chapter.number):
        play.say(warning("That is past the adventure's last chapter. /adventure edit makes it longer."))
    elif plan and plan.prepared == chapter.id:
        play.say(
            note("The group has seen its briefing. /scenario generate posts it again, with any changes.")
        )
    elif plan and is_briefed and chapter.number == first:
        play.say(fact("Revealed", f"when /scenario generate puts it in the place of {plan.name}"))
    else:
        play.say(fact("Revealed", "when /scenario generate reaches it"))
    if chapter.number > first:
        play.offer(_move_button("Earlier", chapter, chapter.number - 1))
    if chapter.number < (adventure.length or MAX_CHAPTERS):
        play.offer(_move_button("Later", chapter, chapter.number + 1))


def _peek_call(chapter: PreparedChapter) -> Call:
    return call("adventure peek", prepared=chapter.id)


def _move_button(label: str, chapter: PreparedChapter, to: int) -> Offer:
    return _button(label, call("adventure move", prepared=chapter.id, to=to))


def _button(label: str, named: Call) -> Offer:
    """Make a repeatable button, since the others on a private card are all spent by one press."""
    return Offer(label=label, call=named, repeatable=True)
