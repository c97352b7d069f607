"""A bout that nobody attends, so that a step of the real rules can be run over every roll."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from typing import TypeVar

from rules.attacks import Faces
from rules.battle_companies.combat.bout import Bout
from rules.battle_companies.combat.encounter import Combatant, Encounter
from rules.battle_companies.data.traits import Knack
from rules.dice import Dice
from rules.enumeration import odds
from rules.report import Step
from rules.roller import Roller

T = TypeVar("T", bound=Hashable)

Counts = frozenset[tuple[tuple[str, str], int]]
State = tuple[Counts, Counts]  # what a bout has spent, and what it has begun

START: State = (frozenset(), frozenset())
_FACES = [1] * 6


class _Silent:
    """A referee that says nothing and takes every first answer. Its dice follow one path of `odds`."""

    dice: Dice

    def roll(self, count: int, purpose: str, model: int | None, meaning: object = None) -> Faces:
        return tuple(self.dice.pick(_FACES) + 1 for _ in range(count))

    def ask(self, model: int | None, question: str, answers: Sequence[str]) -> int:
        return 0

    def say(self, *steps: Step) -> None:
        pass


class Unattended(Bout):
    """It spends Fate and nothing else, and leaves every tick unticked. It can roll only inside `odds`."""

    unattended = True

    def __init__(self, encounter: Encounter, state: State = START) -> None:
        self._silent = _Silent()
        super().__init__(encounter, self._silent)
        self.spent, self.begun = Counter(dict(state[0])), dict(state[1])
        self._saves: dict[Hashable, Fraction] = {}

    @property
    def state(self) -> State:
        return frozenset((+self.spent).items()), frozenset(self.begun.items())

    def odds(self, rule: Callable[["Unattended"], T], state: State = START) -> dict[T, Fraction]:
        """The chance of each thing that a rule can return, in a bout of its own from that state."""

        def follow(roller: Roller) -> T:
            bout = Unattended(self.encounter, state)
            bout._silent.dice, bout._saves = roller.dice, self._saves
            return rule(bout)

        return odds(follow)

    def save(
        self, model: Combatant, what: str, needs: int, reroll: Knack | None, points: Sequence[str]
    ) -> bool:
        """Each kind of save is enumerated once and then forks only in two, since several come in a row."""
        key = needs, bool(reroll and self.has(model, reroll))
        if key not in self._saves:
            chances = self.odds(lambda bout: Bout.save(bout, model, what, needs, reroll, points), self.state)
            self._saves[key] = chances[True]
        passes, ways = self._saves[key].as_integer_ratio()
        return passes == ways or self._silent.dice.pick([passes, ways - passes]) == 0
