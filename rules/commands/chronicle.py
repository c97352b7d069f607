"""The campaign told in sentences, a scenario at a time. The recap and /log download are made of these."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from rules.commands.remarks import epitaph_of, remark_lines
from rules.commands.story import standing_entries
from rules.journal import Entry
from rules.names import listed
from rules.play import Play
from rules.records import Model, Scenario
from rules.report import Step, heading, note
from rules.story import Part

Cast = Sequence[tuple[Model, Part]]


def casts(play: Play) -> Mapping[int, Cast]:
    """Each model that had a part in a scenario, by the scenario's id."""
    found = defaultdict(list)
    for model in play.campaign.all(Model):
        for part in play.game.narrator.parts(play.campaign, model):
            found[part.scenario].append((model, part))
    return found


def tell_fates(play: Play, cast: Cast) -> list[str]:
    """What happened to the models, the dead first. Those with the same fate share a sentence."""
    names: dict[tuple[str, str], list[str]] = defaultdict(list)
    for model, part in sorted(cast, key=lambda pair: (not pair[1].fatal, not pair[1].fate)):
        kills = play.game.narrator.describe_kills(part.kills) if part.kills else ""
        epitaph = epitaph_of(play.campaign, model) if part.fatal else ""
        if deeds := [deed for deed in (kills, part.fate, *part.gains) if deed]:
            names[listed(deeds), epitaph].append(model.name)
    sentences = []
    for (told, epitaph), who in names.items():
        agreed = re.sub(r"\bwas\b", "were", told) if len(who) > 1 else told
        sentences.append(f"{listed(who)} {agreed}." + (f" “{epitaph}”" if epitaph else ""))
    return sentences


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
        about = [key for key in entry.subjects if key in scenarios]
        for key in about:
            during[key].append(entry)
        latest = max([latest, *(key for key in about if not scenarios[key][1].is_open)])
        if not about and _is_news(entry):
            after[latest].append(_sentence(entry))
    steps: list[Step] = [note(" ".join(after[0]))] if after[0] else []
    everyone = casts(play)
    for key in sorted(during):
        number, scenario = scenarios[key]
        cast = [pair for pair in everyone.get(key, ()) if only is None or pair[0].id == only.id]
        steps += _tell_scenario(play, number, scenario, cast, during[key])
        if after[key]:
            steps.append(note(f"Afterwards: {' '.join(after[key])}"))
    return steps or [note("Nothing has been played yet.")]


def _tell_scenario(
    play: Play, number: int, scenario: Scenario, cast: Cast, entries: Sequence[Entry]
) -> Iterator[Step]:
    summary = play.game.narrator.summarise(play.campaign, scenario)
    date = f", {summary.at.day} {summary.at:%B %Y}" if summary.at else ""
    yield heading(f"Game {number}: {scenario.name}{date}")
    present = [model.name for model, part in cast if not part.sat_out]
    yield note(f"{summary.text} {listed(present)} took the field." if present else summary.text)
    for sentences in (tell_finds(entries), tell_fates(play, cast)):
        if sentences:
            yield note(" ".join(sentences))
    yield from remark_lines(play.campaign, scenario)


def _is_news(entry: Entry) -> bool:
    """Whether an action between scenarios belongs in the story, as a recruit does and an edit doesn't."""
    is_heading = ": " in _sentence(entry)  # such as that of a question, whose answer has a title of its own
    return entry.report.tone != "plain" and not (is_heading or entry.verb == "roster epitaph")


def _sentence(entry: Entry) -> str:
    title = entry.report.title.replace(" finds: ", " finds ").replace(" gains: ", " gains ")
    return title if title.endswith((".", "!", "?")) else f"{title}."
