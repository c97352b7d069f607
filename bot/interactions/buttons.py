"""Pressed buttons and menus, and submitted forms. Each id holds its call, so they outlive a restart."""

import json
import re
from typing import Any, Self

import discord
from discord import ui

from bot.cards.forms import answers
from bot.cards.presses import PATTERN, Press
from bot.interactions.dispatcher import dispatcher_of


class PressedItem(ui.DynamicItem[ui.Item[Any]], template=PATTERN):
    def __init__(self, item: ui.Item[Any], press: Press) -> None:
        super().__init__(item)
        self.press = press

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction, item: ui.Item[Any], match: re.Match[str], /
    ) -> Self:
        return cls(item, Press.decode(match))

    async def callback(self, interaction: discord.Interaction) -> None:
        data: Any = interaction.data
        picked = [json.loads(value) for value in data.get("values", ())]
        options = {self.press.option: picked if self.press.many else picked[0]} if self.press.option else {}
        await dispatcher_of(interaction).dispatch(interaction, self.press, **options)


async def handle_form(interaction: discord.Interaction) -> None:
    data: Any = interaction.data
    if found := PATTERN.fullmatch(data["custom_id"]):
        await dispatcher_of(interaction).dispatch(
            interaction, Press.decode(found), **answers(data["components"])
        )
