"""The campaign told in sentences, a scenario at a time. The recap and /log download are made of these."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from rules.careers import list_careers
from rules.commands.note_and_epitaph import epitaph_of, remark_lines
from rules.journal import Entry
from rules.ledger import Edit, Event
from rules.lookup import number_scenarios
from rules.names import listed
from rules.play import Play
from rules.records import Model, Record, Scenario
from rules.report import Step, heading, note
from rules.story import Part, Summary

Cast = Sequence[tuple[Model, Part]]

_JOINS = " joins the roster."
_ARRIVALS = ("roster add", "roster replace")
_NO_NEWS = (
    "roster epitaph",
    "roster import",
    "table import",
    "campaign start",
    "company succession",
    "answer",
)


def casts(play: Play, since: int = 0, only: Model | None = None) -> Mapping[tuple[int, bool], Cast]:
    """Each model that had a part in a scenario, by the scenario's id and whether it is the time after it."""
    found = defaultdict(list)
    careers = list_careers(play.game.narrator, play.campaign, since, only)
    for model in play.campaign.all(Model):
        last = 0
        for part in careers.get(model.id, ()):
            last = part.scenario or last
            found[last, part.scenario is None].append((model, part))
    return found


def tell_fates(play: Play, cast: Cast) -> list[str]:
    """What happened to the models, the gravest first. Those with the same fate share a sentence."""
    names: dict[tuple[str, str], list[str]] = defaultdict(list)
    for model, part in sorted(cast, key=lambda pair: _rank_fate(pair[1])):
        epitaph = epitaph_of(play.campaign, model) if part.fatal else ""
        if deeds := [deed for deed in (part.fate, *part.gains) if deed]:
            names[listed(deeds), epitaph].append(model.name)
    sentences = []
    for (told, epitaph), who in names.items():
        agreed = re.sub(r"\bwas\b", "were", told) if len(who) > 1 else told
        is_each = len(who) > 1 and told.startswith("became")
        sentence = f"{listed(who)} {'each ' if is_each else ''}{agreed}."
        sentences.append(f"{sentence} “{epitaph}”" if epitaph else sentence)
    return sentences


def _rank_fate(part: Part) -> tuple[bool, bool, bool]:
    return not part.fatal, not part.fate or part.unharmed, not part.gains


def tell_kills(play: Play, cast: Cast) -> list[str]:
    """A sentence for each tally, the highest first."""
    names: dict[int, list[str]] = defaultdict(list)
    for model, part in cast:
        if part.kills:
            names[part.kills].append(model.name)
    return [
        f"{listed(who)} {'each ' if len(who) > 1 else ''}{play.game.narrator.describe_kills(kills)}."
        for kills, who in sorted(names.items(), reverse=True)
    ]


def _tell_muster(cast: Cast) -> list[str]:
    sides: dict[str, list[str]] = defaultdict(list)
    for model, part in cast:
        if not part.sat_out:
            sides[part.side].append(model.name)
    return [f"{listed(who)} took the field{f' for {side}' if side else ''}." for side, who in sides.items()]


def tell_outcome(summary: Summary, place: str | None) -> str:
    return f"{place}. {summary.text}" if place else summary.text


def tell_finds(cast: Cast) -> list[str]:
    return [f"{model.name} finds {name}." for model, part in cast for name in part.finds]


def write_chronicle(play: Play, only: Model | None = None) -> list[Step]:
    """The story of the scenarios in the entries that were fetched. With `only`, it keeps to that model."""
    scenarios, everyone = number_scenarios(play.campaign), casts(play, only=only)
    told: set[int] = set()
    latest = 0
    between: list[tuple[Entry, int]] = []  # news, each with the latest scenario that was over by then
    for entry in _list_standing(play):
        is_interlude = entry.verb in play.game.narrator.interludes
        about = [key for key in entry.subjects if key in scenarios and not is_interlude]
        told.update(about)
        over = [key for key in (latest, *about) if key and not scenarios[key][1].is_open]
        latest = max(over, key=lambda key: scenarios[key][0], default=0)
        if not about and _is_news(play, entry):
            between.append((entry, latest))

    # News follows the last scenario in this story that had ended by its moment, however late that was told.
    ends = sorted((each.ended, key) for key, (_, each) in scenarios.items() if key in told and each.ended)
    news: dict[int, list[str]] = defaultdict(list)
    for entry, last in between:
        if events := _list_events(play, entry):
            place = bisect(ends, (events[0].moment, 0))
            last = ends[place - 1][1] if place else 0
        news[last].append(_sentence(play, entry))

    def afterwards(key: int) -> str:
        cast = everyone.get((key, True), ())
        return _tell_news([*news[key], *tell_finds(cast), *tell_fates(play, cast)])

    steps: list[Step] = [note(opening)] if (opening := afterwards(0)) else []
    places = play.game.narrator.places(play.campaign)
    for key, (number, scenario) in scenarios.items():
        if key in told:
            steps += _tell_scenario(play, number, scenario, places.get(key), everyone.get((key, False), ()))
            steps += [note(f"Afterwards: {text}") for text in [afterwards(key)] if text]
    return steps or [note("Nothing has been played yet.")]


def _list_standing(play: Play) -> list[Entry]:
    """The entries that were fetched, oldest first, without undos and what they took back."""
    return [
        entry
        for entry in reversed(play.history.entries)
        if entry.number not in play.history.undone and (entry.undoable or not entry.undoes)
    ]


def _tell_scenario(
    play: Play, number: int, scenario: Scenario, place: str | None, cast: Cast
) -> Iterator[Step]:
    summary = play.game.narrator.summarise(play.campaign, scenario)
    yield heading(summary.add_date(f"Game {number}: {scenario.name}"))
    yield from (note(f"“{paragraph}”") for paragraph in summary.prologue)
    opening = [tell_outcome(summary, place), *_tell_muster(cast)]
    for sentences in (opening, tell_finds(cast), tell_kills(play, cast), tell_fates(play, cast)):
        if sentences:
            yield note(" ".join(sentences))
    yield from remark_lines(play.campaign, scenario)


def _tell_news(sentences: Sequence[str]) -> str:
    """Models that were added one after another share a sentence."""
    told: list[str] = []
    for are_arrivals, group in groupby(sentences, lambda sentence: sentence.endswith(_JOINS)):
        run = list(group)
        if are_arrivals and len(run) > 1:
            run = [f"{listed([sentence.removesuffix(_JOINS) for sentence in run])} join the roster."]
        told += run
    return " ".join(told)


def _is_news(play: Play, entry: Entry) -> bool:
    """Whether an action between scenarios belongs in the story, as a recruit does and an edit doesn't."""
    events = _list_events(play, entry)
    is_arrival = entry.verb in _ARRIVALS  # It may come with an event of the game's own, such as a succession.
    if not all(_stands(play, event) if isinstance(event, Edit) else is_arrival for event in events):
        return False  # The careers tell what came of it, if anything did.
    if not events and any(play.campaign.get(Model, key) for key in entry.subjects):
        return False  # What it said of a model has been counted elsewhere since.
    is_heading = ": " in entry.report.title  # such as that of a question, whose answer has a title of its own
    return entry.report.tone != "plain" and not (is_heading or entry.verb in _NO_NEWS)


def _list_events(play: Play, entry: Entry) -> list[Event]:
    return [event for key in entry.subjects if (event := play.campaign.get(Event, key))]


def _stands(play: Play, edit: Edit) -> bool:
    """Whether an edit applies, and whatever it made is still there."""
    made = (play.campaign.get(Record, change.id) for change in edit.changes if change.before is None)
    return not edit.dormant and all(made)


def _sentence(play: Play, entry: Entry) -> str:
    title = play.game.narrator.retitle(play.campaign, entry) or entry.report.title
    return title if title.endswith((".", "!", "?")) else f"{title}."
