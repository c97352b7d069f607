"""A table as it was written, in any format, and the checks that make it one that can be rolled on."""

import re
from dataclasses import dataclass, field
from itertools import accumulate

from rules.dice import MAX_SIDES, Die
from rules.formats.ranges import Span, die_covering, fitted, read_span
from rules.frozen import Frozen
from rules.names import MAX_NAME, fold, tidy
from rules.parsing import read_number
from rules.refusal import Refusal
from rules.roller import INLINE_DICE
from rules.tables import MAX_ROWS, Row, Table

MAX_RESULT, MAX_EFFECT, MAX_FACTS = 200, 4000, 20
_HEADLINE = 60  # characters; a longer result is split into a name and an effect
# Only a clause of its own is an order to roll: "if it dies, roll on Loot" is for the players to judge.
_ROLL_ON = re.compile(
    r"(?:^|[(\[:;.→] ?|[-–—>] )(?:then )?(?:make an? )?roll (?:once |again |an? [0-9]*d[0-9]+ )?on (?:the )?"
    r"(?P<table>[^()\[\];:.,]{1,70})[.)\]]{0,2}$",
    re.IGNORECASE,
)

Facts = dict[str, int | str | tuple[str, ...]]


@dataclass
class DraftRow:
    place: str  # "row 4"
    name: str
    roll: str = ""
    weight: str = ""
    effect: str = ""
    then: str = ""
    facts: Facts = field(default_factory=dict)


@dataclass
class Draft:
    rows: list[DraftRow]
    title: str = ""
    die: str = ""
    use: str = ""  # a kind of table, or the built-in one that it stands in for
    alias: str = ""  # what the other tables of its file call it
    remarks: list[str] = field(default_factory=list)


class Brought(Frozen):
    """A sound table that is in no campaign yet, so its rows name other tables in the writer's own words."""

    table: Table
    use: str = ""
    alias: str = ""
    remarks: tuple[str, ...] = ()


def finished(draft: Draft) -> Brought:
    if not draft.rows:
        raise Refusal("There are no rows in that table. Write one to a line, like “2-3 Booby trap”.")
    if len(draft.rows) > MAX_ROWS:
        raise Refusal(f"A table holds at most {MAX_ROWS:,} rows, and that one has {len(draft.rows):,}.")
    title = tidy(draft.title)[:MAX_NAME].strip()
    if not fold(title):
        raise Refusal("That table has no title. Give it a name, or put its title on the first line.")
    remarks = list(draft.remarks)
    die, bounds = _rolls(draft, remarks)
    drawn = not draft.die and not any(row.roll or row.weight for row in draft.rows)
    if die == Die(1, 66):  # D66 means two dice, so 66 equal chances go on a die twice the size
        die, bounds = Die(1, 132), [(2 * low - 1, 2 * high) for low, high in bounds]
        remarks += [] if drawn else ["A D66 is two D6 here, so its 66 equal chances are doubled onto a D132."]
    rows = sorted(map(_row, draft.rows, bounds), key=lambda row: row.low)
    table = Table(key="", title=title, die=str(die), rows=rows, drawn=drawn, homebrew=True)
    return Brought(table=table, use=tidy(draft.use), alias=tidy(draft.alias), remarks=remarks)


def _rolls(draft: Draft, remarks: list[str]) -> tuple[Die, list[tuple[int, int]]]:
    named = Die.parse(re.sub(r"\s", "", draft.die).replace("%", "100")) if draft.die else None
    if any(row.roll for row in draft.rows):
        spans = [read_span(row.roll, row.place) for row in draft.rows]
        if named and named.digits and any(span.low == 1 for span in spans):
            named = Die(1, 66)
        die = named or die_covering(spans)
        remarks += [] if named else [f"No die was named, so it is rolled on {die}, going by its rows."]
        return die, fitted(spans, die)
    weights = [
        read_number(row.weight.removesuffix("%") or "1", f"The weight in {row.place}", 1, MAX_SIDES)
        for row in draft.rows
    ]
    if sum(weights) > MAX_SIDES:
        raise Refusal(f"The weights add up to {sum(weights):,}, and can be at most {MAX_SIDES:,}.")
    die = named or Die(1, sum(weights))
    if len(die.totals) != sum(weights):
        raise Refusal(
            f"{die} has {len(die.totals):,} totals, and that list has {sum(weights):,} entries. "
            "Put the rolls before each row, or leave the die out."
        )
    spans = [
        Span(row.place, die.totals[end - weight], die.totals[end - 1])
        for row, weight, end in zip(draft.rows, weights, accumulate(weights), strict=True)
    ]
    return die, fitted(spans, die)


def _row(written: DraftRow, bounds: tuple[int, int]) -> Row:
    name, effect, then = tidy(written.name), tidy(written.effect), tidy(written.then)
    facts = {tidy(key)[:MAX_NAME]: _tidied(value) for key, value in written.facts.items()}
    if len(facts) > MAX_FACTS or len(name + effect) + sum(len(str(v)) for v in facts.values()) > MAX_EFFECT:
        raise Refusal(
            f"There is too much in {written.place}: a row holds at most {MAX_EFFECT:,} characters, "
            f"and {MAX_FACTS} columns of its own."
        )
    if not then:
        name, then = _without_order(name)
    if not then:
        effect, then = _without_order(effect)
    name = re.sub(r"\b([0-9]*[dD][0-9]+) ?\+ ?(?=[0-9]+\b)", r"\1+", name or then[:MAX_NAME])
    if not effect:
        name, effect = _headline(name)
    if not fold(name):
        raise Refusal(f"There is no result in {written.place}. For an empty one, write Nothing.")
    if len(name) > MAX_RESULT:
        raise Refusal(
            f"The result in {written.place} is over {MAX_RESULT} characters. Move some to its effect."
        )
    for dice in INLINE_DICE.finditer(name):
        try:
            Die.parse(dice[1])
        except Refusal as refusal:
            raise Refusal(f"{dice[1]} in {written.place} can't be rolled. {refusal.message}") from None
    return Row(low=bounds[0], high=bounds[1], name=name, effect=effect, then=then or None, facts=facts)


def _tidied(value: int | str | tuple[str, ...]) -> int | str | tuple[str, ...]:
    return (
        value
        if isinstance(value, int)
        else tidy(value)
        if isinstance(value, str)
        else tuple(map(tidy, value))
    )


def _without_order(text: str) -> tuple[str, str]:
    """What is left of "Grenade (roll on grenades)", and the table that it names."""
    found = _ROLL_ON.search(text)
    return (text[: found.start()].rstrip(" -–—"), found["table"].strip()) if found else (text, "")


def _headline(result: str) -> tuple[str, str]:
    """A name short enough for a card's title, and the rest as its effect."""
    found = len(result) > _HEADLINE and re.match(rf"(.{{2,{_HEADLINE}}}?)(?:[:.!] | [-–—] )(.+)", result)
    if found and (len(result) > MAX_RESULT or not INLINE_DICE.match(found[2])):
        return found[1], found[2]
    if len(result) > MAX_RESULT:
        return f"{result[:_HEADLINE].rsplit(' ', 1)[0]}…", result
    return result, ""
