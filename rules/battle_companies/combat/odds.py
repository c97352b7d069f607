"""The exact odds of a Fight or a shot. Each step of the real rules is run over every roll in turn.

Nobody spends Might or a re-roll against the odds, and a model spends its Fate on every Wound.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial

from rules.battle_companies.combat.duel_odds import find_chance_to_win
from rules.battle_companies.combat.encounter import Combatant, Encounter
from rules.battle_companies.combat.fight import (
    count_blows,
    knock_down,
    list_attacks,
    list_knocked_down,
    list_targets,
    roll_strikes,
)
from rules.battle_companies.combat.shot import aim_shots, count_shots
from rules.battle_companies.combat.unattended import START, State, Unattended
from rules.battle_companies.combat.wounding import Target, does_wound, inflict_wound, throw_riders

States = Mapping[State, Fraction]


@dataclass(frozen=True)
class Chances:
    wins: Fraction  # of the first side, in a Duel
    slain: dict[str, Fraction]  # by name, with the mounts
    damage: dict[str, Fraction]  # the mean Wounds that each model loses


def _advance(states: States, step: Callable[[State], States]) -> dict[State, Fraction]:
    following: dict[State, Fraction] = defaultdict(Fraction)
    for state, share in states.items():
        for after, chance in step(state).items():
            following[after] += share * chance
    return following


class _Victim:
    """What becomes of one model. Nothing that befalls it changes another, so a state holds only its part."""

    def __init__(self, bout: Unattended, model: Combatant) -> None:
        self.bout, self.model = bout, model
        self.models = {each.name: each for each in bout.encounter.models}
        self.targets = [each for each in list_targets(bout.encounter, 1 - model.side) if each.model is model]
        self.aim, self.strike, self.blow = cache(self._aim), cache(self._strike), cache(self._blow)
        self.roll, self.suffer = cache(self._roll), cache(self._suffer)

    def run(self, step: Callable[[Unattended], object], state: State) -> States:
        def take(bout: Unattended) -> State:
            step(bout)
            return bout.state

        return self.bout.odds(take, state)

    def _aim(self, state: State) -> bool | None:
        """Whether an Attack goes at its mount, or None if it goes on to the next model."""
        bout = Unattended(self.bout.encounter, state)
        return next((each.is_mount for each in self.targets if each.stands(bout)), None)

    def _strike(self, striker: str, state: State) -> States:
        """One Attack, all of whose blows go at one target."""
        states: States = {state: Fraction(1)}
        if (at_mount := self.aim(state)) is not None:
            for _ in range(count_blows(Unattended(self.bout.encounter, state), Target(self.model))):
                states = _advance(
                    states,
                    lambda s: (
                        self.blow(striker, at_mount, s) if self.aim(s) == at_mount else {s: Fraction(1)}
                    ),
                )
        return states

    def _blow(self, striker: str, at_mount: bool, state: State) -> States:
        """One Strike or shot. Its rolls don't depend on the Wounds or the Fate that the model has lost."""
        posture = frozenset(count for count in state[0] if count[0][1] == "Mount"), state[1]
        states: dict[State, Fraction] = defaultdict(Fraction)
        for wounded, share in self.roll(striker, at_mount, posture).items():
            ends = {state: 1} if wounded is None else self.suffer(striker, wounded, state)
            for after, chance in ends.items():
                states[after] += share * chance
        return states

    def _roll(self, striker: str, at_mount: bool, posture: State) -> Mapping[bool | None, Fraction]:
        """The chance that it wounds the mount, the model, or neither."""

        def roll(bout: Unattended) -> bool | None:
            if bout.encounter.kind == "fight":
                blows = roll_strikes(bout, self.models[striker], Target(self.model, at_mount), 1)
            else:  # The shots are taken together, so each is aimed at the target as it was before any landed.
                spent, bout.spent = bout.spent, self.bout.spent
                blows = aim_shots(bout, [(self.models[striker], 1)])
                bout.spent = spent
            return next((each.target.is_mount for each in blows if does_wound(bout, each)), None)

        return self.bout.odds(roll, posture)

    def _suffer(self, striker: str, is_mount: bool, state: State) -> States:
        target = Target(self.model, is_mount)
        return self.run(lambda bout: inflict_wound(bout, self.models[striker], target), state)


def _shoot(bout: Unattended) -> Iterator[tuple[_Victim, States]]:
    victim = _Victim(bout, bout.encounter.list_side(1)[0])
    states: States = {START: Fraction(1)}
    for model in bout.encounter.list_side(0):
        for _ in range(count_shots(bout, model)):
            states = _advance(states, partial(victim.blow, model.name, False))
    yield victim, states


def _strike(bout: Unattended, side: int) -> Iterator[tuple[_Victim, States]]:
    """What the winners do to each of the losers in turn."""
    attacks, knocked_down = list_attacks(Unattended(bout.encounter), side), list_knocked_down(bout, side)
    # For each Attack, the chance that the losers named earlier have fallen by then.
    reached: Sequence[Fraction] = [Fraction(1)] * len(attacks)
    for model in bout.list_engaged(1 - side):
        victim, start = _Victim(bout, model), {START: Fraction(1)}
        if model in knocked_down:
            start = dict(victim.run(partial(knock_down, foe=model), START))
        states: dict[State, Fraction] = defaultdict(Fraction)
        fallen, so_far = [], Fraction(0)
        for striker, share in zip([*attacks, None], [*reached, Fraction(1)], strict=True):
            for state, chance in start.items() if share != so_far else ():
                states[state] += (share - so_far) * chance
            so_far = share
            if striker:
                fallen.append(sum((p for s, p in states.items() if victim.aim(s) is None), Fraction(0)))
                states = _advance(states, partial(victim.strike, striker.name))
        reached = fallen
        yield victim, states


def find_chances(encounter: Encounter) -> Chances:
    bout, wins = Unattended(encounter), Fraction(0)
    if encounter.kind == "shot":
        outcomes = [(Fraction(1), _shoot(bout))]
    else:
        wins = find_chance_to_win(bout)
        outcomes = [(wins, _strike(bout, 0)), (1 - wins, _strike(bout, 1))]
    slain: dict[str, Fraction] = defaultdict(Fraction)
    damage = {model.name: Fraction(0) for model in encounter.models}
    for share, victims in outcomes:
        for victim, states in victims:
            model = victim.model
            for (spent, _), chance in _advance(states, partial(victim.run, throw_riders)).items():
                lost = dict(spent)
                damage[model.name] += share * chance * lost.get((model.name, "Wounds"), 0)
                for target in (Target(model), Target(model, is_mount=True)):
                    if 0 < model.stats.get(target.stat, 0) <= lost.get((model.name, target.stat), 0):
                        slain[target.name] += share * chance
    return Chances(wins, slain, damage)
