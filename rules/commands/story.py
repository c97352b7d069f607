"""A model's own story, for its datacard: the scenarios it was in, and what it gained and lost there."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence

from rules.controls import Offer, call
from rules.journal import Change, Entry, Query
from rules.play import Options, Play
from rules.records import Model, Scenario
from rules.report import fact, heading
from rules.story import Part

_ENTRIES = 300  # the newest that are read; /log has the rest
_STATUS = {"dead": "fell", "lost": "was lost", "resting": "had to rest", "ready": "was fit again"}

_Chapter = tuple[int, bool]  # a scenario's id, and whether this is the time after it


def story_wanted(play: Play, options: Options) -> Query | None:
    model = options.get("name") and play.campaign.find(Model, options["name"])
    return (
        Query(subjects=(model.id,), limit=_ENTRIES, most_steps=0, changes_to=(model.id,)) if model else None
    )


def tell_story(play: Play, model: Model) -> None:
    """The game's own records say how each scenario went for the model. The journal adds the rest."""
    scenarios = {scenario.id: (n, scenario) for n, scenario in enumerate(play.campaign.all(Scenario), 1)}
    parts = {part.scenario: part for part in play.game.narrator.parts(play.campaign, model)}
    changes = _changes_by_chapter(play, model, scenarios, parts)
    lines = []
    for key, afterwards in sorted({*changes, *((key, False) for key in parts)}):
        part = None if afterwards else parts.get(key)
        told = "; ".join(_tell(play, part, changes[key, afterwards]))
        if afterwards and told:
            lines.append(fact("Between games", told))
        elif not afterwards and (told or part):
            number, scenario = scenarios[key]
            quiet = "under way" if scenario.is_open else "came through unchanged"
            lines.append(fact(f"{number}. {scenario.name}", told or quiet))
    if lines:
        play.say(heading("Story"), *lines)
    play.offer(Offer(label="Log", call=call("log", name=model.id), repeatable=True))


def standing_entries(play: Play) -> list[Entry]:
    """The entries that were fetched, oldest first, without undos and what they took back."""
    return [
        entry
        for entry in reversed(play.history.entries)
        if entry.number not in play.history.undone and (entry.undoable or not entry.undoes)
    ]


def _changes_by_chapter(
    play: Play, model: Model, scenarios: Collection[int], taken_part_in: Collection[int]
) -> dict[_Chapter, list[Change]]:
    changes: dict[_Chapter, list[Change]] = defaultdict(list)
    latest = 0
    for entry in standing_entries(play):
        during = [key for key in entry.subjects if key in scenarios]
        during += [key for key in entry.during if key in taken_part_in]
        own = [change for change in entry.changes if change.id == model.id and change.before and change.after]
        if own:
            changes[(during[0], False) if during else (latest, True)] += own
            latest = max([latest, *during])
    return changes


def _tell(play: Play, part: Part | None, changes: Sequence[Change]) -> Iterator[str]:
    sides = [(change.before or {}, change.after or {}) for change in changes]
    if part and part.sat_out:
        yield "sat this one out"
    for before, after in sides:
        had, has = (Counter(item["name"] for item in side.get("items", ())) for side in (before, after))
        yield from (f"gained {name}" for name in (has - had).elements())
    if part and part.kills:
        yield play.game.narrator.describe_kills(part.kills)
    if part and part.xp is not None:
        yield from filter(None, (part.fate, *part.gains))
    else:
        for before, after in sides:
            was, now = (Counter(side.get("conditions", ())) for side in (before, after))
            yield from (f"suffered {name}" for name in (now - was).elements())
            yield from (f"recovered from {name}" for name in (was - now).elements())
            if "status" in after:
                yield _STATUS[after["status"]]
    for kind in (after["kind"] for _, after in sides if "kind" in after):
        yield f"became {'an' if kind[0] in 'aeiou' else 'a'} {kind.title()}"
    journalled_xp = sum(after.get("xp", 0) - before.get("xp", 0) for before, after in sides)
    xp = journalled_xp if part is None or part.xp is None else part.xp
    if xp:
        yield f"{xp:+} XP"
