"""The armies and paths in play in one campaign: the book's, and the group's own, which win over them."""

import re
from collections.abc import Iterator, Mapping

from rules.battle_companies.data.armies import Army, export_army, load_armies
from rules.battle_companies.data.gains import Gain, SpellGain, StatGain
from rules.battle_companies.data.paths import HeroPath, load_paths, read_path_file
from rules.battle_companies.data.recruits import Loadout, Recruit, Row
from rules.campaign import Campaign
from rules.content import ContentKind
from rules.controls import Call, Offer
from rules.names import listed, near, quoted, singular_words
from rules.refusal import Refusal
from rules.report import Step, fact, heading, note

_PLAIN_RESULTS = {"nothing": "Nothing", "special": "Roll on the Special chart", "lower-row": "Any lower row"}


def _describe_army(army: Army) -> Iterator[Step]:
    yield note(f"{army.side.title()} · up to {army.max_models} models · {army.bow_percent}% bows")
    yield from map(note, army.notes)
    yield heading("Starting models")
    yield from (note(f"{line.count} × {army.describe(line)}") for line in army.starting)
    for title, chart in (("Reinforcements", army.reinforcements), ("Special chart", army.special)):
        if chart:
            yield heading(title)
            yield from (fact(row.roll, _describe_chart_row(army, row)) for row in chart)
    if army.hires:
        yield heading("For hire")
        yield from (fact(army.describe(hire), f"{hire.influence} Influence") for hire in army.hires)
    if army.advancements:
        yield heading("Advancements")
    for advancement in army.advancements:
        text = f"{army.describe(advancement.model)} → {_describe_recruit(army, advancement.becomes)}"
        yield note(f"{text}, with equivalent wargear" if advancement.equivalent_wargear else text)
    sections = {
        "Every Hero has": [fact(rule.name, rule.effect) for rule in army.hero_rules],
        "Hero upgrade": [fact(rule.name, rule.effect) for rule in army.hero_upgrades],
        "Its own wargear": [fact(piece.name, piece.effect) for piece in army.wargear],
        "Its own Equipment": [fact(piece.name, piece.effect) for piece in army.equipment],
    }
    for title, facts in sections.items():
        if facts:
            yield heading(title)
            yield from facts


def _describe_recruit(army: Army, model: Loadout) -> str:
    if isinstance(model, Recruit) and model.choose_weapon:
        return f"{army.describe(model)} (choice of weapon)"
    return army.describe(model)


def _describe_chart_row(army: Army, row: Row) -> str:
    if row.result in _PLAIN_RESULTS:
        return _PLAIN_RESULTS[row.result]
    models = [_describe_recruit(army, model) for model in row.models]
    text = f"{row.picks} of {listed(models, 'or')}" if row.result == "pick" else listed(models)
    return f"{text} · Rare {row.rare}" if row.rare else text


def _describe_path(path: HeroPath) -> Iterator[Step]:
    if path.summary:
        yield note(path.summary)
    for row in sorted(path.rows, key=lambda row: row.roll):
        yield fact(str(row.roll), listed([_describe_gain(gain) for gain in row.options], "or"))


def _describe_gain(gain: Gain) -> str:
    if isinstance(gain, SpellGain):
        return f"{gain.name}, cast on {', then '.join(f'{roll}+' for roll in gain.casting)}"
    if not isinstance(gain, StatGain):
        return f"{gain.name}: {gain.effect}" if gain.effect else gain.name
    limits = ["once"] if gain.once else []
    if gain.cap:
        limits.append(f"to {gain.cap}+" if gain.stat == "Shoot" else f"to {gain.cap}")
    return f"+1 {gain.stat} ({', '.join(limits)})" if limits else f"+1 {gain.stat}"


ARMIES = ContentKind(
    name="army",
    plural="armies",
    schema=Army,
    marker=re.compile(
        r"^[ \t]*(?:(?:starting|reinforcements)[ \t]*=[ \t]*\[|\[\[starting\]\])", re.MULTILINE
    ),
    load_built_in=load_armies,
    read_built_in=export_army,
    describe=_describe_army,
)
PATHS = ContentKind(
    name="path",
    plural="paths",
    schema=HeroPath,
    marker=re.compile(
        r"\bgives\.kind[ \t]*=|\bgives[ \t]*=[ \t]*\{|\[rows\.(?:gives|either)\]"
        r"|\beither[ \t]*=[ \t]*\[\s*\{"
    ),
    load_built_in=load_paths,
    read_built_in=read_path_file,
    describe=_describe_path,
)


def armies_of(campaign: Campaign) -> Mapping[str, Army]:
    """Every army by its key. Rules read armies only through this, so that a group's own always wins."""
    return ARMIES.load(campaign)


def paths_of(campaign: Campaign) -> Mapping[str, HeroPath]:
    """Every path that applies its own results, by its key."""
    return PATHS.load(campaign)


def army_named(campaign: Campaign, typed: str, retry: Call | None = None) -> Army:
    """The army with that name or key, with or without its "The".

    Otherwise the refusal lists the likely ones, as buttons if there is a call to `retry` with another `army`.
    """
    armies = armies_of(campaign)
    if key := ARMIES.find_key(campaign, typed) or ARMIES.find_key(campaign, f"The {typed}"):
        return armies[key]
    words = set(singular_words(typed)) - {"the", "of"}
    likely = [army.name for army in armies.values() if words and words <= _list_words(army)]
    likely = likely[:10] or near(typed, [army.name for army in armies.values()])
    offers = [Offer(label=name, call=retry.given(army=name)) for name in likely] if retry else []
    hint = f"Try {listed(likely, 'or')}." if likely else "Pick one from the list that appears as you type."
    raise Refusal(f"There is no army called {quoted(typed)}. {hint}", *offers)


def _list_words(army: Army) -> set[str]:
    """What a player may know an army by: its name, or its people, such as Gondor, Dwarves or Hobbits."""
    return {*singular_words(army.name), *singular_words(army.people)}
