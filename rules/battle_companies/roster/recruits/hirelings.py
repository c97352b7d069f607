"""What is settled when a Wanderer or a Creature joins, whether it is bought or enlisted."""

from rules.actions import action
from rules.battle_companies.data.armoury import Wanderer
from rules.battle_companies.data.special_rules import find_effect
from rules.battle_companies.roster.effects import describe_rules, list_stats
from rules.battle_companies.roster.model import Fighter, require_alive
from rules.battle_companies.roster.recruits.newcomer import ask_for_points
from rules.battle_companies.roster.wargear.loadout import set_stat
from rules.choices import ask
from rules.controls import Call, Menu, Pick, call
from rules.dice import D6
from rules.lookup import model_named
from rules.parsing import MAX_LIST
from rules.play import Play
from rules.refusal import Refusal
from rules.report import fact, note
from rules.rights import require_player


def introduce(play: Play, newcomer: Fighter) -> None:
    stats = list_stats(play.campaign, newcomer)
    play.say(note(" · ".join(f"{label} {value}" for label, value in stats.items() if value)))
    rules = describe_rules(play.campaign, newcomer)
    play.say(*(fact(name, effect) if effect else note(name) for name, effect in rules.items()))
    if newcomer.printed and newcomer.printed.note:
        play.say(note(newcomer.printed.note))
    ask_for_points(play, newcomer)


def _list_spells(wanderer: Fighter) -> dict[str, Call]:
    """The spells that it may know, in the order of their chart, each with the action that teaches it."""
    spells = wanderer.printed.spells if isinstance(wanderer.printed, Wanderer) else ()
    names = [f"{spell.name} ({spell.casting[0]}+)" for spell in spells]
    return {name: call("company spell", name=wanderer.id, spell=name) for name in names}


def _ask_which_spell(play: Play, wanderer: Fighter, answers: dict[str, Call]) -> None:
    ask(play, wanderer, "spell", f"Which Magical Power does {wanderer.name} know?", answers)


def roll_for_spell(play: Play, wanderer: Fighter) -> None:
    spells = _list_spells(wanderer)
    if not spells:
        return
    names = list(spells)
    total = play.roll(
        D6, "Magical Power", result=lambda n: names[n - 1] if n <= len(names) else "any of them"
    )
    _ask_which_spell(play, wanderer, {name: spells[name] for name in names[total - 1 : total] or names})


def ask_for_spell(play: Play, wanderer: Fighter) -> None:
    """A Wanderer that was hired on paper has had its roll, so the bot makes one only if it is asked to."""
    if spells := _list_spells(wanderer):
        roll = call("company spell roll", name=wanderer.id)
        _ask_which_spell(play, wanderer, {**spells, "Roll for it": roll})


@action("company spell roll")
def roll_for_enlisted_spell(play: Play, *, name: int) -> None:
    wanderer = model_named(play, Fighter, name)
    roll_for_spell(play, wanderer)
    play.result(f"{wanderer.name} rolls for its Magical Power")


@action("company spell")
def learn_spell(play: Play, *, name: int, spell: str) -> None:
    """A Wanderer's points pay for its spell."""
    wanderer = model_named(play, Fighter, name)
    play.put(wanderer.but(innate_rules=(*wanderer.innate_rules, spell)[:MAX_LIST]), quietly=True)
    if effect := find_effect(spell):
        play.say(note(effect))
    play.result(f"{wanderer.name} knows {spell}", "good")


def offer_races(play: Play, wanderer: Fighter) -> None:
    if isinstance(wanderer.printed, Wanderer) and wanderer.printed.races:
        picks = tuple(Pick(label=race.capitalize(), value=race) for race in wanderer.printed.races)
        change = call("company race", name=wanderer.id)
        play.offer(Menu(label=f"{wanderer.name} is a Man, or else…", call=change, option="race", picks=picks))


@action("company race")
def change_race(play: Play, *, name: int, race: str) -> None:
    wanderer = model_named(play, Fighter, name)
    require_player(play, wanderer)
    require_alive(wanderer)
    printed = wanderer.printed
    if not isinstance(printed, Wanderer) or race not in printed.races:
        raise Refusal(f"{wanderer.name} has no such choice of race.")
    changed = set_stat(wanderer, "Move", printed.races[race])
    play.put(changed.but(profile=f"{printed.name} ({race.capitalize()})"))
    play.result(f"{wanderer.name}'s race is {race.capitalize()}")
