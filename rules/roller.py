"""Rolling with a record: every die, modifier and row becomes a step of the report."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import TypeVar

from rules.dice import Dice, Die
from rules.refusal import Refusal
from rules.report import Modifier, Picked, Rolled, Step
from rules.tables import Row, Table

T = TypeVar("T")

_MOST_ROLLS = 100  # on the way to one result. Only a table that keeps rolling again comes near it
_DICE = re.compile(r"(?<![\w-])([0-9]{0,3}[dD][0-9]{1,4})([+-][0-9]{1,4})?(?![\w-])")
# The words before or after dice that are thrown in play, as in "Re-roll one D6" or "a D6 roll of 4+".
_BEFORE_A_THROW = re.compile(
    r"(?:\b(?:(?:re-?)?roll|throw)(?:s|ed|ing|n)?\b[\w ]{0,20}"
    r"|\b(?:an extra|an additional|a|an|one|the|any|each|every|that|its|their|your|on|uses?|using"
    r"|instead of|rather than|damage|dmg)\b:? ?)[ (]$",
    re.IGNORECASE,
)
_AFTER_A_THROW = re.compile(
    r"\)? (?:(?:re-?)?rolls?(?! of [a-z])|rolled|tests?|checks?|results?|scores?|die|dice|table|chart"
    r"|instead|per|when|(?:each|every) (?:turn|round|time|game)|of [0-9]|(?:for|to|in) (?:[\w-]+ ){0,2}"
    r"(?:rolls?|tests?|checks?))(?!\w)|\)?:? \(?(?:on an? )?[0-9]+\+(?!\w)",
    re.IGNORECASE,
)


def find_quantities(text: str) -> list[re.Match[str]]:
    """The dice in a result that say how many there are of something: "D3 ration packs", "2D6+1 credits"."""
    return [
        found
        for found in _DICE.finditer(text)
        if not _BEFORE_A_THROW.search(text[max(0, found.start() - 40) : found.start()])
        and not _AFTER_A_THROW.match(text, found.end())
    ]


@dataclass(frozen=True)
class Find:
    """Where a roll ended, after any sub-tables: the row, and its name with the dice in it rolled."""

    row: Row
    name: str


def modifiers(*given: tuple[int, str]) -> tuple[Modifier, ...]:
    """Modifiers from (amount, reason) pairs. Those of zero are left out."""
    return tuple(Modifier(amount=amount, reason=reason) for amount, reason in given if amount)


class Roller:
    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.steps: list[Step] = []
        self.kinds: set[str] = set()  # of the tables rolled on, and of whatever else the log can filter by

    def say(self, *steps: Step) -> None:
        self.steps += steps

    def roll(
        self,
        die: Die,
        purpose: str,
        shifts: Sequence[Modifier] = (),
        result: Callable[[int], str] | None = None,
    ) -> int:
        """A roll's modified total. `result` words what that total means, for the card."""
        roll = self.dice.roll(die, purpose)[-1]
        total = roll.total + sum(shift.amount for shift in shifts)
        meaning = result(total) if result else ""
        self.say(
            Rolled(
                step="rolled",
                purpose=purpose,
                roll=roll,
                modifiers=tuple(shifts),
                total=total,
                result=meaning,
            )
        )
        return total

    def roll_on(
        self,
        table: Table,
        shifts: Callable[[int], Sequence[Modifier]] = lambda natural: (),
        *,
        reroll: Collection[str] = (),
        purpose: str = "",
    ) -> Row:
        """One row. `shifts` gives a natural roll's modifiers; rows named in `reroll` are rolled again."""
        if table.kind != "table":
            self.kinds.add(table.kind)
        if table.drawn:
            return self.draw(table, [row for row in table.rows if row.name not in reroll])

        def modified(natural: int) -> int:
            return table.held(natural + sum(shift.amount for shift in shifts(natural)))

        die, purpose = Die.parse(table.die), purpose or table.label
        barred = {n for n in die.totals if table.row(modified(n)).name in reroll} if reroll else set()
        if len(barred) == len(die.totals):
            raise Refusal(
                f"With that modifier every result of the {purpose} is a duplicate. Use a smaller one."
            )
        for roll in self.dice.roll(die, purpose, barred):
            total = modified(roll.total)
            row = table.row(total)
            self.say(
                Rolled(
                    step="rolled",
                    purpose=purpose,
                    roll=roll,
                    modifiers=tuple(shifts(roll.total)),
                    total=total,
                    result=row.name,
                    discarded=roll.total in barred,
                )
            )
        return row

    def draw(self, table: Table, among: Sequence[Row] | None = None) -> Row:
        """A random row, each as likely as the table makes it. It takes no entered dice."""
        rows = table.rows if among is None else among
        row = rows[self.dice.pick([table.weight(row) for row in rows])]
        self.say(Picked(step="picked", purpose=table.label, result=row.name))
        return row

    def pick(self, purpose: str, options: Sequence[T], name: Callable[[T], str] = str) -> T:
        """One of several equally likely things. It takes no entered dice."""
        option = self.pick_quietly(options)
        self.say(Picked(step="picked", purpose=purpose, result=name(option)))
        return option

    def pick_quietly(self, options: Sequence[T]) -> T:
        """One of several equally likely things, with no line on the card."""
        return options[self.dice.pick([1] * len(options))]

    def follow(self, row: Row, lookup: Callable[[str], Table]) -> Find:
        """Roll on whatever tables a row leads to, and then the dice in the last row's name."""
        for _ in range(_MOST_ROLLS):
            if row.then is None:
                return Find(row, self._roll_quantities(row.name))
            row = self.roll_on(lookup(row.then))
        raise Refusal(
            f"{_MOST_ROLLS} rolls in a row each led to another. A Campaign Master can mend the table."
        )

    def _roll_quantities(self, text: str) -> str:
        rolled, end = "", 0
        for found in find_quantities(text):
            total = self.roll(Die.parse(found[1]), text, modifiers((int(found[2] or 0), "")))
            rolled, end = f"{rolled}{text[end : found.start()]}{total}", found.end()
        return rolled + text[end:]
