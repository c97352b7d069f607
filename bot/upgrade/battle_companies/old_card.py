"""Reading an old entry's card, for the dice and the choices that its records didn't keep."""

import re
from collections import deque
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from rules.dice import Dice, Die
from rules.report import Fact, Report, Roll, Rolled

_ON_AN_INJURY_CHART = r"(Hero|Warrior) Injury chart"


@dataclass
class _DiceAsRolled:
    """Gives the rolls that a card shows, in order. When they run out, `rest` takes over."""

    rolls: deque[Roll]
    rest: Dice

    @property
    def waiting(self) -> bool:
        return bool(self.rolls)

    def roll(self, die: Die, purpose: str, barred: Collection[int] = ()) -> Sequence[Roll]:
        given: list[Roll] = []
        while self.rolls and self.rolls[0].die == str(die):
            given.append(self.rolls.popleft())
            if given[-1].total not in barred:
                return given
        return [*given, *self.rest.roll(die, purpose, barred)]

    def pick(self, weights: Sequence[int]) -> int:
        return self.rest.pick(weights)


@dataclass
class OldCard:
    report: Report
    _progression: dict[str, deque[Roll]] = field(default_factory=dict)  # what is left of each model's

    def find(self, name: str, deed: str) -> re.Match[str] | None:
        """Where the title or a line says that a model did something. `deed` is a pattern."""
        lines = (
            step.label or step.text.removesuffix(".") for step in self.report.steps if isinstance(step, Fact)
        )
        matches = (re.fullmatch(re.escape(name) + deed, line) for line in (self.report.title, *lines))
        return next(filter(None, matches), None)

    def list_rolls(self, name: str, purpose: str) -> list[Rolled]:
        """A model's rolls for a purpose, which is a pattern."""
        return [
            step
            for step in self._list_all()
            if re.fullmatch(f"{re.escape(name)}'s ({purpose})", step.purpose)
        ]

    def list_progression_rolls(self, name: str) -> list[Rolled]:
        return self.list_rolls(name, "progression|advance( on .*)?")

    def progression_dice(self, name: str, rest: Dice) -> Dice:
        if name not in self._progression:
            self._progression[name] = deque(step.roll for step in self.list_progression_rolls(name))
        return _DiceAsRolled(self._progression[name], rest)

    def read_injury(self, name: str) -> tuple[list[int], int | None]:
        """A model's totals on an injury chart, and the D6 that followed for The Wounds of a Hero."""
        steps = self._list_all()
        own = self.list_rolls(name, "injury") or [
            step for step in steps if re.fullmatch(_ON_AN_INJURY_CHART, step.purpose)
        ]
        following = steps[steps.index(own[-1]) + 1 :][:1] if own else []
        influence = next((step.total for step in following if step.purpose == "Influence"), None)
        return [step.total for step in own], influence

    def _list_all(self) -> list[Rolled]:
        return [step for step in self.report.steps if isinstance(step, Rolled)]
