"""A table as it was written, in any format, and the checks that make it one that can be rolled on."""

import re
from dataclasses import dataclass, field
from itertools import accumulate

from rules.dice import MAX_SIDES, Die
from rules.formats.ranges import RollRange, fit_ranges, infer_die, read_range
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


class ImportedTable(Frozen):
    """A checked table that is in no campaign yet. Its links name tables as the writer did, not by key."""

    table: Table
    use: str = ""
    alias: str = ""
    remarks: tuple[str, ...] = ()


def build_table(draft: Draft) -> ImportedTable:
    if not draft.rows:
        raise Refusal("There are no rows in that table. Write one to a line, like “2-3 Booby trap”.")
    if len(draft.rows) > MAX_ROWS:
        raise Refusal(f"A table holds at most {MAX_ROWS:,} rows, and that one has {len(draft.rows):,}.")
    title = tidy(draft.title)[:MAX_NAME].strip()
    if not fold(title):
        raise Refusal("That table has no title. Give it a name, or put its title on the first line.")
    remarks = list(draft.remarks)
    die, bounds = _assign_rolls(draft, remarks)
    drawn = not draft.die and not any(row.roll or row.weight for row in draft.rows)
    if die == Die(1, 66):  # D66 means two dice, so 66 equal chances go on a die twice the size
        die, bounds = Die(1, 132), [(2 * low - 1, 2 * high) for low, high in bounds]
        if not drawn:
            remarks.append("A D66 is two D6 here, so its 66 equal chances are doubled onto a D132.")
    rows = sorted(map(_build_row, draft.rows, bounds), key=lambda row: row.low)
    table = Table(key="", title=title, die=str(die), rows=rows, drawn=drawn, homebrew=True)
    return ImportedTable(table=table, use=tidy(draft.use), alias=tidy(draft.alias), remarks=remarks)


def _assign_rolls(draft: Draft, remarks: list[str]) -> tuple[Die, list[tuple[int, int]]]:
    named = Die.parse(re.sub(r"\s", "", draft.die).replace("%", "100")) if draft.die else None
    if any(row.roll for row in draft.rows):
        ranges = [read_range(row.roll, row.place) for row in draft.rows]
        if named and named.digits and any(span.low == 1 for span in ranges):
            named = Die(1, 66)
        die = named or infer_die(ranges)
        if not named:
            remarks.append(f"No die was named, so it is rolled on {die}, going by its rows.")
        return die, fit_ranges(ranges, die)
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
    ranges = [
        RollRange(row.place, die.totals[end - weight], die.totals[end - 1])
        for row, weight, end in zip(draft.rows, weights, accumulate(weights), strict=True)
    ]
    return die, fit_ranges(ranges, die)


def _build_row(written: DraftRow, bounds: tuple[int, int]) -> Row:
    name, effect, then = tidy(written.name), tidy(written.effect), tidy(written.then)
    facts = {tidy(key)[:MAX_NAME]: _tidy_fact(value) for key, value in written.facts.items()}
    if len(facts) > MAX_FACTS or len(name + effect) + sum(len(str(v)) for v in facts.values()) > MAX_EFFECT:
        raise Refusal(
            f"There is too much in {written.place}: a row holds at most {MAX_EFFECT:,} characters, "
            f"and {MAX_FACTS} columns of its own."
        )
    if not then:
        name, then = _split_link(name)
    if not then:
        effect, then = _split_link(effect)
    name = re.sub(r"\b([0-9]*[dD][0-9]+) ?\+ ?(?=[0-9]+\b)", r"\1+", name or then[:MAX_NAME])
    if not effect:
        name, effect = _split_headline(name)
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


def _tidy_fact(value: int | str | tuple[str, ...]) -> int | str | tuple[str, ...]:
    if isinstance(value, tuple):
        return tuple(map(tidy, value))
    return tidy(value) if isinstance(value, str) else value


def _split_link(text: str) -> tuple[str, str]:
    """What is left of "Grenade (roll on grenades)", and the table that it names."""
    found = _ROLL_ON.search(text)
    return (text[: found.start()].rstrip(" -–—"), found["table"].strip()) if found else (text, "")


def _split_headline(result: str) -> tuple[str, str]:
    """Split a result into a name that is short enough for a card's title, and an effect."""
    found = len(result) > _HEADLINE and re.match(rf"(.{{2,{_HEADLINE}}}?)(?:[:.!] | [-–—] )(.+)", result)
    if found and (len(result) > MAX_RESULT or not INLINE_DICE.match(found[2])):
        return found[1], found[2]
    if len(result) > MAX_RESULT:
        return f"{result[:_HEADLINE].rsplit(' ', 1)[0]}…", result
    return result, ""
