"""/help is read off the command tree, so it can't fall behind."""

from typing import Any

from discord import Interaction, app_commands
from discord.ext import commands

from bot.cards.card import Setting, card
from bot.cogs.options import Name
from bot.interactions.autocomplete import choices
from bot.interactions.dispatcher import dispatcher_of
from rules.names import choose, containing
from rules.report import Report, Step, fact, heading, note

_Command = app_commands.Command[Any, ..., Any] | app_commands.Group

_FIRST_STEPS = (
    note("There is nothing to set up: the first roll starts a campaign in its channel."),
    fact("Before a game", "/roster add each model, then /scenario generate"),
    fact("During it", "/loot when an operative searches; /casualty or /injury when a model goes down"),
    fact(
        "Your own dice",
        "give each roll in order, and the bot rolls the rest. Join dice that you rolled together with +, "
        "so dice: 3+4 5 is a 3 and a 4 on two dice, and then a 5",
    ),
)
_CREDIT = (
    "An unofficial fan tool. ACOLYTE is by fodzilla; Kill Team and Middle-earth Battle Companies are by "
    "Games Workshop."
)


class Help(commands.Cog):
    def __init__(self, tree: app_commands.CommandTree[Any]) -> None:
        self._tree = tree

    @app_commands.command(name="help", description="How to use Aftermath")
    @app_commands.describe(command="Explain this command and its options")
    async def explain(self, interaction: Interaction, command: Name | None = None) -> None:
        async with dispatcher_of(interaction).replying(interaction, private=True) as reply:
            if reply is not None:
                report = (
                    _explained(choose(command, self._commands(), "command")) if command else self._overview()
                )
                drawn = card(report, Setting(footer=_CREDIT))
                if not command:
                    drawn.embed.description = f"{drawn.embed.description}\n{_privacy_line(interaction)}"
                await reply.send(drawn, private=True)

    @explain.autocomplete("command")
    async def _complete(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return choices(containing(typed, self._commands()))

    def _commands(self) -> dict[str, _Command]:
        return {command.qualified_name: command for command in self._tree.walk_commands()}

    def _overview(self) -> Report:
        steps: list[Step] = [*_FIRST_STEPS, heading("Commands")]
        for name, command in self._commands().items():
            if isinstance(command, app_commands.Group):
                steps.append(fact(f"/{name}", ", ".join(child.name for child in command.commands)))
            elif command.parent is None:
                steps.append(fact(f"/{name}", command.description))
        return Report(title="Aftermath", steps=(*steps, note("/help with a command's name explains it.")))


def _privacy_line(interaction: Interaction) -> str:
    """Written as Markdown, since a report's text is escaped and could hold no link."""
    application = interaction.client.application
    url = application.privacy_policy_url if application else None
    page = f"<{url}>" if url else "docs/privacy.md, which comes with Aftermath,"
    return f"**Privacy:** {page} says what is stored. /campaign forget erases your id and name."


def _explained(command: _Command) -> Report:
    if isinstance(command, app_commands.Group):
        details = [fact(f"/{child.qualified_name}", child.description) for child in command.commands]
    else:
        details = [
            fact(option.display_name + (" (needed)" if option.required else ""), option.description)
            for option in command.parameters
        ]
    return Report(title=f"/{command.qualified_name}", steps=(note(f"{command.description}."), *details))
