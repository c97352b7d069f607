"""The odds of an attack, against figures that were worked out apart, against icepool, and against play."""

from fractions import Fraction
from random import Random

import icepool
import pytest

from rules.battle_companies.combat.duel import Duel, count_duel_dice, roll_duel_dice
from rules.battle_companies.combat.encounter import Combatant, Encounter, Rule
from rules.battle_companies.combat.odds import find_chances
from rules.battle_companies.combat.unattended import Unattended
from tests.support.duels import GOBLIN, MAN, ORC, Battle
from tests.support.sweeps import seeds

D6 = icepool.d6
PLAIN = {"Fight": 3, "Shoot": 4, "Strength": 3, "Defence": 4, "Attacks": 1, "Wounds": 1, "Fate": 0}


def model(name, side, circumstances=(), grants=(), missile=0, **stats):
    rules = [Rule(name=knack, grants=[knack]) for knack in grants]
    stats = PLAIN | {stat.title(): value for stat, value in stats.items()}
    return Combatant(
        name=name, side=side, stats=stats, circumstances=circumstances, rules=rules, missile=missile
    )


def fight(*models):
    return find_chances(Encounter(kind="fight", models=models))


@pytest.mark.parametrize(
    ("own", "chance"),
    [
        ({}, (1, 2)),
        ({"fight": 4}, (7, 12)),
        ({"attacks": 2}, (143, 216)),
        ({"attacks": 2, "fight": 2}, (125, 216)),
    ],
)
def test_the_chance_of_winning_a_duel(own, chance):
    assert fight(model("A", 0, **own), model("B", 1)).wins == Fraction(*chance)


def test_the_chances_of_slaying():
    assert fight(model("A", 0), model("B", 1, fight=2)).slain["B"] == Fraction(7, 36)
    shot = Encounter(kind="shot", models=[model("A", 0, missile=2), model("B", 1)])
    assert find_chances(shot).slain["B"] == Fraction(1, 6)


def test_the_card_gives_each_chance_to_one_decimal():
    battle = Battle({"Hal": f"{MAN} with bow", "Tom": "Knight of Minas Tirith"}, {"Gob": GOBLIN, "Lug": ORC})
    card = battle.do("odds", by="cat", name="Hal", target="Gob", roll="fight")
    assert "Won by Hal: 58.3%" in card
    assert "Gob slain: 19.4% · loses 0.19 Wounds on average" in card
    assert "Lug slain: 8.3%" in battle.do("odds", name="Hal", target="Lug", roll="shoot", cover=True)
    assert "Won by Tom: 66.2%" in battle.do("odds", name="Tom charging", target="Lug", roll="fight")


def wounds(strength, defence, bonus=0, poisoned=False):
    """One blow, as a die of 0 or 1."""
    gap = defence - strength
    needs = [max(3, 4 + (gap + 1) // 2)] if gap <= 4 else [6, gap - 1]
    die = (D6.reroll([1], depth=1) if poisoned else D6).map(lambda face: min(face + bonus, 6))
    passes = [die.map(lambda score, need=need: int(score >= need)) for need in needs]
    return passes[0] * passes[1] if len(passes) == 2 else passes[0]


def slain(blows, target):
    """The chance that these blows slay a model which spends its Fate on every Wound."""

    def suffer(count, left, fate):
        if not left or not count:
            return Fraction(not left)
        if not fate:
            return suffer(count - 1, left - 1, 0)
        return (suffer(count - 1, left, fate - 1) + suffer(count, left, fate - 1)) / 2

    total = sum(blows, icepool.Die([0]))
    return sum(
        total.probability(n) * suffer(n, target.stats["Wounds"], target.stats["Fate"])
        for n in total.outcomes()
    )


def draw_stats(rng):
    bounds = {
        "fight": (2, 4),
        "strength": (2, 6),
        "defence": (3, 9),
        "attacks": (1, 2),
        "wounds": (1, 3),
        "fate": (0, 2),
    }
    return {stat: rng.randint(*each) for stat, each in bounds.items()}


@pytest.mark.parametrize("seed", seeds(200, quick=15))
def test_a_fight_agrees_with_icepool(seed):
    rng = Random(seed)
    ours = [
        model(
            f"A{n}",
            0,
            rng.choice([(), ["two-handed"]]),
            rng.choice([(), ["reroll-wound-ones"]]),
            **draw_stats(rng),
        )
        for n in range(rng.randint(1, 3))
    ]
    foe = model("B", 1, rng.choice([(), ["trapped"], ["shielding"]]), **draw_stats(rng))
    heavy = {each.name: "two-handed" in each.circumstances for each in ours}
    dice = [
        D6.map(lambda face, m=m: max(face - heavy[m.name], 1))
        for m in ours
        for _ in range(m.stats["Attacks"])
    ]
    theirs = D6.highest(foe.stats["Attacks"] * (1 + ("shielding" in foe.circumstances)))
    lead = icepool.map(lambda *scores: max(scores), *dice) - theirs
    edge = max(each.stats["Fight"] for each in ours) - foe.stats["Fight"]
    wins = lead.probability(">", 0) + lead.probability(0) * (Fraction(1, 2) if edge == 0 else edge > 0)
    blows = [
        wounds(each.stats["Strength"], foe.stats["Defence"], heavy[each.name], bool(each.rules))
        for each in ours
        for _ in range(each.stats["Attacks"] * (1 + ("trapped" in foe.circumstances)))
    ]
    chances = fight(*ours, foe)
    assert (chances.wins, chances.slain["B"]) == (wins, wins * slain(blows, foe))


@pytest.mark.parametrize("seed", seeds(100, quick=8))
def test_a_shot_agrees_with_icepool(seed):
    rng = Random(seed)
    archers = [
        model(f"A{n}", 0, rng.choice([(), ["moved"]]), missile=rng.randint(2, 4), shoot=rng.randint(3, 6))
        for n in range(rng.randint(1, 3))
    ]
    foe, in_the_way = model("B", 1, **draw_stats(rng)), rng.sample([3, 4, 5], rng.randint(0, 2))
    blows = []
    for each in archers:
        blow = wounds(each.missile, foe.stats["Defence"])
        for need in (min(each.stats["Shoot"] + len(each.circumstances), 6), *in_the_way):
            blow = blow * D6.map(lambda face, need=need: int(face >= need))
        blows.append(blow)
    shot = Encounter(kind="shot", models=[*archers, foe], in_the_way=in_the_way)
    assert find_chances(shot).slain["B"] == slain(blows, foe)


def test_with_no_roll_off_each_free_reroll_is_as_good_as_another_die():
    ours = [model(f"A{n}", 0, grants=["reroll-duel-die"], attacks=2, fight=4) for n in range(3)]
    theirs = [model(f"B{n}", 1, grants=["banner"], attacks=3) for n in range(3)]
    assert fight(*ours, *theirs).wins == (D6.highest(6 + 3) >= D6.highest(9 + 1)).probability(True)


def test_a_parry_rerolls_the_foes_best_die_when_that_could_win():
    parried = (
        D6.pool(4).expand().map(lambda *dice: D6.map(lambda new: min(dice[3], max(dice[2], new))), star=True)
    )
    own = model("A", 0, grants=["foe-rerolls-duel-die"], attacks=3, fight=4)
    assert fight(own, model("B", 1, attacks=4)).wins == (D6.highest(3) >= parried).probability(True)


def draw_duellists(seed):
    rng = Random(seed)
    knacks = ["banner", "reroll-duel-die", "foe-rerolls-duel-die", "reroll-duel-ones"]
    return [
        model(f"M{n}", side, rng.choice([(), ["two-handed"]]), rng.sample(knacks, rng.randint(0, 1)))
        for n, side in enumerate([0, rng.randint(0, 1), 1])
    ]


@pytest.mark.slow
@pytest.mark.parametrize("seed", seeds(40, quick=3))
def test_pools_give_the_odds_of_rolling_every_duel_die_with_its_rerolls(seed):
    check_against_every_roll(draw_duellists(seed))


@pytest.mark.slow
def test_pools_follow_rerolls_that_answer_each_other():
    blade_master = model("A", 0, grants=["reroll-duel-die"], attacks=2)
    check_against_every_roll([blade_master, model("B", 1, grants=["banner", "foe-rerolls-duel-die"])])


def check_against_every_roll(models):
    encounter = Encounter(kind="fight", models=models)

    def play(bout):
        dice = [
            die
            for each in encounter.models
            for die in roll_duel_dice(bout, each, count_duel_dice(bout, each))
        ]
        return Duel(bout, dice).decide()

    assert find_chances(encounter).wins == Unattended(encounter).odds(play)[0]
