"""The campaign told in sentences, a scenario at a time. The recap and /log download are made of these."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from rules.commands.note_and_epitaph import epitaph_of, remark_lines
from rules.commands.story import scenarios_in, standing_entries
from rules.journal import Entry
from rules.names import listed
from rules.play import Play
from rules.records import Model, Scenario
from rules.report import Step, heading, note
from rules.story import Part, Summary

Cast = Sequence[tuple[Model, Part]]

_JOINS = " joins the roster."
_NO_NEWS = ("roster epitaph", "roster import", "table import", "campaign start")


def casts(play: Play) -> Mapping[int, Cast]:
    """Each model that had a part in a scenario, by the scenario's id."""
    found = defaultdict(list)
    for model in play.campaign.all(Model):
        for part in play.game.narrator.parts(play.campaign, model):
            found[part.scenario].append((model, part))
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


def tell_finds(entries: Iterable[Entry]) -> list[str]:
    """The searches that came to something. A result's title is already a short sentence."""
    return [_sentence(entry) for entry in entries if entry.verb == "loot" and entry.report.tone != "plain"]


def write_chronicle(play: Play, only: Model | None = None) -> list[Step]:
    """The story of the entries that were fetched. With `only`, it keeps to that model's fate."""
    numbered = enumerate(play.campaign.all(Scenario), 1)
    scenarios = {each.id: (number, each) for number, each in numbered if each.status != "cancelled"}
    during: dict[int, list[Entry]] = defaultdict(list)
    after: dict[int, list[str]] = defaultdict(list)
    latest = 0
    for entry in standing_entries(play):
        about = scenarios_in(play, entry, scenarios)
        for key in about:
            during[key].append(entry)
        latest = max([latest, *(key for key in about if not scenarios[key][1].is_open)])
        if not about and _is_news(entry):
            after[latest].append(_sentence(entry))
    steps: list[Step] = [note(_tell_news(after[0]))] if after[0] else []
    everyone, places = casts(play), play.game.narrator.places(play.campaign)
    for key in sorted(during):
        number, scenario = scenarios[key]
        cast = [pair for pair in everyone.get(key, ()) if only is None or pair[0].id == only.id]
        steps += _tell_scenario(play, number, scenario, places.get(key), cast, during[key])
        if after[key]:
            steps.append(note(f"Afterwards: {_tell_news(after[key])}"))
    return steps or [note("Nothing has been played yet.")]


def _tell_scenario(
    play: Play, number: int, scenario: Scenario, place: str | None, cast: Cast, entries: Sequence[Entry]
) -> Iterator[Step]:
    summary = play.game.narrator.summarise(play.campaign, scenario)
    yield heading(summary.add_date(f"Game {number}: {scenario.name}"))
    yield from (note(f"“{paragraph}”") for paragraph in summary.prologue)
    opening = [tell_outcome(summary, place), *_tell_muster(cast)]
    for sentences in (opening, tell_finds(entries), tell_kills(play, cast), tell_fates(play, cast)):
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


def _is_news(entry: Entry) -> bool:
    """Whether an action between scenarios belongs in the story, as a recruit does and an edit doesn't."""
    is_heading = ": " in _sentence(entry)  # such as that of a question, whose answer has a title of its own
    return entry.report.tone != "plain" and not (is_heading or entry.verb in _NO_NEWS)


def _sentence(entry: Entry) -> str:
    title = entry.report.title.replace(" finds: ", " finds ").replace(" gains: ", " gains ")
    return title if title.endswith((".", "!", "?")) else f"{title}."
