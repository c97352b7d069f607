"""Advances and promotions that the player looks up in the book and types in."""

import re

from rules.actions import action
from rules.battle_companies.progression.owed import read_total, require_owed
from rules.battle_companies.progression.paths import find_path, list_open_paths, name_path
from rules.battle_companies.progression.results import record_result, remove_owed
from rules.battle_companies.roster.model import STATS, Fighter, Owed
from rules.battle_companies.roster.rating import worth
from rules.battle_companies.roster.stats import INITIALS, SPELLINGS, read_stats
from rules.battle_companies.roster.wargear.loadout import increase_stat
from rules.battle_companies.scenario.state import rerate
from rules.commands.roster import correct
from rules.controls import Blank, Form, Offer, Pick, call
from rules.lookup import model_named
from rules.names import choose, clean_name, fold, near, quoted, slug
from rules.parsing import MAX_LIST, is_nothing
from rules.play import Origin, Play
from rules.refusal import Refusal
from rules.report import fact
from rules.rights import require_player


def read_stat(value: str) -> str | None:
    """The stat that a player means by "Fight", "+1 fight" or "F"."""
    word = _strip_increase(value)
    return SPELLINGS.get(word) or INITIALS.get(word)


def _strip_increase(value: str) -> str:
    return re.sub(r"\+ ?1|\b1\b|\bincreased?\b", "", fold(value)).strip(" +")


def gain_as_typed(play: Play, hero: Fighter, due: Owed, value: str) -> None:
    word = _strip_increase(value)
    if stat := read_stat(value):
        record_advance(play, name=hero.id, owed=due.label, stat=stat)
        return
    likely = [
        *near(word, SPELLINGS, 1, spelling=78),
        *(w for w in slug(word).split("-") if w in SPELLINGS),
    ]
    if likely and (len(word.split()) == 1 or " or " in word or re.search(r"\d", word)):
        record = call("roster gain", name=hero.id, owed=due.label)
        stats = dict.fromkeys(SPELLINGS[spelling] for spelling in likely)
        raise Refusal(
            f"Is {quoted(value)} a stat increase or a special rule?",
            *(Offer(label=f"+1 {stat}", call=record.given(stat=stat), primary=True) for stat in stats),
            Offer(label="A special rule", call=record.given(rule=value)),
        )
    record_advance(play, name=hero.id, owed=due.label, rule=value)


def advance_form(play: Play, hero: Fighter, due: Owed) -> Form:
    picks = tuple(Pick(label=stat, value=stat) for stat in STATS)
    blanks = [
        Blank(option="stat", label="A stat that improves by 1", hint=due.label, picks=picks),
        Blank(option="rule", label="Or a special rule", hint="Its name"),
    ]
    if hero.is_hero and read_total(due) and find_path(play, hero) is None:
        paths = [Pick(label=name_path(path), value=name_path(path)) for path in list_open_paths(play, hero)]
        hint = "The bot then looks up this Hero's later rolls too"
        blanks.append(Blank(option="path", label="Or have it looked up on a path", hint=hint, picks=paths))
    return Form(
        title=f"{hero.name}'s advance", call=call("roster gain", name=hero.id, owed=due.label), blanks=blanks
    )


@action("roster gain")
def record_advance(
    play: Play,
    *,
    name: int,
    owed: str,
    stat: str | None = None,
    rule: str | None = None,
    path: str | None = None,
) -> None:
    if path and not stat and not rule:
        play.run(call("roster advance", name=name, owed=owed, path=path))
        return
    before = model_named(play, Fighter, name)
    require_player(play, before)
    due = require_owed(before, owed)
    hero = remove_owed(before, due)
    if stat and not rule and not path:
        hero, gain = increase_stat(hero, choose(stat, {name: name for name in STATS}, "stat")), f"+1 {stat}"
    elif rule and not stat and not path:
        gain = clean_name(rule, "A special rule's name")
        if fold(gain) in map(fold, hero.rules):
            raise Refusal(f"{hero.name} already has {gain}. Record another advance, or none.")
        hero = hero.but(special_rules=(*hero.special_rules, gain))
    else:
        again = Offer(
            label="Open the form", call=call("roster advance", name=name, owed=owed), repeatable=True
        )
        raise Refusal("An advance is one stat or one special rule. Fill in just one part of the form.", again)
    if max(len(hero.special_rules), len(hero.increases)) > MAX_LIST:
        raise Refusal(f"A sheet holds at most {MAX_LIST} of those. /roster edit takes one away.")
    rerate(play, before, play.put(record_result(before, hero, due)))
    play.say(fact("Worth", f"{worth(before)} → {worth(hero)} points"))
    play.result(f"{hero.name} gains {gain}", "good")


def promotion_form(warrior: Fighter, profile: str | None) -> Form:
    return Form(
        title=f"{warrior.name}'s new profile",
        call=call("roster promotion", name=warrior.id),
        blanks=(
            Blank(
                option="profile",
                label="Promoted to",
                hint="Write none if its company has no advancement for it",
                default=profile or "",
                required=True,
            ),
            Blank(option="points", label="Points, wargear included"),
            Blank(option="stats", label="Stats that change", hint="Like Fight 4, Defence 6"),
            Blank(option="items", label="Wargear", default="; ".join(item.name for item in warrior.items)),
            Blank(option="special_rules", label="Special rules", default="; ".join(warrior.special_rules)),
        ),
    )


@action("roster promotion")
def record_promotion(play: Play, *, name: int, profile: str, stats: str = "", **fields: str) -> None:
    before = model_named(play, Fighter, name)
    require_player(play, before)
    due = require_owed(before, "Promotion")
    warrior = play.put(remove_owed(before, due))
    if is_nothing(profile):
        play.result(f"{warrior.name} goes without that promotion")
    else:
        typed = {"profile": profile, **fields, **read_stats(stats)}
        promoted = correct(play, warrior, typed, Origin.PROMOTION)
        assert isinstance(promoted, Fighter)
        warrior = promoted
        play.result(f"{warrior.name} is promoted to {warrior.profile}", "good")
    play.put(record_result(before, warrior, due))
