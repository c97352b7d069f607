"""The guide: one message that stays at the foot of the channel, and plays commands for the visitor."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import discord
from discord import ui

from bot.cards.lines import escape
from bot.demo.backstory import Backstory
from bot.demo.club import Club
from bot.demo.command_line import parse_command
from bot.demo.tours import ACOLYTE, SHOWCASES, Showcase, Stop, Tour
from rules.journal import Query

_PREFIX = "demo|"
_GOLD = 0xD9B063
_PITCH = (
    "It keeps the books for your **Kill Team: ACOLYTE** or **Middle-earth Battle Companies** campaign. "
    "This is the real bot, in a simulated Discord. **Press a button below to watch it play.**"
)
_HOW_TO_TYPE = "Type / in the message box and pick a command, or paste a whole one, such as `{example}`."


class _Button(NamedTuple):
    label: str
    act: Callable[[], Awaitable[None]]
    row: int = 0
    style: discord.ButtonStyle = discord.ButtonStyle.secondary

    @property
    def custom_id(self) -> str:
        return _PREFIX + self.label


class Guide:
    def __init__(self, club: Club) -> None:
        self._club = club
        self._showcase = ACOLYTE
        self._ahead: Sequence[Stop] = ()  # what is left of the tour
        self._buttons: list[_Button] = []
        self._message_id: int | None = None
        self._playing = False
        club.bot.add_listener(self._acknowledge, "on_interaction")
        club.bot.add_listener(self._follow_picked_command, "on_app_command_completion")

    @property
    def how_to_type(self) -> str:
        return _HOW_TO_TYPE.format(example=self._showcase.example)

    async def open(self, showcase: Showcase = ACOLYTE) -> None:
        """Show the welcome card alone, with that game's sample as the only campaign."""
        await self._load(showcase, showcase.sample)
        await self._welcome()

    async def press(self, custom_id: str) -> None:
        """Act on one of the guide's own buttons, or follow a press on one of the bot's cards."""
        own = next((button for button in self._buttons if button.custom_id == custom_id), None)
        await (own.act() if own else self.follow())

    async def follow(self) -> None:
        """Move below what the visitor has just done. If that was a stop of the tour, go on from there."""
        if self._club.channel.history()[-1].id == self._message_id:
            return
        latest = await self._fetch_latest_verb()
        for passed, stop in enumerate(self._ahead, 1):
            if parse_command(stop.command, self._club.bot.tree, self._club.members)[0] == latest:
                self._ahead = self._ahead[passed:]
                await self.say(stop.remark)
                return
        await self.say("Carry on as you like. Nothing here is kept.")

    async def say(self, text: str) -> None:
        buttons = [_Button("Back to the start", self._welcome)]
        if self._ahead:
            buttons.insert(0, _Button(self._ahead[0].label, self._go_on, style=discord.ButtonStyle.success))
        await self._post(discord.Embed(description=f"**Guide:** {text}", colour=_GOLD), buttons)

    async def explain(self, fault: str) -> None:
        await self.say(f"{escape(fault)}\n{self.how_to_type}")

    async def _welcome(self) -> None:
        self._ahead = ()
        self._clear_channel()
        embed = discord.Embed(title="Welcome to Aftermath", description=_PITCH, colour=_GOLD)
        embed.add_field(
            name=f"Or play {self._showcase.title} yourself",
            value=f"{self._showcase.situation} {self.how_to_type}",
        )
        embed.set_footer(text="Each button starts a fresh sample campaign.")
        buttons = [
            _Button(tour.stops[0].label, partial(self._begin, each, tour), row, discord.ButtonStyle.primary)
            for row, each in enumerate(SHOWCASES)
            for tour in each.tours
        ]
        buttons += [
            _Button(f"Switch to {other.title}", partial(self.open, other), len(SHOWCASES))
            for other in SHOWCASES
            if other is not self._showcase
        ]
        await self._post(embed, buttons)

    async def _begin(self, showcase: Showcase, tour: Tour) -> None:
        await self._load(showcase, tour.sample)
        self._ahead = tour.stops
        await self._go_on()

    async def _go_on(self) -> None:
        """Play the next stop in an empty channel, so that it is in view wherever the page was scrolled."""
        stop, *self._ahead = self._ahead
        self._clear_channel()
        self._playing = True
        try:
            answer = await self._club.play("You", stop.command)
        finally:
            self._playing = False
        await self.say("You have taken the story your own way." if answer.ephemeral else stop.remark)

    async def _load(self, showcase: Showcase, sample: Callable[[Backstory], Awaitable[None]]) -> None:
        story = Backstory(self._club)
        await story.erase_campaigns()
        await sample(story)
        self._showcase = showcase

    def _clear_channel(self) -> None:
        for message in self._club.channel.history():
            self._club.env.backend.delete_message(self._club.channel.id, message.id)

    async def _post(self, embed: discord.Embed, buttons: list[_Button]) -> None:
        view = ui.View(timeout=None)
        for button in buttons:
            view.add_item(
                ui.Button(label=button.label, custom_id=button.custom_id, style=button.style, row=button.row)
            )
        view.stop()  # `press` is told of each press, so discord.py need not track it.
        club, previous = self._club, self._message_id
        channel = club.bot.get_partial_messageable(club.channel.id, guild_id=club.guild.id)
        self._message_id, self._buttons = (await channel.send(embed=embed, view=view)).id, buttons
        if previous and any(message.id == previous for message in club.channel.history()):
            club.env.backend.delete_message(club.channel.id, previous)

    async def _fetch_latest_verb(self) -> str | None:
        guild_id = self._club.guild.id
        async with self._club.bot.store.reading(guild_id) as transaction:
            for key in transaction.servers[guild_id]:
                for entry in (await transaction.history(key, Query(limit=1))).entries:
                    return entry.verb
        return None

    async def _acknowledge(self, interaction: discord.Interaction) -> None:
        data: Any = interaction.data
        if data.get("custom_id", "").startswith(_PREFIX):
            await interaction.response.defer()

    async def _follow_picked_command(self, interaction: discord.Interaction, command: object) -> None:
        if not self._playing:
            await self.follow()
