"""A report's steps as lines of Markdown. Everything that the rules say is plain text, and is escaped here."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from textwrap import wrap
from typing import assert_never

from rules.report import Changed, Difference, Fact, Heading, Picked, Rolled, Step

LONGEST_LINE = 900  # before escaping, which at most doubles it
_MOST_EMOJI_IN_A_LINE = 100

# Formatting marks; the < of a mention; the colon of a link or an :emoji:; and what makes a line a heading,
# quote or list.
_SPECIAL = re.compile(
    r"[\\*_~|`\[\]<]|:(?=//|[\w+-]+:)|^[#>]|^[+-](?=[ #])|(?<=^\d)\.(?= )|(?<=^\d\d)\.(?= )"
)

# The blocks of symbols and pictographs, and the selector that makes an emoji of any other character.
_EMOJI = re.compile("[\u2300-\u2bff\U0001f000-\U0001faff]\ufe0f?|\ufe0f")
_ESCAPED = re.compile(r"\\.")
_HEADING_OR_MENTION = re.compile(r"^### |<[@#]")


def count_elements(line: str) -> int:
    """The formatting elements that Discord's clients make of one of our lines. Each emoji is one."""
    marked = _ESCAPED.sub("x", line)
    spans = (marked.count("**") + marked.count("~~")) // 2
    return spans + len(_HEADING_OR_MENTION.findall(marked)) + len(_EMOJI.findall(marked))


@lru_cache(maxsize=1024)  # Most of a card is names and labels that the last one had too.
def escape(text: str) -> str:
    return _SPECIAL.sub(lambda mark: f"\\{mark[0]}", text)


def shorten(text: str, most: int) -> str:
    """At most so many characters as Discord counts them, in which an emoji may be two."""
    if 2 * len(text) <= most:
        return text
    units = text.encode("utf-16-le")
    return text if len(units) <= 2 * most else units[: 2 * most - 2].decode("utf-16-le", "ignore") + "…"


def lines(step: Step, names: Mapping[int, str] | None = None) -> Iterator[str]:
    """`names` has the players' display names, by their ids."""
    match step:
        case Heading():
            yield f"### {escape(step.text)}"
        case Rolled():
            yield _rolled(step)
        case Picked():
            yield f"🔀 {escape(step.purpose)}: **{escape(step.result)}**"
        case Changed():
            yield from _wrapped("📝 ", step.subject, " · ".join(map(_difference, step.differences)))
        case Fact():
            *first, last = _wrapped("⚠️ " if step.warning else "", step.label, step.text)
            yield from first
            yield _with_mentions(last, step, names or {})
        case _:
            assert_never(step)


def _wrapped(icon: str, label: str, text: str) -> list[str]:
    width = LONGEST_LINE if len(_EMOJI.findall(text)) <= _MOST_EMOJI_IN_A_LINE else _MOST_EMOJI_IN_A_LINE
    first, *rest = wrap(text, width) if len(text) > width else [text]
    lead = f"**{escape(label)}:** " if label else ""
    return [f"{icon}{lead}{escape(first)}".rstrip(), *map(escape, rest)]


def _with_mentions(line: str, fact: Fact, names: Mapping[int, str]) -> str:
    # In an embed, Discord shows a mention as a raw id to any reader whose client hasn't met that user.
    mentions = [escape(names[player]) if player in names else f"<@{player}>" for player in fact.players]
    mentions += [f"<@&{fact.role}>"] if fact.role else []
    mentions += [f"<#{fact.channel}>"] if fact.channel else []
    if not mentions:
        return line
    joint = ", " if fact.text[-1:].isalnum() else " "
    return line + joint + ", ".join(mentions)


def _rolled(step: Rolled) -> str:
    roll = step.roll
    several = len(roll.faces) > 1 and roll.die != "D66"
    text = f"{'+'.join(map(str, roll.faces))} = **{roll.total}**" if several else f"**{roll.total}**"
    if not step.summed:
        text = f"**{', '.join(map(str, roll.faces))}**"
    text += " (entered)" if roll.entered else ""
    for modifier in step.modifiers:
        text += f", {modifier.amount:+} {escape(modifier.reason)}".rstrip()
    if step.modifiers:
        held = step.total != roll.total + sum(modifier.amount for modifier in step.modifiers)
        text += f"{', counts as' if held else ' ='} **{step.total}**"
    text += f" → {escape(step.result)}" if step.result else ""
    text = f"~~{text}~~ rolled again" if step.discarded else text
    return f"🎲 {escape(step.purpose)}, {roll.die}: {text}"


def _difference(change: Difference) -> str:
    if change.of_list:
        parts = [f"gains {change.after}"] if change.after else []
        parts += [f"loses {change.before}"] if change.before else []
        return " · ".join(parts)
    if not change.before:
        return f"{change.label} now {change.after}"
    return f"{change.label} {change.before} → {change.after or 'cleared'}"
