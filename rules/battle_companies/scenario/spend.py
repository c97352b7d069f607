"""/company spend: Might, Will and Fate in a running scenario. They all come back when it is over."""

from typing import Literal

from rules.actions import action, suggests
from rules.battle_companies.roster.company import company_of
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.scenario.history import with_outing_in
from rules.battle_companies.scenario.outing import Outing
from rules.battle_companies.scenario.state import (
    Scenario,
    on_the_field,
    open_scenarios,
    require_open_scenario,
    start_if_planned,
    why_missing,
)
from rules.lookup import model_named, own_first
from rules.play import Options, Play
from rules.records import Ref
from rules.refusal import Refusal
from rules.rights import may_roll, require_roller


def count_left(fighter: Fighter, outing: Outing | None, stat: str) -> int | None:
    """A model's Might, Will, Fate or Wounds just now. None if nobody has entered its Wounds."""
    full = fighter.find_stat(stat)
    spent = outing.spent.get(stat, 0) if outing else 0
    return None if full is None else max(full - spent, 0)


def with_spent(outing: Outing, stat: str, total: int) -> Outing:
    return outing.but(spent={key: n for key, n in {**outing.spent, stat: total}.items() if n})


def require_in_play(play: Play, name: Ref, scenario: int | None) -> tuple[Fighter, Scenario, Outing]:
    """One of the caller's own models, with its running scenario and its outing there."""
    fighter = model_named(play, Fighter, name)
    require_roller(play, fighter)
    company = company_of(play.campaign, fighter)
    current = require_open_scenario(play, company.id, scenario)
    if current.id != company.scenario:
        raise Refusal(f"{fighter.name}'s company isn't in {current.name}.")
    if why := why_missing(fighter, current):
        raise Refusal(f"{fighter.name} is missing {current.name}: {why}.")
    current = start_if_planned(play, current)
    fighter, outing = with_outing_in(play, fighter, current)
    return fighter, current, outing


@action("company spend")
def spend(
    play: Play,
    *,
    name: Ref,
    point: Literal["might", "will", "fate"],
    amount: int = 1,
    scenario: int | None = None,
) -> None:
    fighter, _, outing = require_in_play(play, name, scenario)
    stat = point.title()
    full, left = fighter.find_stat(stat) or 0, count_left(fighter, outing, stat) or 0
    if not amount or not 0 <= left - amount <= full:
        raise Refusal(
            f"{fighter.name} has {left} of {full} {stat} left. amount spends some or, below zero, gives some "
            "back. /roster edit corrects the sheet."
        )
    play.put(fighter.with_outing(outing, with_spent(outing, stat, full - left + amount)))
    verb = "spends" if amount > 0 else "regains"
    play.count(f"{fighter.name} {verb} {abs(amount)} {stat}, and has {left - amount} left")


def list_own_in_play(play: Play) -> list[Fighter]:
    """The models on the field that the caller may count for, with their own first."""
    field = [one for scenario in open_scenarios(play) for one in on_the_field(play.campaign, scenario)]
    return own_first(play, (one for one in field if may_roll(play, one)))


@suggests("spender")
def list_spenders(play: Play, options: Options) -> list[str]:
    return [one.name for one in list_own_in_play(play) if one.might or one.will or one.fate]
