"""/help. Its lists are read off the command tree, and lead with the campaign's own game."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from discord import Interaction, app_commands
from discord.ext import commands

from bot.cards.card import card
from bot.cards.components import Setting
from bot.cogs.options import Name
from bot.interactions.autocomplete import choices
from bot.interactions.dispatcher import Dispatcher, dispatcher_of, request_for, run
from bot.interactions.reply import Reply
from bot.service.requests import Request
from rules.controls import Offer, call
from rules.games import GAMES
from rules.names import choose, containing
from rules.play import Game
from rules.report import Report, Step, fact, heading, note

_Command = app_commands.Command[Any, ..., Any] | app_commands.Group
_Games = Sequence[Game[Any]]

_OWN_DICE = fact(
    "Your own dice",
    "give each roll in order, and the bot rolls the rest. Join dice that you rolled together with +, "
    "so dice: 3+4 5 is a 3 and a 4 on two dice, and then a 5",
)
_CREDIT = (
    "An unofficial fan tool. ACOLYTE is by fodzilla; Kill Team and Middle-earth Battle Companies are by "
    "Games Workshop."
)
_FURTHER = (
    Offer(label="All commands", call=call("help commands"), repeatable=True),
    Offer(label="Privacy", call=call("help privacy"), repeatable=True),
)
# A short form of docs/privacy.md.
_PRIVACY = Report(
    title="Privacy",
    steps=(
        note("Aftermath keeps its data in its host's database, and sends nothing to anyone but Discord."),
        fact("It can't", "read your messages or list the server's members"),
        fact(
            "It stores",
            "the ids of the server, its channel and roles; players' ids and display names; what you enter or "
            "upload; and a log of each action, with who did it and when",
        ),
        fact("For a copy", "/roster export and /log, or a Campaign Master's /campaign export"),
        fact("To erase your id and name", "/campaign forget, in each campaign"),
        fact("To erase a campaign", "a Campaign Master's /campaign delete"),
        fact("To erase everything", "remove the bot, and the server's data goes 30 days later"),
        note("Erasing doesn't reach the host's backups, saved exports or cards already posted."),
    ),
)


class Help(commands.Cog):
    def __init__(self, tree: app_commands.CommandTree[Any], dispatcher: Dispatcher) -> None:
        self._tree, self._dispatcher = tree, dispatcher
        dispatcher.store_commands |= {
            "help": self._show_help,
            "help commands": self._show_commands,
            "help privacy": self._show_privacy,
        }

    @app_commands.command(name="help", description="Where the campaign stands, and what to do next")
    @app_commands.describe(command="Explain this command and its options")
    async def explain(self, interaction: Interaction, command: Name | None = None) -> None:
        await run(interaction)

    async def _show_help(self, reply: Reply, request: Request) -> None:
        if command := request.call.options.get("command"):
            played = await _find_played_games(reply.interaction)
            await _send(reply, _explain(choose(command, self._commands(), "command"), played))
            return
        response = await self._dispatcher.service.respond(request)
        report = response.report.but(controls=(*response.report.controls, *_FURTHER))
        drawn = await self._dispatcher.presenter.drawer.draw(
            request.guild_id, response._replace(report=report)
        )
        drawn.embed.set_footer(text=_CREDIT)
        await reply.send(drawn, private=True)

    async def _show_commands(self, reply: Reply, request: Request) -> None:
        await _send(reply, _list_everything(self._commands(), await _find_played_games(reply.interaction)))

    async def _show_privacy(self, reply: Reply, request: Request) -> None:
        drawn = card(_PRIVACY, Setting())
        application = reply.interaction.client.application
        if application and application.privacy_policy_url:  # A report's text is escaped, and holds no link.
            link = f"**The host's notice:** <{application.privacy_policy_url}>"
            drawn.embed.description = f"{drawn.embed.description}\n{link}"
        await reply.send(drawn, private=True)

    @explain.autocomplete("command")
    async def _complete(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        played, known = await _find_played_games(interaction), self._commands()
        return choices(containing(typed, sorted(known, key=lambda name: not _is_for(played, known[name]))))

    def _commands(self) -> dict[str, _Command]:
        return {command.qualified_name: command for command in self._tree.walk_commands()}


async def _send(reply: Reply, report: Report) -> None:
    await reply.send(card(report, Setting(footer=_CREDIT)), private=True)


async def _find_played_games(interaction: Interaction) -> _Games:
    """The games of the campaigns that a command in this channel would go to. With none, every game."""
    request = request_for(interaction, call("campaign show"))
    service = dispatcher_of(interaction).service
    campaigns = await service.likely_campaigns(request.guild_id, request.channel_id, request.call)
    keys = {campaign.settings.game for campaign in campaigns if campaign.entries}
    return [game for game in GAMES.values() if game.key in keys or not keys]


def _is_for(games: _Games, command: _Command) -> bool:
    """A command that no game has an action for, such as /help itself, is for them all."""
    if isinstance(command, app_commands.Group):
        return any(_is_for(games, child) for child in command.commands)
    having = [game.key for game in GAMES.values() if command.qualified_name in game.actions]
    return not having or any(game.key in having for game in games)


def _list_others(played: _Games) -> _Games:
    return [game for game in GAMES.values() if all(game is not own for own in played)]


def _list_everything(known: Mapping[str, _Command], played: _Games) -> Report:
    top = [command for command in known.values() if command.parent is None]
    steps: list[Step] = [*_list_commands(top, played), _OWN_DICE]
    for game in _list_others(played):
        steps += [heading(f"Only in {game.title}"), *_list_commands(top, [game], but_not=played)]
    return Report(title="All commands", steps=(*steps, note("/help with a command's name explains it.")))


def _list_commands(top: Sequence[_Command], games: _Games, but_not: _Games = ()) -> Iterator[Step]:
    def is_listed(command: _Command) -> bool:
        return _is_for(games, command) and not (but_not and _is_for(but_not, command))

    for command in top:
        if not isinstance(command, app_commands.Group):
            if is_listed(command):
                yield fact(f"/{command.name}", command.description)
        elif names := [child.name for child in command.commands if is_listed(child)]:
            yield fact(f"/{command.name}", ", ".join(names))


def _explain(command: _Command, played: _Games) -> Report:
    if isinstance(command, app_commands.Group):
        children = sorted(command.commands, key=lambda child: not _is_for(played, child))
        details = [fact(f"/{child.qualified_name}", child.description) for child in children]
    else:
        # The description of an option that only one game has starts with that game's title.
        others = tuple(game.title for game in _list_others(played))
        details = [
            fact(option.display_name + (" (needed)" if option.required else ""), option.description)
            for option in sorted(command.parameters, key=lambda option: option.description.startswith(others))
        ]
    return Report(title=f"/{command.qualified_name}", steps=(note(f"{command.description}."), *details))
