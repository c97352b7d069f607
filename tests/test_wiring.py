"""Verbs, options, topics and field names are strings to the type checker, so they are checked here.

The source is read as syntax trees, and nothing here depends on which file a thing is in.
"""

import ast
import inspect
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest

from rules.frozen import Frozen
from rules.games import GAMES
from tests.support.surface import LOWER_BOUNDS, UPPER_BOUNDS, narrowed, rule_options, synced_commands

ROOT = Path(__file__).parent.parent
FUNCTIONS = ast.FunctionDef | ast.AsyncFunctionDef
# Commands that the bot answers itself.
WITHOUT_AN_ACTION = {"help", "campaign import"}
BUTTONS_WITHOUT_AN_ACTION = {"help commands", "help privacy"}
ATTACHMENT = 11  # Discord's type of option. A cog reads the file, and gives the rule what was in it.


@pytest.fixture(scope="module")
def source():
    """The syntax tree of each module, by its dotted name."""
    return {
        ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): ast.parse(
            file.read_text("utf-8")
        )
        for package in ("bot", "rules")
        for file in sorted((ROOT / package).rglob("*.py"))
    }


def name_of(called):
    return getattr(called.func, "id", None) or getattr(called.func, "attr", None)


@cache
def nodes_in(tree):
    """The calls, functions and loops in a tree, which are all that the tests look at."""
    return [node for node in ast.walk(tree) if isinstance(node, ast.Call | ast.For | FUNCTIONS)]


def calls_in(tree, *names):
    return [node for node in nodes_in(tree) if isinstance(node, ast.Call) and name_of(node) in names]


def keywords_of(called):
    return {keyword.arg: keyword.value for keyword in called.keywords if keyword.arg}


def argument(called, position, name):
    return called.args[position] if position < len(called.args) else keywords_of(called).get(name)


def strings_in(node, tree):
    """The literal strings that an argument may be, through a conditional or a loop over literals."""
    match node:
        case ast.Constant(value=str(text)):
            return [text]
        case ast.IfExp():
            return strings_in(node.body, tree) + strings_in(node.orelse, tree)
        case ast.Name():
            return [text for value in looped_values(node, tree) for text in strings_in(value, tree)]
    return []


def looped_values(variable, tree):
    for loop in nodes_in(tree):
        if isinstance(loop, ast.For) and isinstance(loop.iter, ast.Tuple) and variable in ast.walk(loop):
            targets = [getattr(target, "id", None) for target in getattr(loop.target, "elts", [loop.target])]
            if variable.id in targets:
                for row in loop.iter.elts:
                    values = getattr(row, "elts", [row])
                    if len(values) == len(targets):
                        yield values[targets.index(variable.id)]


def call_makers(source):
    """`call` and its wrappers, each with its verb's place and name, its parameters and what it adds."""
    makers = {"call": (0, "verb", set(), set())}
    for tree in source.values():
        for function in (node for node in nodes_in(tree) if isinstance(node, FUNCTIONS)):
            positional = [each.arg for each in function.args.posonlyargs + function.args.args]
            own = {*positional, *(each.arg for each in function.args.kwonlyargs)}
            for made in calls_in(function, "call"):
                verb = getattr(argument(made, 0, "verb"), "id", None)
                if verb in positional:
                    makers[function.name] = (positional.index(verb), verb, own, set(keywords_of(made)))
    return makers


def literal_calls(source):
    """The module, line, verb and options of each call that the source spells out."""
    makers = call_makers(source)
    for module, tree in source.items():
        for made in calls_in(tree, "Call", "but", *makers):
            keywords = keywords_of(made)
            if name_of(made) in makers:
                position, name, own, added = makers[name_of(made)]
                verb, options = argument(made, position, name), (set(keywords) - own) | added
            else:
                keys = getattr(keywords.get("options"), "keys", [])
                verb, options = keywords.get("verb"), {text for key in keys for text in strings_in(key, tree)}
            for text in strings_in(verb, tree):
                yield module, made.lineno, text, options


def games_of(module):
    """The game whose package a module is in, or every game for shared code."""
    return [game for game in GAMES.values() if game.key.replace("-", "_") in module.split(".")] or list(
        GAMES.values()
    )


def actions_for(verb, games):
    return [game.actions[verb] for game in games if verb in game.actions]


def marked_functions(source, decorator):
    """The module, function name and verb or topic of each use of a decorator."""
    return [
        (module, function.name, mark.args[0].value)
        for module, tree in source.items()
        for function in nodes_in(tree)
        if isinstance(function, FUNCTIONS)
        for mark in function.decorator_list
        if isinstance(mark, ast.Call) and name_of(mark) == decorator
    ]


def test_every_call_in_the_source_names_an_action_and_options_that_it_takes(source):
    found = list(literal_calls(source))
    assert {"undo", "who is down", "scratch rest", "who is promoted"} <= {verb for _, _, verb, _ in found}
    assert [
        f"{module}:{line}: {verb} with {sorted(options)}"
        for module, line, verb, options in found
        if verb not in BUTTONS_WITHOUT_AN_ACTION
        and all(action.unknown(options) for action in actions_for(verb, games_of(module)))
    ] == []


def test_every_autocomplete_topic_has_a_suggester(source):
    topics = {
        topic
        for tree in source.values()
        for made in calls_in(tree, "completing")
        for topic in strings_in(argument(made, 0, "topic"), tree)
    }
    assert "living model" in topics
    assert topics - {topic for game in GAMES.values() for topic in game.suggesters} == set()


@pytest.mark.parametrize("decorator", ["action", "suggests"])
def test_every_action_and_suggester_is_registered_in_a_game(source, decorator):
    registered = set()
    for game in GAMES.values():
        rules = {verb: action.rule for verb, action in game.actions.items()}
        functions = rules if decorator == "action" else game.suggesters
        registered |= {(each.__module__, each.__name__, key) for key, each in functions.items()}
    assert set(marked_functions(source, decorator)) == registered


def test_the_fields_given_to_but_belong_to_one_frozen_class(source):
    classes = {
        kind
        for module, tree in source.items()
        if calls_in(tree, "but") or module.startswith("rules.")
        for _, kind in inspect.getmembers(import_module(module), inspect.isclass)
        if Frozen in kind.__mro__
    }
    copies = [(module, made) for module, tree in source.items() for made in calls_in(tree, "but")]
    fields = [set(kind.model_fields) for kind in classes]
    assert copies
    assert [
        f"{module}:{made.lineno}: {sorted(keywords_of(made))}"
        for module, made in copies
        if not any(keywords_of(made).keys() <= each for each in fields)
    ] == []


def test_every_option_of_a_command_is_taken_by_its_action_in_some_game(club):
    faults = []
    for verb, options in synced_commands(club).items():
        actions = actions_for(verb, GAMES.values())
        if verb in WITHOUT_AN_ACTION:
            continue
        if not actions:
            faults.append(f"/{verb} has no action")
        faults += [
            f"/{verb} {name}"
            for name, option in options.items()
            if option["type"] != ATTACHMENT and all(action.unknown({name: None}) for action in actions)
        ]
    assert faults == []


def test_a_command_offers_the_choices_of_its_rules_and_no_value_past_their_bounds(club):
    faults = []
    for verb, options in synced_commands(club).items():
        rules = [rule_options(action) for action in actions_for(verb, GAMES.values())]
        for name, offered in options.items():
            taken = [rule[name] for rule in rules if name in rule]
            if taken and all("choices" in option for option in taken):
                choices = {choice for option in taken for choice in option["choices"]}
                if set(offered.get("choices", ())) != choices:
                    faults.append(f"/{verb} {name} should offer {sorted(choices)}")
            for option in taken:
                faults += [
                    f"/{verb} {name}: in the rule, {fault}"
                    for fault in narrowed(bounds(offered), bounds(option))
                ]
    assert faults == []


def bounds(option):
    return {"required": False} | {key: option[key] for key in LOWER_BOUNDS + UPPER_BOUNDS if key in option}
