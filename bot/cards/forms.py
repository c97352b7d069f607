"""Forms as Discord modals, and their answers as options."""

import json
from collections.abc import Iterator
from typing import Any

import discord
from discord import ui

from bot.cards.components import select_options
from bot.cards.lines import shorten
from rules.controls import MAX_PICKS, Blank, Form


def modal(form: Form, custom_id: str) -> ui.Modal:
    made = ui.Modal(title=shorten(form.title, 45), custom_id=custom_id)
    for blank in form.blanks:
        hint = shorten(blank.hint, 100) or None
        made.add_item(ui.Label(text=shorten(blank.label, 45), description=hint, component=_input(blank)))
    made.stop()  # untracked: the answers are read from the interaction, so a form outlives a restart too
    return made


def _input(blank: Blank) -> ui.Item[Any]:
    if picks := blank.picks[:MAX_PICKS]:
        return ui.Select(
            custom_id=f"{blank.option}*" if blank.many else blank.option,
            options=[discord.SelectOption(**option) for option in select_options(picks)],
            required=blank.required,
            min_values=int(blank.required),
            max_values=len(picks) if blank.many else 1,
        )
    style = discord.TextStyle.paragraph if blank.long else discord.TextStyle.short
    default = shorten(blank.default, 4000) or None
    return ui.TextInput(custom_id=blank.option, default=default, required=blank.required, style=style)


def answers(components: list[Any]) -> dict[str, Any]:
    """A submitted form's options. Empty text is left out; a menu of many is a list, even if empty."""
    options: dict[str, Any] = {}
    for part in _inputs(components):
        option, picked = part["custom_id"], [json.loads(value) for value in part.get("values") or ()]
        if option.endswith("*"):
            options[option[:-1]] = picked
        elif picked or (part.get("value") or "").strip():
            options[option] = picked[0] if picked else part["value"].strip()
    return options


def _inputs(components: list[Any]) -> Iterator[Any]:
    for part in components:
        if "custom_id" in part:
            yield part
        yield from _inputs([part["component"]] if "component" in part else part.get("components", []))
