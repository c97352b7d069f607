"""A model's own story, for its datacard: the scenarios it was in, and what it gained and lost there."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

from rules.controls import Offer, call
from rules.journal import Change, Entry, Query
from rules.play import Options, Play
from rules.records import Model, Scenario
from rules.report import fact, heading
from rules.story import Part, describe_promotion, find_end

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
    dated = _date_changes(play, model, scenarios, parts)
    changes: dict[_Chapter, list[Change]] = defaultdict(list)
    for chapter, change in dated:
        changes[chapter].append(change)
    promoted_in = _date_promotion(play, model, dated, parts)
    end = find_end(model, list(parts.values()))
    lines = []
    for key, afterwards in sorted({*changes, *((key, False) for key in parts)}):
        if end and (key, afterwards) > (end.scenario, False):
            break  # The journal still has what it did before its death was reported, but none of that stands.
        part = None if afterwards else parts.get(key)
        promotion = describe_promotion(model.kind) if (key, afterwards) == promoted_in else ""
        told = "; ".join(_tell(play, part, changes[key, afterwards], promotion))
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


def scenarios_in(play: Play, entry: Entry, scenarios: Collection[int]) -> list[int]:
    """The ids of the scenarios in whose story an entry belongs."""
    is_interlude = entry.verb in play.game.narrator.interludes
    return [] if is_interlude else [key for key in entry.subjects if key in scenarios]


def _date_changes(
    play: Play, model: Model, scenarios: Collection[int], parts: Mapping[int, Part]
) -> list[tuple[_Chapter, Change]]:
    """The journal's changes to a model, oldest first, without rolls since moved to another scenario."""
    dated: list[tuple[_Chapter, Change]] = []
    latest, told = 0, {part.entry for part in parts.values() if part.xp is not None}
    for entry in standing_entries(play):
        during = scenarios_in(play, entry, scenarios)
        during += [key for key in entry.during if key in parts]
        own = [change for change in entry.changes if change.id == model.id and change.before and change.after]
        chapter = (during[0], False) if during else (latest, True)
        was_moved = entry.number in told and not (during and during[0] in parts)
        if own and not was_moved:
            dated += [(chapter, change) for change in own]
            latest = max([latest, *during])
    return dated


def _date_promotion(
    play: Play, model: Model, dated: Sequence[tuple[_Chapter, Change]], parts: Mapping[int, Part]
) -> _Chapter | None:
    """When a model was promoted, if that stands and no part tells it. A change back is only a correction."""
    senior = play.game.narrator.senior_kind
    if model.kind != senior or any(describe_promotion(senior) in part.gains for part in parts.values()):
        return None
    kinds = [(chapter, (c.after or {})["kind"]) for chapter, c in dated if "kind" in (c.after or {})]
    return kinds[-1][0] if kinds and kinds[0][1] == senior else None


def _tell(play: Play, part: Part | None, changes: Sequence[Change], promotion: str) -> Iterator[str]:
    sides = [(change.before or {}, change.after or {}) for change in changes]
    if part and part.sat_out and not part.fate:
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
                is_home = before.get("status") == "lost" and after["status"] != "dead"
                yield "came home" if is_home else _STATUS[after["status"]]
    if promotion:
        yield promotion
    journalled_xp = sum(after.get("xp", 0) - before.get("xp", 0) for before, after in sides)
    xp = journalled_xp if part is None or part.xp is None else part.xp
    if xp:
        yield f"{xp:+} XP"
