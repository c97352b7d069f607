"""Dice for the rolls and picks that a test can't enter."""

from collections import deque

from rules.dice import EnteredDice, RandomDice


class LoadedDice(RandomDice):
    """Seeded dice. `rolls` and `picks` (indexes) can be queued to come up first."""

    def __init__(self, seed=1):
        super().__init__(seed)
        self.rolls = deque()
        self.picks = deque()

    def roll(self, die, purpose, barred=()):
        if self.rolls:
            entered = EnteredDice(str(self.rolls.popleft()), self).roll(die, purpose, barred)
            return [roll.but(entered=False) for roll in entered]
        return super().roll(die, purpose, barred)

    def pick(self, weights):
        return self.picks.popleft() if self.picks else super().pick(weights)
