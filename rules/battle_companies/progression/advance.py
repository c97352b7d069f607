"""/roster advance: a Hero's path is chosen, and whatever a model is owed is rolled or settled."""

from collections.abc import Iterable

from rules.actions import action, suggests
from rules.battle_companies.progression.by_hand import advance_form, gain_as_typed, promotion_form, read_stat
from rules.battle_companies.progression.owed import (
    find_gains,
    list_picks,
    offer_picks,
    offer_to_settle,
    read_total,
    remind_of_owed,
    require_owed,
    waits_for_path,
)
from rules.battle_companies.progression.path_choice import choose_path, path_form
from rules.battle_companies.progression.paths import find_path, list_open_paths, list_paths, name_path
from rules.battle_companies.progression.promotion import find_promotions
from rules.battle_companies.progression.results import ROLL, remove_owed
from rules.battle_companies.progression.rolls import (
    PROMOTION,
    Progress,
    read_plain_row,
    roll_progression,
    save_progress,
    settle_if_plain,
    take_pick,
)
from rules.battle_companies.roster.model import STATS, Fighter, Owed
from rules.battle_companies.roster.rating import worth
from rules.battle_companies.scenario.state import rerate
from rules.lookup import model_named, own_first
from rules.names import quoted, slug
from rules.parsing import is_nothing
from rules.play import Options, Play
from rules.records import Ref
from rules.refusal import FormNeeded, Refusal
from rules.report import fact
from rules.rights import require_player, require_roller
from rules.tables import Table


@action("roster advance")
def advance(
    play: Play,
    *,
    name: Ref,
    owed: str | None = None,
    value: str | None = None,
    path: str | None = None,
    anyway: bool = False,
) -> None:
    """`anyway` comes from the button that takes a path which the book bars."""
    before = fighter = model_named(play, Fighter, name)
    due = require_owed(fighter, owed)
    if due == ROLL and not path:
        require_roller(play, fighter)
    else:
        require_player(play, fighter)
    if path:
        fighter = choose_path(play, fighter, path, anyway=anyway)
    if value is not None:
        if fighter != before:
            play.lead(fact("Path", fighter.path))
        _settle_as_typed(play, before, fighter, due, value)
    elif fighter != before:
        _settle_on_new_path(play, before, fighter, due)
    else:
        _conclude(play, before, fighter, due, _settle(play, fighter, due))


@action("roster take")
def take(play: Play, *, name: int, owed: str, pick: str) -> None:
    """The button for one option of an advance or a promotion."""
    fighter = model_named(play, Fighter, name)
    require_player(play, fighter)
    due = next((each for each in fighter.owed if each.label == owed), None)
    if due is None:
        raise Refusal("That choice is already settled. /roster show has the model as it stands.")
    if pick in list_picks(play, fighter, due):
        _conclude(play, fighter, fighter, due, take_pick(play, remove_owed(fighter, due), due, pick))
        return
    offers = offer_picks(play, fighter, due) or [offer_to_settle(play, fighter, due)]
    raise Refusal(f"{fighter.name} can no longer take {quoted(pick)}.", *offers)


def _settle(play: Play, fighter: Fighter, due: Owed) -> Progress:
    """Roll or apply something that a model is owed, or else ask its player what it comes to."""
    if due == ROLL and fighter.unsettled:
        raise Refusal(f"{fighter.name}'s injury comes first. /roster show has the buttons for it.")
    if waits_for_path(play, fighter, due) and not (due == ROLL and play.dice.waiting):
        require_player(play, fighter)
        raise FormNeeded(path_form(play, fighter, due))
    if len(offers := offer_picks(play, fighter, due)) > 1:
        raise Refusal(f"Which does {fighter.name} take?", *offers)
    if due == PROMOTION and find_promotions(play.campaign, fighter) is None:
        raise FormNeeded(promotion_form(fighter, None))
    if due.kind == "advance" and find_gains(play, fighter, due) is None:
        raise FormNeeded(advance_form(play, fighter, due))
    return _roll_or_apply(play, fighter, due)


def _roll_or_apply(play: Play, fighter: Fighter, due: Owed) -> Progress:
    rest, total = remove_owed(fighter, due), read_total(due)
    if due == ROLL or find_gains(play, fighter, due) == {}:
        return roll_progression(play, rest)
    if total and isinstance(path := find_path(play, fighter), Table):
        return read_plain_row(play, rest, path.row(total))
    return settle_if_plain(play, rest, due)


def _settle_on_new_path(play: Play, before: Fighter, hero: Fighter, first: Owed) -> None:
    """Settle all that was waiting for the path: one button stood for it all."""
    headlines = []
    for due in (first, *remove_owed(hero, first).owed):
        is_ready = not hero.unsettled if due == ROLL else read_total(due) is not None
        if not is_ready or waits_for_path(play, hero, due):
            remind_of_owed(play, hero, due)
            continue
        made = _roll_or_apply(play, hero, due)
        hero = save_progress(play, hero, due, made)
        if not made.waiting:
            headlines.append(made.headline)
    _say_worth(play, before, hero)
    if len(headlines) == 1:
        play.lead(fact("Path", hero.path))
        play.result(headlines[0], "good")
    else:
        play.result(f"{hero.name} takes the {hero.path}", "good")


def _settle_as_typed(play: Play, before: Fighter, fighter: Fighter, due: Owed, value: str) -> None:
    """A value that names none of the options is recorded all the same, since the table decides."""
    if due == ROLL:
        raise Refusal(f"{fighter.name}'s progression is still to be rolled. Leave value out to roll it.")
    rest, stat = remove_owed(fighter, due), read_stat(value)
    wanted = slug(f"+1 {stat}" if stat else value)
    pick = next((pick for pick in list_picks(play, fighter, due) if slug(pick) == wanted), None)
    if is_nothing(value):
        _conclude(play, before, fighter, due, Progress(rest, f"{fighter.name} goes without that {due.kind}"))
    elif pick:
        _conclude(play, before, fighter, due, take_pick(play, rest, due, pick))
    elif due == PROMOTION:
        raise FormNeeded(promotion_form(fighter, value))
    else:
        rerate(play, before, fighter)
        gain_as_typed(play, fighter, due, value)


def _conclude(play: Play, before: Fighter, fighter: Fighter, due: Owed, made: Progress) -> None:
    """`fighter` is the model as it is now, and `before` as it was when the command began."""
    # The title names a new rule or item, so the sheet's line is wanted only where a figure changes too.
    is_told = fighter.is_hero and made.fighter.stats() == fighter.stats()
    after = save_progress(play, fighter, due, made, quietly=is_told)
    _say_worth(play, before, after)
    play.result(made.headline, "good" if after.sheet() != before.sheet() else "plain")


def _say_worth(play: Play, before: Fighter, after: Fighter) -> None:
    if worth(before) != worth(after):
        play.say(fact("Worth", f"{worth(before)} → {worth(after)} points"))
    rerate(play, before, after)


@suggests("owed model")
def owed_names(play: Play, options: Options) -> list[str]:
    owed = (fighter for fighter in play.campaign.all(Fighter) if fighter.owed and fighter.status != "dead")
    return [fighter.name for fighter in own_first(play, owed)]


@suggests("owed")
def owed_labels(play: Play, options: Options) -> list[str]:
    fighter = play.campaign.find(Fighter, str(options.get("name", "")))
    return [owed.label for owed in fighter.owed] if fighter else []


@suggests("advance")
def advances(play: Play, options: Options) -> Iterable[str]:
    fighter = play.campaign.find(Fighter, str(options.get("name", "")))
    if fighter is None:
        return ["none"]
    picks = [pick for owed in fighter.owed for pick in list_picks(play, fighter, owed)]
    if picks or not fighter.is_hero:
        return [*picks, "none"]
    return [*(owed.result for owed in fighter.owed if not owed.result.isdigit()), *STATS, "none"]


@suggests("path")
def path_names(play: Play, options: Options) -> list[str]:
    """The paths that the named Hero may take, or with no Hero named, all of them."""
    hero = play.campaign.find(Fighter, str(options.get("name", "")))
    return [name_path(path) for path in (list_open_paths(play, hero) if hero else list_paths(play))]
