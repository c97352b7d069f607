"""A model's own story, for its datacard: the scenarios it was in, and what it gained and lost there."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from rules.commands.log import scenarios
from rules.controls import Offer, call
from rules.journal import Change, Query
from rules.play import Options, Play
from rules.records import Model
from rules.report import fact, heading

_ENTRIES = 150  # the newest that are read; /log has the rest
_BETWEEN = "Between games"
_STATUS = {"dead": "fell", "lost": "was lost", "resting": "had to rest", "ready": "was fit again"}


def story_wanted(play: Play, options: Options) -> Query | None:
    model = options.get("name") and play.campaign.find(Model, options["name"])
    return Query(subjects=(model.id,), limit=_ENTRIES) if model else None


def tell_story(play: Play, model: Model) -> None:
    labels = {scenario.id: label for label, scenario in scenarios(play.campaign).items()}
    events = [
        (next((labels[key] for key in entry.subjects if key in labels), _BETWEEN), change)
        for entry in reversed(play.history.entries)
        if entry.number not in play.history.undone and not entry.undoes
        for change in entry.changes
        if change.id == model.id and change.before and change.after
    ]
    chapters = [
        (label, _told([change for _, change in run])) for label, run in groupby(events, lambda e: e[0])
    ]
    if lines := [
        fact(label, told or "came through unchanged") for label, told in chapters if told or label != _BETWEEN
    ]:
        play.say(heading("Story"), *lines)
    play.offer(Offer(label="Log", call=call("log", name=model.id), repeatable=True))


def _told(changes: list[Change]) -> str:
    sides = [(change.before or {}, change.after or {}) for change in changes]
    deeds = [deed for before, after in sides for deed in _deeds(before, after)]
    if xp := sum(after.get("xp", 0) - before.get("xp", 0) for before, after in sides):
        deeds.append(f"{xp:+} XP")
    return "; ".join(deeds)


def _deeds(before: dict[str, Any], after: dict[str, Any]) -> Iterator[str]:
    had, has = (Counter(item["name"] for item in side.get("items", ())) for side in (before, after))
    yield from (f"gained {name}" for name in (has - had).elements())
    was, now = (Counter(side.get("conditions", ())) for side in (before, after))
    yield from (f"suffered {name}" for name in (now - was).elements())
    yield from (f"recovered from {name}" for name in (was - now).elements())
    if "kind" in after:
        yield f"became {'an' if after['kind'][0] in 'aeiou' else 'a'} {after['kind'].title()}"
    if "status" in after:
        yield _STATUS[after["status"]]
