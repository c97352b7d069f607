"""A fight: both sides roll, and then take turns to strike or to block."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from rules.acolyte.combat.attack_dice import (
    Participant,
    Successes,
    damage_at_once,
    roll_attack,
    roll_hot,
    roll_rot,
    say_damage_at_once,
)
from rules.acolyte.combat.setup import Harm, Result, Setup
from rules.attacks import Referee
from rules.report import fact, note

Ends = dict[tuple[int, int], tuple[tuple[int, str], ...]]  # each course's `moves`, by its `taken`


class Duellist(NamedTuple):
    """One side's own figures, which stay the same through the fight."""

    left: int
    damage: int
    critical_damage: int
    brutal: bool
    shock: bool
    fury: bool
    decadence: bool
    chooses: bool  # its player may block, and strike in any order. Otherwise it strikes, criticals first

    @staticmethod
    def of(who: Participant, *, chooses: bool) -> "Duellist":
        weapon = who.armed
        brutal, shock = weapon.has("Brutal"), weapon.has("Shock")
        figures = who.left, weapon.damage, weapon.critical_damage
        return Duellist(*figures, brutal, shock, who.fury, who.decadence, chooses)


class Hand(NamedTuple):
    """One side, part of the way through."""

    critical: int
    normal: int
    taken: int
    has_acted: bool = False
    has_struck: bool = False
    has_shocked: bool = False


@dataclass(frozen=True)
class Course:
    """One way in which a fight can go."""

    taken: tuple[int, int]  # by the attacker, and by the target
    moves: tuple[tuple[int, str], ...] = ()  # each with 0 for the attacker or 1 for the target


def _list_moves(own: Duellist, foe: Duellist, hand: Hand, theirs: Hand) -> Iterator[tuple[str, Hand, Hand]]:
    """Each way to spend one success, with both hands as it leaves them."""
    for critical in (True, False):
        if not (hand.critical if critical else hand.normal):
            continue
        spent = hand._replace(
            critical=hand.critical - critical, normal=hand.normal - (not critical), has_acted=True
        )
        less_normal = theirs._replace(normal=theirs.normal - 1) if theirs.normal else None
        less_critical = theirs._replace(critical=theirs.critical - 1) if theirs.critical else None
        furious, shocks = own.fury and not hand.has_struck, critical and own.shock and not hand.has_shocked
        damage = (own.critical_damage if critical else own.damage) + furious
        shocked = (less_normal or less_critical) if shocks else None
        yield (
            f"strikes for {damage}{' (Fury)' * furious}{' (Shock discards a hit)' * bool(shocked)}",
            spent._replace(has_struck=True, has_shocked=hand.has_shocked or shocks),
            (shocked or theirs)._replace(taken=theirs.taken + damage),
        )
        if not own.chooses:
            return
        if critical and less_critical:
            yield "blocks a critical hit", spent, less_critical
        if less_normal and (critical or not foe.brutal):
            yield f"blocks a normal hit{' with a critical' * critical}", spent, less_normal


def list_courses(sides: tuple[Duellist, Duellist], hands: tuple[Hand, Hand]) -> list[Course]:
    """A course for each pair of damage totals that the fight can end with."""
    return [Course(taken, moves) for taken, moves in _follow(sides, 0, *hands, known={}).items()]


def _follow(
    sides: tuple[Duellist, Duellist], turn: int, hand: Hand, theirs: Hand, known: dict[object, Ends]
) -> Ends:
    """How the fight can end from here. Many orders of moves lead to hands that are already `known`."""
    own, foe = sides[turn], sides[1 - turn]
    if hand.taken >= own.left or theirs.taken >= foe.left or not any(hand[:2] + theirs[:2]):
        return {(theirs.taken, hand.taken) if turn else (hand.taken, theirs.taken): ()}
    if not any(hand[:2]):
        return _follow(sides, 1 - turn, theirs, hand, known)
    if ends := known.setdefault((turn, hand, theirs), {}):
        return ends
    for move, after, theirs_after in _list_moves(own, foe, hand, theirs):
        goes_again = own.decadence and not hand.has_acted
        following = (turn, after, theirs_after) if goes_again else (1 - turn, theirs_after, after)
        for taken, moves in _follow(sides, *following, known).items():
            ends.setdefault(taken, ((turn, move), *moves))
    return ends


def open_hands(setup: Setup, hits: tuple[Successes, Successes]) -> tuple[Hand, Hand]:
    """Both hands after the damage that is done at once. The attacker's comes first, and may end the fight."""
    dealt = damage_at_once(setup.attacker, hits[0])
    taken = damage_at_once(setup.target, hits[1]) if dealt < setup.target.left else 0
    return Hand(*hits[0], taken), Hand(*hits[1], dealt)


def list_best(courses: list[Course], sides: tuple[Duellist, Duellist], own: int) -> list[Course]:
    """The courses that no other beats on both damage dealt and damage taken, the fiercest first."""

    def score(course: Course) -> tuple[int, int]:
        return -min(course.taken[1 - own], sides[1 - own].left), min(course.taken[own], sides[own].left)

    best: list[Course] = []
    for course in sorted(courses, key=score):
        if not best or score(course)[1] < score(best[-1])[1]:
            best.append(course)
    return best


def resolve_fight(setup: Setup, referee: Referee) -> Result:
    both = setup.attacker, setup.target
    rolls = [roll_attack(who, referee) for who in both]
    hits = rolls[0][0], rolls[1][0]
    hands = open_hands(setup, hits)
    for who, its_hits, foes_hand in zip(both, hits, reversed(hands), strict=True):
        if foes_hand.taken:
            say_damage_at_once(who, its_hits, referee)
    sides = Duellist.of(both[0], chooses=both[0].retinue), Duellist.of(both[1], chooses=both[1].retinue)
    own = int(both[1].retinue)
    best = list_best(list_courses(sides, hands), sides, own)
    labels = [_label(course, both[own], both[1 - own], own) for course in best]
    course = best[referee.ask(both[own].model, f"How does {both[own].name} fight it?", labels)]
    if course.moves:
        referee.say(fact("Blows", "; ".join(f"{both[turn].name} {move}" for turn, move in course.moves)))
    elif not any(course.taken):
        referee.say(note("Neither lands a blow."))

    burns = [roll_hot(who, referee) for who in both]
    is_flawless = not course.taken[own] and course.taken[1 - own] >= both[1 - own].left
    attacker, target = (
        Harm(
            course.taken[side],
            burns[side],
            stunned=both[1 - side].armed.has("Stun") and hits[1 - side].critical > 0,
            rises=roll_rot(both[side], course.taken[side] + burns[side], referee),
            may_reroll=rolls[side][1] and not is_flawless,
        )
        for side in (0, 1)
    )
    return attacker, target


def _label(course: Course, who: Participant, foe: Participant, own: int) -> str:
    dealt, taken = course.taken[1 - own], course.taken[own]
    deed = "Slay it" if dealt >= foe.left else f"Deal {dealt or 'none'}"
    return f"{deed}, and {'go down' if taken >= who.left else f'take {taken}' if taken else 'take none'}"
