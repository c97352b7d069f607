"""A message's buttons and menus, as the JSON that Discord takes."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import discord
from discord import ui

from bot import private_apis
from bot.cards.arrangement import Labels
from bot.cards.lines import shorten
from bot.cards.presses import Press, SteadyStamps, marked, new_mark, without_mark
from rules.controls import Call, Control, Menu, Pick

Item = dict[str, Any]
_ROW, _BUTTON, _MENU = 1, 2, 3  # Discord's types of component
_BLUE, _GREY = 1, 2  # and its styles of button
_as_json = json.JSONEncoder(ensure_ascii=False).encode


class Setting(NamedTuple):
    """Where a report belongs: what its buttons need to know, and its footer."""

    campaign_id: int | None = None
    source: int | None = None
    again: Call | None = None  # gives the same report, for another of its pages
    footer: str = ""
    names: Mapping[int, str] = {}  # the players' display names, by their ids
    stamp: str = ""  # of the latest journal entry that it knows of
    steady: SteadyStamps | None = None  # given when a live card is redrawn
    more: Call | None = None  # gives the same controls, for More. Without it, More carries them itself
    settling: int | None = None  # as `Press.settling`


class Components:
    """Makes the items of one message, each with an id and a label of its own."""

    def __init__(self, setting: Setting, live: int | None = None, card: int | None = None) -> None:
        """`card` is given for a More, and is the id of the message that it was opened from."""
        self._setting, self._live, self._card = setting, live, card
        self._slots: Counter[str] = Counter()
        self._labels = Labels()
        self.long_calls: dict[str, Call] = {}

    def control(self, control: Control, *, blue: bool = False, lasting: bool = False) -> Item:
        """A control that is `lasting` outlives the action that posted it, so an undo leaves it working."""
        setting, once = self._setting, not control.repeatable
        press = Press(
            control.call,
            setting.campaign_id,
            None if lasting else setting.source,
            once=once,
            live=self._live,
            stamp=self.stamp_for(control),
            card=self._card if once else None,
            settling=setting.settling,
        )
        if isinstance(control, Menu):
            mark = setting.steady.mark_for(control) if setting.steady else ""
            return {
                "type": _MENU,
                "custom_id": self._encode(press._replace(option=control.option, many=control.many)),
                "placeholder": shorten(control.label, 150),
                "options": select_options(control.picks, mark),
                "min_values": 1,
                "max_values": len(control.picks) if control.many else 1,
            }
        if control.turns:
            press = Press(control.call, setting.campaign_id, page=0, stamp=setting.stamp)
        if control.campaign is not None:
            press = press._replace(campaign_id=control.campaign, source=None, live=None, stamp="")
        return self.button(control.label, press, blue=blue)

    def stamp_for(self, control: Control) -> str:
        steady, latest = self._setting.steady, self._setting.stamp
        return steady.stamp_for(control, latest) if steady else latest

    def button(self, label: str, press: Press, *, blue: bool = False) -> Item:
        shown, style = self._labels.unique(label), _BLUE if blue else _GREY
        return {"type": _BUTTON, "style": style, "label": shown, "custom_id": self._encode(press)}

    def page_buttons(self, press: Press, page: int, count: int) -> list[Item]:
        turns = [("Previous page", page - 1), ("Next page", page + 1)]
        return [self.button(label, press._replace(page=to)) for label, to in turns if 0 <= to < count]

    def _encode(self, press: Press) -> str:
        """The slot only tells equal ids apart, so a control keeps its id wherever it stands."""
        first = press.encode(0, self.long_calls)
        slot = self._slots[first]
        self._slots[first] += 1
        return press.encode(slot, self.long_calls) if slot else first


def view_of(rows: Sequence[Sequence[Item]]) -> ui.View | None:
    written = [{"type": _ROW, "components": list(row)} for row in rows if row]
    return private_apis.WrittenView(written) if written else None


def with_menu_renewed(message: discord.Message, custom_id: str) -> ui.View:
    """A message's controls as they stand, but for new values in one menu."""
    view, mark = ui.View.from_message(message, timeout=None), new_mark()
    for item in view.children:
        if isinstance(item, ui.Select) and item.custom_id == custom_id:
            item.options = [
                discord.SelectOption(
                    label=old.label, value=marked(without_mark(old.value), mark), default=old.default
                )
                for old in item.options
            ]
    view.stop()
    return view


def select_options(picks: Iterable[Pick], mark: str = "") -> list[dict[str, Any]]:
    return [
        {"label": shorten(pick.label, 100), "value": _value_of(pick, mark), "default": pick.selected}
        for pick in picks
    ]


def _value_of(pick: Pick, mark: str) -> str:
    return marked(_as_json(pick.value) if isinstance(pick.value, str) else str(pick.value), mark)
