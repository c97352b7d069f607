"""What commands, rules and Python names accept, as plain data that can be stored and compared."""

import inspect
from typing import get_type_hints

from pydantic import BaseModel, TypeAdapter

LOWER_BOUNDS, UPPER_BOUNDS = ("min_value", "min_length"), ("max_value", "max_length")
_COMMAND_TYPES = (1, 2)  # Discord sends a subcommand or a group as an option of one of these types
_DISCORD_NAMES = {
    "enum": "choices",
    "minimum": "min_value",
    "maximum": "max_value",
    "minLength": "min_length",
    "maxLength": "max_length",
}


def synced_commands(club):
    """The options of each command that the bot gave to Discord, by their names."""
    found = {}

    def collect(name, command):
        options = command.get("options") or []
        children = [option for option in options if option["type"] in _COMMAND_TYPES]
        for child in children:
            collect(f"{name} {child['name']}", child)
        if not children:
            found[name] = {option["name"]: _command_option(option) for option in options}

    for command in club.env.backend.commands[None].values():
        collect(command["name"], command)
    return found


def _command_option(option):
    kept = {"type": option["type"], "required": option.get("required", False)}
    kept |= {key: option[key] for key in LOWER_BOUNDS + UPPER_BOUNDS if option.get(key) is not None}
    if option.get("choices"):
        kept["choices"] = [choice["value"] for choice in option["choices"]]
    if option.get("channel_types"):
        kept["channel_types"] = sorted(option["channel_types"])
    return kept


def rule_options(action):
    """An action's options in the same form as a command's. `**` stands for any other option."""
    hints = get_type_hints(action.rule, include_extras=True)
    options = {}
    for parameter in list(inspect.signature(action.rule).parameters.values())[1:]:
        if parameter.kind is parameter.VAR_KEYWORD:
            options["**"] = {"required": False}
        else:
            required = parameter.default is parameter.empty
            options[parameter.name] = {"required": required, **_limits(hints[parameter.name])}
    return options


def _limits(annotation):
    schema = TypeAdapter(annotation).json_schema()
    kinds = [kind for kind in schema.get("anyOf", [schema]) if kind.get("type") != "null"]
    if len(kinds) != 1:
        return {}
    [kind] = kinds
    limits = {name: kind[key] for key, name in _DISCORD_NAMES.items() if key in kind}
    if "const" in kind:
        limits["choices"] = [kind["const"]]
    if "exclusiveMinimum" in kind:
        limits["min_value"] = kind["exclusiveMinimum"] + 1
    if "exclusiveMaximum" in kind:
        limits["max_value"] = kind["exclusiveMaximum"] - 1
    return limits


def python_parameters(thing):
    """The parameters of a function, or of a class's constructor, with the place of each positional one."""
    if inspect.isclass(thing) and issubclass(thing, BaseModel):
        return {name: {"required": field.is_required()} for name, field in thing.model_fields.items()}
    if not callable(thing):
        return {}
    found = {}
    for position, parameter in enumerate(inspect.signature(thing).parameters.values()):
        if parameter.kind is parameter.VAR_KEYWORD:
            found["**"] = {"required": False}
        elif parameter.kind is parameter.VAR_POSITIONAL:
            found["*"] = {"required": False, "position": position}
        else:
            found[parameter.name] = {"required": parameter.default is parameter.empty}
            if parameter.kind is not parameter.KEYWORD_ONLY:
                found[parameter.name]["position"] = position
    return found


def narrowed(before, now):
    """The ways in which `now` refuses a value of one option that `before` allows."""
    faults = [
        f"its {key} differs" for key in ("type", "position") if before.get(key, now.get(key)) != now.get(key)
    ]
    if now["required"] and not before["required"]:
        faults.append("it is required")
    faults += [
        f"{key} allows only {now[key]}"
        for key in ("choices", "channel_types")
        if key in now and not (key in before and set(before[key]) <= set(now[key]))
    ]
    faults += [
        f"{key} is {now[key]}"
        for key in LOWER_BOUNDS
        if key in now and (key not in before or now[key] > before[key])
    ]
    faults += [
        f"{key} is {now[key]}"
        for key in UPPER_BOUNDS
        if key in now and (key not in before or now[key] < before[key])
    ]
    return faults


def breaks(released, current):
    """What worked and no longer does. Both map the name of a command, verb or function to its options."""
    faults = []
    for name, before in released.items():
        if name not in current:
            faults.append(f"{name} is gone")
            continue
        now = current[name]
        for option in before | now:
            if option not in now:
                faults.append(f"{name}: {option} is gone")
            elif option in before:
                faults += [f"{name}: {option}: {fault}" for fault in narrowed(before[option], now[option])]
            elif now[option]["required"]:
                faults.append(f"{name}: {option} is new and required")
    return faults
