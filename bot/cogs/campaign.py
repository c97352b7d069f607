from typing import Literal

from discord import AppCommandOptionType, Attachment, ChannelType, Interaction, Role, User, app_commands
from discord.app_commands import AppCommandChannel, Transform
from discord.ext import commands

from bot.cogs.options import Name, Text
from bot.interactions.autocomplete import completing
from bot.interactions.dispatcher import run


class _GroupChannel(app_commands.Transformer):
    """A channel as Discord sent it. discord.py's own types refuse one in a server that the bot isn't in."""

    @property
    def type(self) -> AppCommandOptionType:
        return AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[ChannelType]:
        return [ChannelType.text, ChannelType.news, ChannelType.voice, ChannelType.forum, ChannelType.media]

    async def transform(self, interaction: Interaction, value: AppCommandChannel, /) -> AppCommandChannel:
        return value


class Campaign(commands.GroupCog, name="campaign", description="The campaign as a whole"):
    @app_commands.command(description="Start a campaign in this channel, as its Campaign Master")
    @app_commands.describe(game="Which game", name="What to call it")
    async def start(
        self, interaction: Interaction, game: Literal["acolyte", "battle-companies"], name: Name | None = None
    ) -> None:
        await run(interaction)

    @app_commands.command(description="Where the campaign stands, and its settings")
    async def show(self, interaction: Interaction) -> None:
        await run(interaction)

    @app_commands.command(description="The story so far: the last game, and what is still open")
    async def recap(self, interaction: Interaction) -> None:
        await run(interaction)

    @app_commands.command(description="The memorial: each of the dead, and how they fell")
    async def fallen(self, interaction: Interaction) -> None:
        await run(interaction)

    @app_commands.command(description="Add a line of your own to a finished game's story")
    @app_commands.describe(
        text="Up to 200 characters, or none to remove your line", scenario="Which game (default: your last)"
    )
    @app_commands.autocomplete(scenario=completing("scenario"))
    async def note(
        self, interaction: Interaction, text: Text | None = None, scenario: Name | None = None
    ) -> None:
        await run(interaction)

    @app_commands.command(description="Campaign Masters: change the channel, rights and house rules")
    @app_commands.describe(
        name="Rename the campaign",
        channel="The group channel, which gets every result",
        add_master="Name a Campaign Master",
        remove_master="Take a Campaign Master off the list",
        master_role="Everyone with this role is a Campaign Master",
        clear_master_role="No role makes a Campaign Master",
        open_rolls="Let anyone roll for any model",
        masters_undo="Keep undo to Campaign Masters",
        assets="ACOLYTE: the retinue's Strategic Assets. +Name adds, -Name removes, A; B replaces them all",
        scar_penalty="ACOLYTE house rule: which tests old wounds count against",
        unused_finds="ACOLYTE house rule: the fate of a find that nobody takes into the next scenario",
        healing="Battle Companies house rule: which results heal an old wound",
        bounties="Battle Companies house rule: stake Influence on the death of a rival's Hero",
        ransom="Battle Companies house rule: the Influence that buys a lost Hero back",
    )
    async def settings(
        self,
        interaction: Interaction,
        name: Name | None = None,
        channel: Transform[AppCommandChannel, _GroupChannel] | None = None,
        add_master: User | None = None,
        remove_master: User | None = None,
        master_role: Role | None = None,
        clear_master_role: bool | None = None,
        open_rolls: bool | None = None,
        masters_undo: bool | None = None,
        assets: Text | None = None,
        scar_penalty: Literal["casualty", "all-tests"] | None = None,
        healing: Literal["any-full-recovery", "six-to-eight"] | None = None,
        unused_finds: Literal["stash", "reassigned"] | None = None,
        bounties: Literal["off", "on"] | None = None,
        ransom: Literal["off", "3", "4", "5", "agreed"] | None = None,
    ) -> None:
        await run(interaction)

    @app_commands.command(
        description="Campaign Masters: the whole campaign as a file, log and homebrew included"
    )
    async def export(self, interaction: Interaction) -> None:
        await run(interaction)

    @app_commands.command(
        name="import", description="Campaign Masters: bring an exported campaign to this channel"
    )
    @app_commands.describe(file="What /campaign export gave. If it came in parts, one of them")
    async def bring(self, interaction: Interaction, file: Attachment) -> None:
        await run(interaction)

    @app_commands.command(
        description="Campaign Masters: erase the campaign, once you have its export and confirm"
    )
    async def delete(self, interaction: Interaction) -> None:
        await run(interaction)

    @app_commands.command(description="Erase your own id and name from the campaign, once you confirm")
    async def forget(self, interaction: Interaction) -> None:
        await run(interaction)
