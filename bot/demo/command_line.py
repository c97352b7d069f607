"""Reading a whole command from one line. Discord does this with a pasted command, and simcord doesn't."""

import re
from collections.abc import Mapping
from typing import Any

from discord import AppCommandOptionType as OptionType
from discord import app_commands

from rules.names import listed


class UnreadableCommand(Exception):
    """The message tells whoever wrote the line what is wrong with it."""


def parse_command(
    line: str, tree: app_commands.CommandTree[Any], members: Mapping[str, object]
) -> tuple[str, dict[str, Any]]:
    """The command's name and options. A value runs up to the next option, and may be in quotes."""
    command, rest = _find_command(line.strip().removeprefix("/"), tree)
    name = command.qualified_name
    known = {option.display_name: option for option in command.parameters}
    stray, *pairs = re.split(r"(?:^|\s)([A-Za-z_]+):(?=\S|\s+\S)", rest)
    if stray.strip():
        raise UnreadableCommand(_explain_options(name, known))
    typed: dict[str, str] = {}
    for key, value in zip(pairs[::2], pairs[1::2], strict=True):
        if key.lower() in known:
            typed[key.lower()] = value
        elif typed and value[0].isspace():  # It is a colon within a sentence.
            typed[next(reversed(typed))] += f" {key}:{value}"
        else:
            raise UnreadableCommand(f"There is no option called {key}. {_explain_options(name, known)}")
    if missing := [key for key, option in known.items() if option.required and key not in typed]:
        raise UnreadableCommand(f"/{name} needs {listed(missing)}. Write it as {missing[0]}:value.")
    return name, {key: _convert(_unquote(value), known[key], members) for key, value in typed.items()}


def _find_command(line: str, tree: app_commands.CommandTree[Any]) -> tuple[Any, str]:
    """The command that the line starts with, and the rest of the line."""
    words = line.split()
    commands = [each for each in tree.walk_commands() if isinstance(each, app_commands.Command)]
    for command in commands:
        path = command.qualified_name.split()
        if [word.lower() for word in words[: len(path)]] == path:
            return command, " ".join(words[len(path) :])
    group = [each.name for each in commands if words and each.parent and each.parent.name == words[0].lower()]
    if group:
        raise UnreadableCommand(f"/{words[0]} is followed by {listed(group, 'or')}.")
    raise UnreadableCommand("The bot has no such command. /help lists them all.")


def _explain_options(name: str, known: Mapping[str, app_commands.Parameter]) -> str:
    if not known:
        return f"/{name} takes no options."
    return f"/{name} takes {listed(list(known))}. Write each as {next(iter(known))}:value."


def _unquote(value: str) -> str:
    quoted = re.fullmatch(r"""(['"])(.*)\1""", value.strip())
    return quoted[2] if quoted else value.strip()


def _convert(text: str, option: app_commands.Parameter, members: Mapping[str, object]) -> Any:
    name = option.display_name
    choices: Mapping[str, object]
    if option.choices:
        choices = {str(key): each.value for each in option.choices for key in (each.name, each.value)}
    elif option.type is OptionType.boolean:
        choices = {"True": True, "False": False}
    elif option.type is OptionType.user:
        choices, text = members, text.removeprefix("@")
    elif option.type is OptionType.string:
        return text
    elif option.type is OptionType.integer:
        try:
            return int(text)
        except ValueError:
            raise UnreadableCommand(f"{name} takes a whole number.") from None
    else:
        raise UnreadableCommand(f"{name} can't be pasted. Type / and pick the command from the list.")
    for key, value in choices.items():
        if key.casefold() == text.casefold():
            return value
    offered = [each.name for each in option.choices] or list(choices)
    raise UnreadableCommand(f"{name} takes {listed(offered, 'or')}.")
