"""The odds of an attack, against published figures, against icepool and against the attack itself."""

from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import icepool
import pytest

from rules.acolyte.combat.attack import resolve
from rules.acolyte.combat.attack_dice import Participant, Wielded
from rules.acolyte.combat.chances import chances_of_a_fight, chances_of_a_shot, chances_of_hits
from rules.acolyte.combat.fight import Duellist, list_courses, open_hands
from rules.acolyte.combat.setup import Setup
from rules.acolyte.combat.stand_ins import WEAPONS
from rules.enumeration import odds, pools
from tests.support.sweeps import seeds

SHIPPED = {weapon.name: Wielded(**dict(weapon)) for profiles in WEAPONS.values() for weapon in profiles}
RULES = (
    *("Accurate 1", "Balanced", "Brutal", "Ceaseless", "Devastating 2", "Lethal 5+", "Piercing 1"),
    *("Piercing Crits 2", "Punishing", "Relentless", "Rending", "Saturate", "Severe", "Shock"),
)


def side(weapon=None, left=7, needs=4, **more):
    return Participant(key="", name="X", weapon=weapon, left=left, needs=needs, **more)


def blade(atk, damage, critical_damage):
    return Wielded(name="Blade", melee=True, atk=atk, damage=damage, critical_damage=critical_damage)


@pytest.mark.parametrize(
    ("weapon", "save", "wounds", "board", "mean", "slain"),
    [
        ("Lasgun", 5, 7, {}, 2.823, 9.00),
        ("Lasgun", 5, 7, {"cover": True}, 1.986, 2.81),
        ("Boltgun", 5, 7, {}, 4.027, 25.58),
        ("Boltgun", 5, 7, {"obscured": True}, 1.486, 1.85),
        ("Meltagun", 3, 14, {}, 9.389, 22.38),
        ("Plasma gun (supercharge)", 3, 14, {}, 6.807, 9.85),
    ],
)
def test_shots_come_out_as_in_kt21calculator(weapon, save, wounds, board, mean, slain):
    chances = chances_of_a_shot(Setup(attacker=side(SHIPPED[weapon]), target=side(save=save), **board))
    assert sum(chances.values()) == 1
    assert round(float(sum(damage * chance for damage, chance in chances.items())), 3) == mean
    assert (
        round(float(100 * sum(chance for damage, chance in chances.items() if damage >= wounds)), 2) == slain
    )


DUEL = Setup(attacker=side(SHIPPED["Chainsword"], 8), target=side(SHIPPED["Improvised blade"], 7))


def test_a_target_that_only_strikes_is_slain_by_any_two_hits_of_four():
    chances = chances_of_a_fight(DUEL)
    assert sum(chance for taken, chance in chances.items() if taken[1] >= 7) == Fraction(11, 16)


def test_a_fight_comes_out_as_in_kt21calculator_if_the_target_blocks_where_that_wins():
    """Even when told to strike, that calculator's fighters block the last hit if they can then kill."""
    sides = Duellist.of(DUEL.attacker, chooses=False), Duellist.of(DUEL.target, chooses=True)
    slays = falls = 0
    for (hits, chance), (theirs, share) in product(
        chances_of_hits(DUEL.attacker).items(), chances_of_hits(DUEL.target).items()
    ):
        ends = [course.taken for course in list_courses(sides, open_hands(DUEL, (hits, theirs)))]
        if any(taken >= 8 for taken, _ in ends):
            falls += chance * share
        elif any(dealt >= 7 for _, dealt in ends):
            slays += chance * share
    assert [round(float(100 * each), 2) for each in (slays, falls)] == [67.87, 4.86]


def draw_side(random, *, melee, most_dice):
    weapon = Wielded(
        name="Any",
        melee=melee,
        atk=random.randint(1, most_dice),
        damage=random.randint(1, 6),
        critical_damage=random.randint(1, 7),
        rules=random.sample(RULES, random.randint(0, 5)),
    )
    return side(weapon, random.randint(3, 14), random.randint(2, 6))


def draw_setup(seed, *, melee, most_dice=5):
    random = Random(seed)
    attacker = draw_side(random, melee=melee, most_dice=most_dice)
    if melee:
        return Setup(attacker=attacker, target=draw_side(random, melee=True, most_dice=most_dice))
    board = {key: random.random() < 0.3 for key in ("cover", "obscured", "acid_rain")}
    return Setup(attacker=attacker, target=side(save=random.randint(2, 6)), **board)


# What follows is the rules written out a second time, die by die, for icepool to evaluate.


def roll(count):
    return icepool.d6.pool(count).expand() if count else icepool.Die([()])


def expected_hits(who, obscured=False):
    """A die of words, with a C for each critical hit and an N for each normal one."""
    rules, accurate = who.weapon.rules, "Accurate 1" in who.weapon.rules

    def reroll(faces):
        kept, failed = [f for f in faces if f >= who.needs], [f for f in faces if f < who.needs]
        again = []
        if "Relentless" in rules:
            again, failed = failed, []
        if "Ceaseless" in rules and failed:
            number = max(failed, key=failed.count)
            again, failed = [f for f in failed if f == number], [f for f in failed if f != number]
        if "Balanced" in rules and failed:
            again.append(failed.pop())
        return roll(len(again)).map(lambda new: retain([*kept, *failed, *new]), star=False)

    def retain(faces):
        lethal = 5 if "Lethal 5+" in rules else 6
        dice = "".join("F" if f < who.needs else "C" if f >= lethal else "N" for f in faces) + "A" * accurate
        if obscured:
            return ("N" * len(dice.replace("F", "")))[1:]
        if "C" in dice:
            dice = dice.replace("N", "C", "Rending" in rules).replace("F", "N", "Punishing" in rules)
        else:
            dice = dice.replace("A", "N").replace("N", "C", "Severe" in rules)
        return "".join(sorted(dice.replace("A", "N").replace("F", "")))

    return roll(who.weapon.atk - accurate).map(reroll, star=False)


def expected_shot(setup):
    weapon, rules = setup.attacker.weapon, setup.attacker.weapon.rules
    worth = {"C": weapon.critical_damage, "N": weapon.damage}

    def least(hits, saves):
        """Try every save, or none, against every hit."""
        totals = []
        for plan in product(range(len(hits) + 1), repeat=len(saves)):
            put = ["".join(s for s, at in zip(saves, plan, strict=True) if at == n) for n in range(len(hits))]
            blocked = [
                bool(on) if hit == "N" else "C" in on or len(on) > 1
                for hit, on in zip(hits, put, strict=True)
            ]
            totals.append(sum(worth[hit] for hit, gone in zip(hits, blocked, strict=True) if not gone))
        return min(totals)

    def defend(hits):
        pierced = 2 if "Piercing Crits 2" in rules and "C" in hits else "Piercing 1" in rules
        dice = max(3 - pierced - setup.acid_rain, 0)
        cover = "N" * (setup.cover and dice > 0 and "Saturate" not in rules)
        saves = roll(dice - len(cover)).map(
            lambda faces: cover + "".join("C" if f == 6 else "N" for f in faces if f >= setup.target.save),
            star=False,
        )
        return saves.map(lambda kept: least(hits, kept)) + 2 * hits.count("C") * ("Devastating 2" in rules)

    return expected_hits(setup.attacker, setup.obscured).map(defend)


def expected_fight(setup):
    both = setup.attacker, setup.target

    def fight(*hands):
        hands, taken, shocks = list(hands), [0, 0], ["Shock" in who.weapon.rules for who in both]
        for turn in (0, 1):
            if taken[turn] < both[turn].left and "Devastating 2" in both[turn].weapon.rules:
                taken[1 - turn] += 2 * hands[turn].count("C")
        turn = 0
        while any(hands) and all(lost < who.left for lost, who in zip(taken, both, strict=True)):
            die, hands[turn], weapon = hands[turn][:1], hands[turn][1:], both[turn].weapon
            taken[1 - turn] += {"C": weapon.critical_damage, "N": weapon.damage, "": 0}[die]
            if die == "C" and shocks[turn]:
                shocks[turn], hands[1 - turn] = False, hands[1 - turn][:-1]
            turn = 1 - turn
        return tuple(taken)

    return icepool.map(fight, expected_hits(both[0]), expected_hits(both[1]))


def as_chances(die):
    return dict(zip(die.outcomes(), die.probabilities(), strict=True))


@pytest.mark.parametrize("seed", seeds(400, quick=15))
def test_a_shot_with_a_random_weapon_agrees_with_icepool(seed):
    setup = draw_setup(seed, melee=False)
    assert chances_of_a_shot(setup) == as_chances(expected_shot(setup))


@pytest.mark.parametrize("seed", seeds(200, quick=15))
def test_a_fight_with_random_weapons_agrees_with_icepool(seed):
    setup = draw_setup(seed, melee=True)
    assert chances_of_a_fight(setup) == as_chances(expected_fight(setup))


class EveryRoll:
    """A referee whose pools are drawn by the engine's enumerator."""

    def __init__(self, roller):
        self.dice = roller.dice

    def roll(self, count, purpose, model, meaning=None):
        return list(pools(count))[self.dice.pick(list(pools(count).values()))]

    def ask(self, model, question, answers):
        (_,) = answers
        return 0

    def say(self, *steps):
        pass


@pytest.mark.parametrize("melee", [False, True])
@pytest.mark.parametrize("seed", seeds(60, quick=4))
def test_the_odds_are_those_of_the_attack_as_it_is_rolled(seed, melee):
    setup = draw_setup(seed, melee=melee, most_dice=2)
    rolled = Counter()
    for (attacker, target), chance in odds(lambda roller: resolve(setup, EveryRoll(roller))).items():
        rolled[(attacker.damage, target.damage) if melee else target.damage] += Fraction(chance)
    assert rolled == (chances_of_a_fight if melee else chances_of_a_shot)(setup)
