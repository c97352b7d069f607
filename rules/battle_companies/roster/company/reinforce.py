"""/company reinforce: the reinforcement roll, and the recruit that it brings."""

from functools import partial

from rules import library
from rules.actions import action
from rules.battle_companies.book import find_imported_table
from rules.battle_companies.roster.company import (
    Company,
    Reinforcement,
    has_played_since,
    require_own_company,
)
from rules.battle_companies.roster.company.army import army_of, find_size_limit, list_roster
from rules.battle_companies.roster.company.influence import charge_influence
from rules.battle_companies.roster.recruits.recruitment import MOST_BOOST, roll_for_recruits
from rules.battle_companies.roster.stats import read_stats
from rules.battle_companies.roster.upkeep import find_reinforcement_bonus
from rules.commands.roster import enlist
from rules.controls import Blank, Form, Offer, call
from rules.dice import D6, Die
from rules.names import MAX_NAME
from rules.play import Origin, Play
from rules.records import Ref
from rules.refusal import FormNeeded, Refusal
from rules.report import fact, note, warning
from rules.roller import modifiers
from rules.tables import Table

REINFORCEMENT_COST = 3


@action("company reinforce")
def reinforce(play: Play, *, company: Ref | None = None, boost: int = 0) -> None:
    if not 0 <= boost <= MOST_BOOST:
        raise Refusal(f"A reinforcement roll can be raised by 0 to {MOST_BOOST}.")
    own = charge_influence(require_own_company(play, company), REINFORCEMENT_COST + boost)
    chart, army = find_own_chart(play, own), army_of(play.campaign, own)
    if army and chart is None:
        roll_for_recruits(play, own, army, boost)
        return
    total = play.roll(
        Die.parse(chart.die) if chart else D6,
        chart.label if chart else "Reinforcements",
        modifiers((boost, "Influence"), find_reinforcement_bonus(play.campaign, own)),
        (lambda total: chart.row(total).name) if chart else None,
    )
    roll = Reinforcement(
        entry=play.number, total=total, boost=boost, result=_look_up(play, chart, total), moment=play.clock
    )
    _announce(play, own, roll)


def find_own_chart(play: Play, company: Company) -> Table | None:
    """The group's table that the company names or, failing that, one that has its army's name."""
    army = army_of(play.campaign, company)
    named = find_imported_table(play.campaign, "reinforcements", company.chart)
    return named or find_imported_table(play.campaign, "reinforcements", army.name if army else "")


@action("company raise")
def raise_roll(play: Play, *, company: int, entry: int, to: int) -> None:
    own, roll = _open_roll(play, company, entry)
    more = to - roll.total
    if has_played_since(play.campaign, own, roll.moment):
        raise Refusal(f"{own.name} has played a game since that roll, so it stands at {roll.total}.")
    if not 0 < more <= MOST_BOOST - roll.boost:
        raise Refusal(f"That roll already stands at {roll.total}.")
    chart = find_own_chart(play, own)
    play.say(fact(chart.label if chart else "Reinforcements", f"{roll.total} is raised to {to}."))
    # The same row is not looked up again: that would re-roll its dice and sub-tables.
    result = roll.result if chart and chart.row(to) == chart.row(roll.total) else _look_up(play, chart, to)
    _announce(play, charge_influence(own, more), roll.but(total=to, boost=roll.boost + more, result=result))


def _look_up(play: Play, chart: Table | None, total: int) -> str:
    if chart is None:
        return ""
    result = play.follow(chart.row(total), partial(library.table, play))
    if result.row.effect:
        play.say(note(result.row.effect))
    return result.name


def _announce(play: Play, company: Company, roll: Reinforcement) -> None:
    rolls = sorted([*company.without_roll(roll).open_rolls, roll], key=lambda each: each.entry)
    play.put(company.but(open_rolls=rolls))
    if not roll.result:
        play.say(
            note(
                f"Look up {roll.total} on {company.chart or 'your reinforcement chart'}, and add the recruit."
            )
        )
    size, limit = len(list_roster(play.campaign, company)), find_size_limit(play.campaign, company)
    if size >= limit:
        play.say(
            warning(f"{company.name} already has {size} models, and a company normally stops at {limit}.")
        )
    offer_recruit(play, company, roll)
    play.result(f"Reinforcement for {company.name}: {roll.result or roll.total}", "good")


def remind_of_reinforcement(play: Play, company: Company, roll: Reinforcement) -> None:
    play.say(fact("Reinforcement to add", roll.result or str(roll.total)))
    offer_recruit(play, company, roll)


def offer_recruit(play: Play, company: Company, roll: Reinforcement) -> None:
    which = {"company": company.id, "entry": roll.entry}
    # The company's sheet may list several rolls, each with its own buttons.
    tag = f" ({roll.result or roll.total})" if len(company.open_rolls) > 1 else ""
    add = call("company recruit", **which)
    play.offer(
        Offer(label=f"Add the recruit{tag}", call=add, primary=True, repeatable=True),
        Offer(label=f"No recruit{tag}", call=call("company no recruit", **which), repeatable=True),
    )
    if has_played_since(play.campaign, company, roll.moment):
        return
    chart = find_own_chart(play, company)
    room = (chart.rows[-1].high if chart else D6.sides) - roll.total
    for more in range(1, min(MOST_BOOST - roll.boost, company.influence, room) + 1):
        raised = call("company raise", **which, to=roll.total + more)
        play.offer(Offer(label=f"Raise to {roll.total + more} for {more} Influence{tag}", call=raised))


def _open_roll(play: Play, company: int, entry: int) -> tuple[Company, Reinforcement]:
    own = require_own_company(play, company)
    for roll in own.open_rolls:
        if roll.entry == entry:
            return own, roll
    raise Refusal("That reinforcement roll is settled. /roster add adds any further recruit.")


@action("company no recruit")
def decline_recruit(play: Play, *, company: int, entry: int) -> None:
    own, roll = _open_roll(play, company, entry)
    play.put(own.without_roll(roll))
    play.result(f"{own.name} takes no recruit for {roll.result or f'the roll of {roll.total}'}")


@action("company recruit")
def recruit(
    play: Play, *, company: int, entry: int, name: str | None = None, stats: str = "", **fields: str
) -> None:
    own, roll = _open_roll(play, company, entry)
    if name is None:
        blanks = (
            Blank(option="name", label="Name", required=True),
            Blank(
                option="profile",
                label="Profile",
                hint="Like Ranger of Gondor",
                default=roll.result[:MAX_NAME],
            ),
            Blank(option="points", label="Points, wargear included"),
            Blank(option="stats", label="Stats", hint="Like Move 6, Fight 3, Shoot 4, Strength 3"),
            Blank(option="items", label="Wargear", hint="Separated by semicolons"),
        )
        raise FormNeeded(Form(title=f"A recruit for {own.name}", call=play.call, blanks=blanks))
    play.put(own.without_roll(roll))
    warrior = enlist(
        play, name, "warrior", {**fields, **read_stats(stats), "company": own.name}, Origin.RECRUITMENT
    )
    play.game.datacard(play, warrior)
    play.result(f"{warrior.name} joins {own.name}", "good")
