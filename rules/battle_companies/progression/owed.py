"""What a model is owed: its options, and the line and the buttons that offer them."""

from rules.battle_companies.data.gains import Gain
from rules.battle_companies.data.paths import ROLLS, HeroPath
from rules.battle_companies.progression.gains import describe_next_effect, list_options, name_gain
from rules.battle_companies.progression.paths import find_path, is_open, list_paths, needs_path
from rules.battle_companies.progression.promotion import find_promotions
from rules.battle_companies.roster.company.army import army_of_model
from rules.battle_companies.roster.model import Fighter, Owed, require_alive
from rules.controls import Offer, call
from rules.names import choose, listed, slug
from rules.play import Play
from rules.refusal import Refusal
from rules.report import Fact, fact

_TOTALS = {str(total): total for total in ROLLS}


def require_owed(fighter: Fighter, typed: str | None) -> Owed:
    require_alive(fighter)
    if not fighter.owed:
        raise Refusal(f"{fighter.name} is owed nothing. If that is wrong, set owed with /roster edit.")
    if typed is None:
        return fighter.owed[0]
    of_that_kind = next((owed for owed in fighter.owed if owed.kind == slug(typed)), None)
    return of_that_kind or choose(typed, {owed.label: owed for owed in fighter.owed}, "outstanding advance")


def read_total(due: Owed) -> int | None:
    """The 2D6 of an advance that is still to be looked up on a path."""
    return _TOTALS.get(due.result) if due.kind == "advance" else None


def find_gains(play: Play, hero: Fighter, due: Owed) -> dict[str, Gain] | None:
    """What a Hero may take for an advance, by name. None means that its player must type the result."""
    total = read_total(due)
    path = find_path(play, hero) if total and hero.is_hero else None
    if total is None or not isinstance(path, HeroPath):
        return None
    options = list_options(hero, army_of_model(play.campaign, hero), path.find_row(total))
    return {name_gain(hero, gain): gain for gain in options}


def list_picks(play: Play, fighter: Fighter, due: Owed) -> list[str]:
    """The names of the options among which the player picks."""
    if due.kind == "promotion":
        return list(find_promotions(play.campaign, fighter) or ())
    return list(find_gains(play, fighter, due) or ())


def waits_for_path(play: Play, hero: Fighter, due: Owed) -> bool:
    is_on_path = due.kind == "roll" or read_total(due) is not None
    if not (is_on_path and needs_path(play, hero)):
        return False
    return any(is_open(play.campaign, hero, path) for path in list_paths(play))


def offer_picks(play: Play, fighter: Fighter, due: Owed) -> list[Offer]:
    take = call("roster take", name=fighter.id, owed=due.label)
    return [
        Offer(label=f"{fighter.name}: {pick}", call=take.given(pick=pick), primary=True, repeatable=True)
        for pick in list_picks(play, fighter, due)
    ]


def remind_of_owed(play: Play, fighter: Fighter, owed: Owed) -> None:
    """Say what a model is owed, with the buttons that settle it."""
    play.summon(fighter.player)
    if offers := offer_picks(play, fighter, owed):
        line = fact("To choose", f"{fighter.name} takes {_describe_picks(play, fighter, owed)}.")
        play.say(
            fact("To choose", f"{fighter.name} has the same choice again.") if line in play.steps else line
        )
        play.offer(*offers)
        return
    play.offer(offer_to_settle(play, fighter, owed))
    if not waits_for_path(play, fighter, owed):
        play.say(fact("Owed", f"{fighter.name} has {_describe_owed(play, fighter, owed)[0]}."))
        return
    line = describe_first_paths([fighter])
    if fighter.path:
        line = fact("To choose", f"{fighter.name} needs another path, with nothing left on this one.")
    if line not in play.steps:
        play.say(line)


def describe_first_paths(heroes: list[Fighter]) -> Fact:
    verb = "needs" if len(heroes) == 1 else "each need"
    return fact("To choose", f"{listed([hero.name for hero in heroes])} {verb} a path.")


def offer_to_settle(play: Play, fighter: Fighter, owed: Owed) -> Offer:
    if waits_for_path(play, fighter, owed):
        label, settle = f"{fighter.name}'s path", call("roster advance", name=fighter.id)
    else:
        label = _describe_owed(play, fighter, owed)[1]
        settle = call("roster advance", name=fighter.id, owed=owed.label)
    return Offer(label=label, call=settle, primary=True, repeatable=True)


def _describe_picks(play: Play, fighter: Fighter, owed: Owed) -> str:
    gains = find_gains(play, fighter, owed)
    if gains is None:
        return listed(list_picks(play, fighter, owed), "or")
    effects = {name: describe_next_effect(fighter, gain).rstrip(".") for name, gain in gains.items()}
    return listed([f"{name} ({effect})" if effect else name for name, effect in effects.items()], "or")


def _describe_owed(play: Play, fighter: Fighter, owed: Owed) -> tuple[str, str]:
    """The words for something that has no options to pick from, and the label of its button."""
    name = fighter.name
    if owed.kind == "roll":
        return "a progression roll", f"Roll {name}'s progression"
    if owed.kind == "promotion":
        return "a promotion, if its company's advancements have one", f"Promote {name}"
    if find_gains(play, fighter, owed) is not None:
        return f"a roll to make again, since its {owed.result} can't be taken", f"Roll again for {name}"
    label = f"{name}'s {owed.label.replace('Advance', 'advance', 1)}"
    if owed.result.isdigit():
        return f"the advance for a roll of {owed.result} on {fighter.path or 'their path'}", label
    return f"an advance: {owed.result}" if owed.result else "an advance", label
