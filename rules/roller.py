"""Rolling with a record: every die, modifier and row becomes a step of the report."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import TypeVar

from rules.dice import Dice, Die
from rules.refusal import Refusal
from rules.report import Modifier, Picked, Rolled, Step
from rules.tables import MAX_DEPTH, Row, Table

T = TypeVar("T")

# Dice inside a result: "D3 ration packs", "2D6+1 credits".
INLINE_DICE = re.compile(r"(?<![\w-])([0-9]{0,3}[dD][0-9]{1,4})([+-][0-9]{1,4})?(?![\w-])")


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
        option = options[self.dice.pick([1] * len(options))]
        self.say(Picked(step="picked", purpose=purpose, result=name(option)))
        return option

    def follow(self, row: Row, lookup: Callable[[str], Table]) -> Find:
        """Roll on whatever tables a row leads to, and then the dice in the last row's name."""
        for _ in range(MAX_DEPTH + 1):
            if row.then is None:
                return Find(row, self._with_dice_rolled(row.name))
            row = self.roll_on(lookup(row.then))
        raise Refusal(f"Those tables lead more than {MAX_DEPTH} deep. A Campaign Master can remove one.")

    def _with_dice_rolled(self, text: str) -> str:
        def rolled(found: re.Match[str]) -> str:
            return str(self.roll(Die.parse(found[1]), text, modifiers((int(found[2] or 0), ""))))

        return INLINE_DICE.sub(rolled, text)
