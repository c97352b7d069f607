"""The exact chance of winning a Duel in which nobody spends Might or a re-roll against the odds.

Running `Duel` over every roll is far too slow once both sides have free re-rolls. So its choice of die
is restated here for pools that keep only what can still matter, and a test holds the two together.

A die's `value` is twice its score, and 1 more on the side with the higher Fight. Equal values roll off.
"""

from collections import Counter, defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache, partial
from itertools import product
from typing import NamedTuple

from rules.battle_companies.combat.bout import Bout
from rules.battle_companies.combat.duel import (
    count_duel_dice,
    find_score,
    list_free_rerolls,
    roll_duel_dice,
    roll_off,
)
from rules.battle_companies.combat.encounter import Combatant
from rules.battle_companies.combat.figures import find_best_fight
from rules.battle_companies.combat.unattended import Unattended

Values = tuple[int, ...]  # of a die's faces, from the 6 down
Loose = tuple[Values, int, bool]  # a die not yet re-rolled, its value, and if its model has a re-roll for it


class Pool(NamedTuple):
    best: int
    floor: int  # Whatever is re-rolled, its best die is worth this.
    loose: tuple[Loose, ...]
    banner: bool
    forced: int  # the re-rolls that the foe can still force


Ways = dict[Pool, int]  # the number of ways to come by each
# Against the foe's best, the place of the die to re-roll, and the banner and forced re-rolls that it leaves.
Choice = Callable[[Pool, int], tuple[int, bool, int] | None]


@lru_cache(maxsize=8192)
def _simplify(floor: int, dice: tuple[Loose, ...], banner: bool, forced: int) -> Pool:
    """Raise the floor as far as it goes. Below it, only the dice that their side may re-roll are kept."""
    spare, fixed = [], []
    for_banner: Loose | None = None
    for die in sorted(dice, key=lambda die: (die[0], -die[1]), reverse=True):
        if die[2]:
            spare.append(die)
        # A banner takes the lowest of the best kind of die, or of the next if the foe has had that re-rolled.
        elif banner and (for_banner is None or (for_banner[0] != die[0] and for_banner[1] > floor)):
            spare.append(for_banner := die)
        elif die[1] > floor:
            fixed.append(die)
    # The foe can't get past more dice than it has re-rolls for, nor past two that are equal.
    values = sorted([die[1] for die in fixed], reverse=True)
    for place, value in enumerate(values):
        if place == forced or value in values[place + 1 :]:
            floor = value
            break
    kept = [die if die[1] > floor else (die[0], 0, die[2]) for die in spare if die[0][0] > floor]
    kept = sorted(kept + [die for die in fixed if die[1] > floor])
    return Pool(max([floor] + [die[1] for die in kept]), floor, tuple(kept), banner, forced)


def _find_best_without(pool: Pool, place: int) -> int:
    return max([pool.floor] + [die[1] for die in pool.loose[:place] + pool.loose[place + 1 :]])


def _choose_own(pool: Pool, theirs: int) -> tuple[int, bool, int] | None:
    best = pool.best
    choices = [
        (is_own, is_spare, values, -value, place)
        for place, (values, value, is_own) in enumerate(pool.loose)
        if (is_own or pool.banner) and values[0] > best and values[0] >= theirs
        if (is_spare := value < theirs or _find_best_without(pool, place) == best) or value == values[-1]
    ]
    if not choices:
        return None
    is_own, *_, place = max(choices)
    return place, pool.banner and is_own, pool.forced


def _choose_if_behind(pool: Pool, theirs: int) -> tuple[int, bool, int] | None:
    return _choose_own(pool, theirs) if pool.best < theirs else None


def _choose_forced(pool: Pool, theirs: int) -> tuple[int, bool, int] | None:
    for place, (values, value, _) in enumerate(pool.loose if pool.forced else ()):
        if value == pool.best and (value > theirs or value == values[0]):
            least = max(_find_best_without(pool, place), values[-1])
            return (place, pool.banner, pool.forced - 1) if least < value and least <= theirs else None
    return None


# The order of the re-rolls, each with the side whose die it is.
_IN_A_DRAW = [(0, _choose_own), (1, _choose_forced), (1, _choose_own), (0, _choose_forced)]


def _reroll(ways: Ways, theirs: int, choose: Choice) -> tuple[Ways, Ways]:
    """What becomes of the pools that have a die re-rolled, and the pools that don't."""
    emptied: dict[tuple[Values, Pool], int] = defaultdict(int)
    kept = {}
    for pool, count in ways.items():
        if choice := choose(pool, theirs):
            place, banner, forced = choice
            rest = pool.loose[:place] + pool.loose[place + 1 :]
            emptied[pool.loose[place][0], _simplify(pool.floor, rest, banner, forced)] += count // 6
        else:
            kept[pool] = count
    rerolled: Ways = defaultdict(int)
    for (values, pool), count in emptied.items():
        for value in values:
            is_higher = value > pool.floor
            rerolled[_simplify(value, pool.loose, pool.banner, pool.forced) if is_higher else pool] += count
    return rerolled, kept


class _Rolls:
    """Some of a side's pools. They are split up until all have the same `best`, which the foe goes by."""

    def __init__(self, ways: Ways, best: int = 0) -> None:
        self.ways, self.best, self.total = ways, best, sum(ways.values())
        self._caught_up: dict[int, list[_Rolls]] = {}
        self._rerolled: dict[tuple[int, Choice], tuple[_Rolls, _Rolls]] = {}

    def catch_up(self, theirs: int) -> list["_Rolls"]:
        """By their best die, once those that are behind have used all the re-rolls that they need."""
        if theirs not in self._caught_up:
            groups: dict[int, Ways] = defaultdict(lambda: defaultdict(int))
            ways = self.ways
            while ways:
                ways, kept = _reroll(ways, theirs, _choose_if_behind)
                for pool, count in kept.items():
                    groups[pool.best][pool] += count
            self._caught_up[theirs] = [_Rolls(pools, best) for best, pools in groups.items()]
        return self._caught_up[theirs]

    def reroll(self, theirs: int, choose: Choice) -> tuple["_Rolls", "_Rolls"]:
        if (theirs, choose) not in self._rerolled:
            rerolled, kept = _reroll(self.ways, theirs, choose)
            self._rerolled[theirs, choose] = _Rolls(rerolled), _Rolls(kept, self.best) if rerolled else self
        return self._rerolled[theirs, choose]


def _roll_once(model: Combatant, bout: Bout) -> tuple[int, bool]:
    (die,) = roll_duel_dice(bout, model, 1)
    return die.face, die.rerolled


def _roll_model(bout: Unattended, model: Combatant, empty: Pool, own: int) -> Ways:
    """Its `own` re-rolls go to its lowest dice."""
    edge = find_best_fight(bout, model.side) > find_best_fight(bout, 1 - model.side)
    values = tuple(2 * find_score(bout, model, face) + edge for face in range(6, 0, -1))
    faces = {roll: int(36 * chance) for roll, chance in bout.odds(partial(_roll_once, model)).items()}
    pools = {empty: 1}
    for _ in range(count_duel_dice(bout, model)):
        grown: Ways = defaultdict(int)
        for (pool, ways), ((face, is_rerolled), count) in product(pools.items(), faces.items()):
            value = values[6 - face]
            loose = sorted([die[1] for die in pool.loose] + [value] * (not is_rerolled))
            dice = tuple((values, each, place < own) for place, each in enumerate(loose))
            floor = max(pool.floor, value * is_rerolled)
            grown[_simplify(floor, dice, pool.banner, pool.forced)] += ways * count
        pools = grown
    return pools


def _roll_side(bout: Unattended, side: int) -> _Rolls:
    ours = set(list_free_rerolls(bout, side))
    forced = sum(free.of == "foe" for free in set(list_free_rerolls(bout, 1 - side)))
    empty = Pool(0, 0, (), any(free.of == "side" for free in ours), forced)
    pools = {empty: 6 ** (len(ours) + forced)}  # so that every re-roll divides the ways evenly
    for model in bout.encounter.list_side(side):
        own = sum(free.of == "own" and free.model == model.name for free in ours)
        grown: Ways = defaultdict(int)
        added = _roll_model(bout, model, empty, own)
        for (pool, ways), (its, count) in product(pools.items(), added.items()):
            floor = max(pool.floor, its.floor)
            grown[_simplify(floor, pool.loose + its.loose, pool.banner, pool.forced)] += ways * count
        pools = grown
    return _Rolls(pools)


def _play(side: int, changed: _Rolls, other: _Rolls, ends: Counter[int]) -> None:
    """Count the ways to each standing, from where one side's dice have just been rolled.

    Each choice reads one pool and the other's best die, so the two sides' pools are never paired off.
    """
    for rolls in changed.catch_up(other.best):
        if rolls.best > other.best:
            _play(1 - side, other, rolls, ends)
            continue
        sides = [other, rolls] if side else [rolls, other]
        for owner, choose in _IN_A_DRAW if rolls.best == other.best else [(1 - side, _choose_forced)]:
            rerolled, sides[owner] = sides[owner].reroll(sides[1 - owner].best, choose)
            if rerolled.total and sides[1 - owner].total:
                _play(owner, rerolled, sides[1 - owner], ends)
        ends[0 if rolls.best == other.best else 1 if side else -1] += sides[0].total * sides[1].total


def find_chance_to_win(bout: Unattended) -> Fraction:
    """For the first side."""
    ends, first = Counter[int](), _roll_side(bout, 0)
    for second in _roll_side(bout, 1).catch_up(0):
        _play(0, first, second, ends)
    return (ends[1] + ends[0] * bout.odds(roll_off)[0]) / ends.total()
