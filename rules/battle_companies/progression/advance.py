"""/roster advance: the player records what a progression roll gave."""

import re
from collections.abc import Iterable

from rules.actions import action, suggests
from rules.battle_companies.progression.rolls import remove_owed, roll_progression
from rules.battle_companies.roster.model import HEROIC, STATS, Fighter, Owed, require_alive
from rules.battle_companies.roster.rating import worth
from rules.battle_companies.roster.stats import INITIALS, SPELLINGS, read_stats
from rules.battle_companies.scenario.state import rerate
from rules.commands.roster import correct
from rules.controls import Blank, Form, Offer, Pick, call
from rules.lookup import model_named
from rules.names import choose, clean_name, fold, near, quoted, slug
from rules.parsing import MAX_LIST, is_nothing
from rules.play import Options, Origin, Play
from rules.records import Ref
from rules.refusal import FormNeeded, Refusal
from rules.report import fact
from rules.rights import require_player, require_roller


@action("roster advance")
def advance(play: Play, *, name: Ref, owed: str | None = None, value: str | None = None) -> None:
    fighter = model_named(play, Fighter, name)
    due = _require_owed(fighter, owed)
    if due.kind == "roll":
        require_roller(play, fighter)
        if fighter.unsettled:
            raise Refusal(f"{fighter.name}'s injury comes first. /roster show has the buttons for it.")
        if value:
            raise Refusal(f"{fighter.name}'s progression is still to be rolled. Leave value out to roll it.")
        roll_progression(play, fighter)
        play.result(f"{fighter.name} rolls for progression")
        return
    require_player(play, fighter)
    if value is not None and is_nothing(value):
        play.put(remove_owed(fighter, due))
        play.result(f"{fighter.name} goes without that {due.kind}")
    elif due.kind == "promotion":
        raise FormNeeded(_promotion_form(fighter, value))
    elif value is None:
        raise FormNeeded(_advance_form(fighter, due))
    else:
        _gain_as_typed(play, fighter, due, value)


def _require_owed(fighter: Fighter, typed: str | None) -> Owed:
    require_alive(fighter)
    if not fighter.owed:
        raise Refusal(f"{fighter.name} is owed nothing. If that is wrong, set owed with /roster edit.")
    if typed is None:
        return fighter.owed[0]
    of_that_kind = next((owed for owed in fighter.owed if owed.kind == slug(typed)), None)
    return of_that_kind or choose(typed, {owed.label: owed for owed in fighter.owed}, "outstanding advance")


def _gain_as_typed(play: Play, hero: Fighter, due: Owed, value: str) -> None:
    word = re.sub(r"\+ ?1|\b1\b|\bincreased?\b", "", fold(value)).strip(" +")
    if stat := SPELLINGS.get(word) or INITIALS.get(word):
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


def _advance_form(hero: Fighter, due: Owed) -> Form:
    picks = tuple(Pick(label=stat, value=stat) for stat in STATS)
    return Form(
        title=f"{hero.name}'s advance",
        call=call("roster gain", name=hero.id, owed=due.label),
        blanks=(
            Blank(option="stat", label="A stat that improves by 1", hint=due.label, picks=picks),
            Blank(option="rule", label="Or a special rule", hint="Its name"),
        ),
    )


@action("roster gain")
def record_advance(
    play: Play, *, name: int, owed: str, stat: str | None = None, rule: str | None = None
) -> None:
    before = model_named(play, Fighter, name)
    require_player(play, before)
    hero = remove_owed(before, _require_owed(before, owed))
    if stat and not rule:
        hero, gain = _increase_stat(hero, choose(stat, {name: name for name in STATS}, "stat")), f"+1 {stat}"
    elif rule and not stat:
        gain = clean_name(rule, "A special rule's name")
        if fold(gain) in map(fold, (*hero.special_rules, *hero.innate_rules)):
            raise Refusal(f"{hero.name} already has {gain}. Record another advance, or none.")
        hero = hero.but(special_rules=(*hero.special_rules, gain))
    else:
        again = Offer(
            label="Open the form", call=call("roster advance", name=name, owed=owed), repeatable=True
        )
        raise Refusal("An advance is one stat or one special rule. Fill in just one of the two.", again)
    if max(len(hero.special_rules), len(hero.increases)) > MAX_LIST:
        raise Refusal(f"A sheet holds at most {MAX_LIST} of those. /roster edit takes one away.")
    rerate(play, before, play.put(hero))
    play.say(fact("Worth", f"{worth(before)} → {worth(hero)} points"))
    play.result(f"{hero.name} gains {gain}", "good")


def _increase_stat(hero: Fighter, stat: str) -> Fighter:
    value: int | None = getattr(hero, stat.lower())
    if value is not None:
        value += -1 if stat == "Shoot" else 1  # 4+ improves to 3+
        if not 1 <= value <= STATS[stat]:
            raise Refusal(f"{hero.name}'s {stat} can't improve any further. Record another advance, or none.")
    increases = hero.increases if stat in HEROIC else (*hero.increases, stat)
    return hero.but(**{stat.lower(): value}, increases=increases)


def _promotion_form(warrior: Fighter, profile: str | None) -> Form:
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
    warrior = model_named(play, Fighter, name)
    require_player(play, warrior)
    warrior = play.put(remove_owed(warrior, _require_owed(warrior, "Promotion")))
    if is_nothing(profile):
        play.result(f"{warrior.name} goes without that promotion")
        return
    promoted = correct(play, warrior, {"profile": profile, **fields, **read_stats(stats)}, Origin.PROMOTION)
    assert isinstance(promoted, Fighter)
    play.result(f"{warrior.name} is promoted to {promoted.profile}", "good")


@suggests("owed model")
def owed_names(play: Play, options: Options) -> list[str]:
    owed = (fighter for fighter in play.campaign.all(Fighter) if fighter.owed and fighter.status != "dead")
    return [fighter.name for fighter in sorted(owed, key=lambda fighter: fighter.player != play.actor.id)]


@suggests("owed")
def owed_labels(play: Play, options: Options) -> list[str]:
    fighter = play.campaign.find(Fighter, str(options.get("name", "")))
    return [owed.label for owed in fighter.owed] if fighter else []


@suggests("advance")
def advances(play: Play, options: Options) -> Iterable[str]:
    fighter = play.campaign.find(Fighter, str(options.get("name", "")))
    if fighter is None or not fighter.is_hero:
        return ["none"]
    return [*(owed.result for owed in fighter.owed if not owed.result.isdigit()), *STATS, "none"]
