"""A reinforcement roll on an army's own chart, from the die to the models that join.

A recruit that needs no choice joins at once. The roll can still be raised then, and the new result takes
that recruit's place.
"""

import re
from collections import Counter
from collections.abc import Sequence
from functools import partial

from rules.actions import action
from rules.battle_companies.data.armies import Army
from rules.battle_companies.data.recruits import Chart, Row, find_row
from rules.battle_companies.roster.company import (
    Company,
    Recruitment,
    has_played_since,
    living,
    require_own_company,
)
from rules.battle_companies.roster.company.army import army_of, list_roster, warn_of_size
from rules.battle_companies.roster.company.influence import charge_influence
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.roster.rating import rating, worth
from rules.battle_companies.roster.recruits.newcomer import add_from_army, ask_for_points, describe_model
from rules.battle_companies.roster.recruits.outcomes import Outcome, list_outcomes
from rules.battle_companies.roster.upkeep import find_reinforcement_bonus
from rules.battle_companies.scenario.outing import find_running_outing
from rules.controls import Blank, Form, Menu, Offer, Pick, call
from rules.dice import D6
from rules.lookup import model_named
from rules.names import listed
from rules.parsing import read_number
from rules.play import Origin, Play
from rules.refusal import FormNeeded, Refusal
from rules.report import fact, note, warning
from rules.rights import require_player
from rules.roller import modifiers

MOST_BOOST = 3
_MOST_BUTTONS = 5
_PLAIN_ROWS = {"nothing": "Nothing", "special": "Special chart", "lower-row": "any lower row"}


def roll_for_recruits(play: Play, company: Company, army: Army, boost: int) -> None:
    """`company` has paid already, and isn't saved yet."""
    horn, source = find_reinforcement_bonus(play.campaign, company)
    total = play.roll(
        D6,
        "Reinforcements",
        modifiers((boost, "Influence"), (horn, source)),
        partial(_name_roll, army, army.reinforcements),
    )
    # The Horn counts for nothing where the roll was a 6 without it.
    horn = min(horn, max(D6.sides - (total - horn), 0))
    roll = Recruitment(
        entry=play.number, total=min(total, D6.sides), boost=boost, horn=horn, moment=play.clock
    )
    waiting = [earlier for earlier in company.recruitments if not earlier.is_settled]
    _resolve(play, company.but(recruitments=(*waiting, roll)), army, roll)


def _name_roll(army: Army, chart: Chart, total: int) -> str:
    """A row of models isn't named beside its roll, since the card goes on to say who joins or may join."""
    row = find_row(chart, total)
    return "" if row.models else _name_row(army, row)


def _name_row(army: Army, row: Row) -> str:
    if row.result in _PLAIN_ROWS:
        return _PLAIN_ROWS[row.result]
    names = [army.all_profiles[model.profile].name for model in row.models]
    if row.result == "pick":
        return f"{row.picks} of {listed(names, 'or')}"
    return f"{len(names)} × {names[0]}" if len(set(names)) == 1 < len(names) else listed(names)


def _chart_of(army: Army, roll: Recruitment) -> Chart:
    return army.special if roll.is_special and army.special else army.reinforcements


def _list_outcomes(play: Play, company: Company, army: Army, roll: Recruitment) -> list[Outcome]:
    chart = _chart_of(army, roll)
    return list_outcomes(army, chart, find_row(chart, roll.total), list_roster(play.campaign, company))


def _resolve(play: Play, company: Company, army: Army, roll: Recruitment) -> None:
    if find_row(_chart_of(army, roll), roll.total).result == "special":
        total = play.roll(D6, "Special chart", result=partial(_name_roll, army, army.special))
        roll = roll.but(total=total, is_special=True, horn=0)
    outcomes = _list_outcomes(play, company, army, roll)
    if not outcomes:
        _take_nobody(play, company, army, roll)
    elif len(outcomes) == 1 and not outcomes[0].broken_limit:
        if outcomes[0].row is None and find_row(_chart_of(army, roll), roll.total).instead:
            play.say(note("The company has as many of those as it may, so another comes instead."))
        _take(play, company, army, roll, outcomes[0])
    else:
        company = _save(play, company, roll)
        if (row := find_row(_chart_of(army, roll), roll.total)).models:
            play.lead(fact("Rolled", _name_row(army, row)))
        _offer_outcomes(play, company, army, roll)
        play.result(f"Reinforcements for {company.name}: choose who joins", "good")


def _save(play: Play, company: Company, roll: Recruitment) -> Company:
    rolls = [roll if held.entry == roll.entry else held for held in company.recruitments]
    return play.put(company.but(recruitments=rolls))


def _identify(company: Company, roll: Recruitment) -> dict[str, int]:
    """The options by which a button finds its roll, and knows that the roll hasn't changed since."""
    return {
        "company": company.id,
        "entry": roll.entry,
        "at": roll.total + (D6.sides if roll.is_special else 0),
    }


def remind_of_recruits(play: Play, company: Company, army: Army) -> None:
    """Offer the oldest choice that is waiting. The buttons of two rolls would look alike."""
    waiting = [roll for roll in company.recruitments if not roll.is_settled]
    for roll in waiting:
        play.say(fact("Recruit to choose", _name_row(army, find_row(_chart_of(army, roll), roll.total))))
    if waiting:
        _offer_outcomes(play, company, army, waiting[0])


def _offer_outcomes(play: Play, company: Company, army: Army, roll: Recruitment) -> None:
    """Put a roll's choice to the player."""
    outcomes = _list_outcomes(play, company, army, roll)
    for limit in dict.fromkeys(outcome.broken_limit for outcome in outcomes if outcome.broken_limit):
        play.say(warning(f"A choice marked “Over” would put {company.name} over {limit}."))
    profiles = {model.profile for outcome in outcomes for model in outcome.models}
    is_one_profile = len(profiles) == 1 and sum(bool(outcome.models) for outcome in outcomes) > 1
    labels = {outcome.key: _label(army, outcome, is_one_profile=is_one_profile) for outcome in outcomes}
    take = call("company take", **_identify(company, roll))
    if len(outcomes) > _MOST_BUTTONS:
        picks = tuple(Pick(label=label, value=key) for key, label in labels.items())
        play.offer(Menu(label="Choose who joins", call=take, option="pick", picks=picks, repeatable=True))
    else:
        play.offer(
            *(
                Offer(
                    label=labels[one.key],
                    call=take.given(pick=one.key),
                    primary=not one.broken_limit,
                    repeatable=True,
                )
                for one in outcomes
            )
        )
    _offer_changes(play, company, army, roll)


def _label(army: Army, outcome: Outcome, *, is_one_profile: bool) -> str:
    """Where only the weapons differ, only they are named, so that a phone shows the whole label."""
    if not outcome.models:
        return "Take nobody"
    label = outcome.describe(army)
    if is_one_profile:
        label = " + ".join(army.name_options(model) for model in outcome.models)
    return f"Over: {label}" if outcome.broken_limit else label


def _offer_changes(play: Play, company: Company, army: Army, roll: Recruitment) -> None:
    """Offer the cheapest raise to each higher row, and the roll as it was without the Rallying Horn."""
    if has_played_since(play.campaign, company, roll.moment):
        return
    chart = _chart_of(army, roll)
    present = find_row(chart, roll.total)
    adjust = call("company adjust", **_identify(company, roll))
    for row in chart:
        cost = row.rolls[0] - roll.total
        if 0 < cost <= min(MOST_BOOST - roll.boost, company.influence):
            label = f"Raise to {row.rolls[0]} for {cost} Influence: {_name_result(army, row, present)}"
            play.offer(Offer(label=label, call=adjust.given(to=row.rolls[0]), repeatable=True))
    unaided = find_row(chart, roll.total - roll.horn)
    if unaided != present and unaided.result != "nothing":
        label = f"Without the Horn: {_name_result(army, unaided, present)}"
        play.offer(Offer(label=label, call=adjust.given(to=roll.total - roll.horn), repeatable=True))


def _name_result(army: Army, row: Row, present: Row) -> str:
    """Name a row briefly, for a button. A profile that is the same as the present row's is left out."""
    if row.result != "models" or len(row.models) > 1:
        return _name_row(army, row)
    (recruit,) = row.models
    is_same_profile = {model.profile for model in present.models} == {recruit.profile}
    if recruit.choose_weapon:
        return "choice of weapon" if is_same_profile else f"{army.describe(recruit)}, choice of weapon"
    return army.name_options(recruit) if is_same_profile else army.describe(recruit)


def _take_nobody(play: Play, company: Company, army: Army, roll: Recruitment) -> None:
    company = _save(play, company, roll.but(is_settled=True))
    _offer_changes(play, company, army, roll)
    play.result(f"Nobody joins {company.name}", "bad")


def _take(play: Play, company: Company, army: Army, roll: Recruitment, outcome: Outcome) -> None:
    joined = [add_from_army(play, company, army, model, Origin.RECRUITMENT) for model in outcome.models]
    if outcome.row and outcome.row.team_points is not None:
        joined = share_evenly(play, joined, outcome.row.team_points)
    issued = [item.name for fighter in joined for item in fighter.items]
    roll = roll.but(is_settled=True, joined=[fighter.id for fighter in joined], issued=issued)
    company = _save(play, company, roll)
    play.lead(*(fact(one.name, f"{describe_model(one)} · {worth(one)} points") for one in joined))
    play.say(fact("Rating", str(rating(living(play.campaign, company)))))
    if outcome.broken_limit:
        play.say(warning(f"That puts {company.name} over {outcome.broken_limit}."))
    warn_of_size(play, company)
    for fighter in joined:
        ask_for_points(play, fighter)
    _offer_changes(play, company, army, roll)
    names = listed([fighter.name for fighter in joined])
    play.result(f"{names} {'joins' if len(joined) == 1 else 'join'} {company.name}", "good")


def share_evenly(play: Play, team: list[Fighter], points: int) -> list[Fighter]:
    """Give the models of a new team their points, and offer to share those in another way."""
    each, odd = divmod(points, len(team))
    play.aside(
        note(
            f"The book gives {points} points for the whole team. They are shared evenly unless you say "
            "otherwise, which matters only once one of the team is missing."
        )
    )
    share = call("company share", team=[one.id for one in team], points=points)
    play.offer(Offer(label=f"Share the {points} points yourself", call=share, repeatable=True))
    return [play.put(one.but(points=each + (place < odd)), quietly=True) for place, one in enumerate(team)]


@action("company share")
def share_points(play: Play, *, team: Sequence[int], points: int, shares: str | None = None) -> None:
    """Divide among a team's models the points that the book gives only for the whole team."""
    models = [model_named(play, Fighter, key) for key in team]
    for model in models:
        require_player(play, model)
    names = listed([model.name for model in models])
    if shares is None:
        present = ", ".join(str(model.base_points or 0) for model in models)
        blank = Blank(option="shares", label="Each one's points", hint=names, default=present, required=True)
        raise FormNeeded(Form(title=f"The team's {points} points", call=play.call, blanks=(blank,)))
    figures = [read_number(figure, "Points", 0, points) for figure in re.findall(r"[-.\d]*\d", shares)]
    if len(figures) != len(models) or sum(figures) != points:
        raise Refusal(f"Give a number each for {names}, in that order. Together they come to {points}.")
    for model, figure in zip(models, figures, strict=True):
        play.put(model.but(points=figure))
    play.result(f"{names} share {points} points")


def _find_roll(play: Play, company: int, entry: int, at: int) -> tuple[Company, Army, Recruitment]:
    own = require_own_company(play, company)
    army = army_of(play.campaign, own)
    roll = next((roll for roll in own.recruitments if roll.entry == entry), None)
    if roll is None or army is None:
        raise Refusal("That reinforcement roll is settled. /company show has the company as it stands.")
    if _identify(own, roll)["at"] != at:
        raise Refusal("That roll has changed since. Use its newest card, or /company show.")
    return own, army, roll


@action("company take")
def take(play: Play, *, company: int, entry: int, at: int, pick: str) -> None:
    own, army, roll = _find_roll(play, company, entry, at)
    if roll.is_settled:
        raise Refusal("That choice is already made. Undo it to choose again.")
    outcome = next((one for one in _list_outcomes(play, own, army, roll) if one.key == pick), None)
    if outcome is None:
        raise Refusal("That is no longer one of the choices. /company show has them.")
    if outcome.models:
        _take(play, own, army, roll, outcome)
    else:
        _take_nobody(play, own, army, roll)


@action("company adjust")
def adjust(play: Play, *, company: int, entry: int, at: int, to: int) -> None:
    """Raise a roll with Influence, or take back what the Rallying Horn added to it."""
    own, army, roll = _find_roll(play, company, entry, at)
    if has_played_since(play.campaign, own, roll.moment):
        raise Refusal(f"{own.name} has played since that roll, so it can no longer be changed.")
    cost = to - roll.total
    if roll.horn and cost == -roll.horn:
        play.say(fact("Without the Horn", f"the roll is {to}."))
        changed = roll.but(horn=0)
    elif 0 < cost <= MOST_BOOST - roll.boost and to <= D6.sides:
        own = charge_influence(own, cost)
        play.say(fact("Raised", f"{roll.total} → {to}"))
        changed = roll.but(boost=roll.boost + cost, horn=0)
    else:
        raise Refusal(f"That roll stands at {roll.total}, and can be raised by {MOST_BOOST} in all.")
    _send_back(play, own, roll)
    _resolve(play, own, army, changed.but(total=to, is_settled=False, joined=(), issued=()))


def _send_back(play: Play, company: Company, roll: Recruitment) -> None:
    """Take off the roster whoever joined for a roll that is now another."""
    recruits = [recruit for key in roll.joined if (recruit := play.campaign.get(Fighter, key))]
    for recruit in recruits:
        outing = find_running_outing(play.campaign, recruit)
        has_fought = recruit.last_game or recruit.unplanned_injury or (outing and not outing.absent)
        has_changed = recruit.xp or recruit.purchases or recruit.rank or recruit.status != "ready"
        if has_fought or has_changed or recruit.company != company.id:
            raise Refusal(f"Too much has happened to {recruit.name} for that roll to change.")
    _require_only_issued_items(play, company, roll, recruits)
    for recruit in recruits:
        play.remove(recruit)
        play.aside(note(f"{recruit.name} no longer joins."))


def _require_only_issued_items(
    play: Play, company: Company, roll: Recruitment, recruits: list[Fighter]
) -> None:
    """The recruits leave with just what they came with, so that no item is lost or had for nothing."""
    issued = Counter(roll.issued)
    for recruit in recruits:
        for item in recruit.items:
            issued[item.name] -= 1
            if issued[item.name] < 0:
                takers = [one for one in living(play.campaign, company) if one not in recruits]
                give = call("item give", name=recruit.id, item=item.name)
                offers = [
                    Offer(label=f"Give it to {one.name}", call=give.given(to=one.id).before(play.call))
                    for one in takers[:_MOST_BUTTONS]
                ]
                raise Refusal(f"{recruit.name} would leave with the {item.name}. Who keeps it?", *offers)
    if recruits and (missing := list(+issued)):
        names = listed([recruit.name for recruit in recruits])
        raise Refusal(f"{names} must leave with the {listed(missing)}. /item give or /item add returns it.")
