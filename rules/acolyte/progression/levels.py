"""The progression tables, and what a level does to the sheet."""

from bisect import bisect_right
from sys import maxsize

from rules.acolyte.roster.model import Operative, Settled
from rules.item import Item

APL, HIT, MOVE, WOUNDS = "+1 APL", "Hit improves", "+1 Move", "+1 Wounds"
WARGEAR, FOLLOWERS = "+1 Wargear Capacity", "+1 Follower Capacity"
GROUP_ACTIVATION = "Group Activation"

# These are owed until the player settles them. They are stored by name, so their wording is forever.
FIREFIGHT_PLOY, STRATEGIC_PLOY, EITHER_PLOY = PLOYS = (
    "Firefight Ploy",
    "Strategic Ploy",
    "Ploy of either kind",
)
RANDOM_PRIMARY, RANDOM_RANDOM, RANDOM_CHOSEN, CHOSEN_PRIMARY = HONOURS = (
    "Random Battle Honour (primary specialism)",
    "Random Battle Honour (random specialism)",
    "Random Battle Honour (chosen specialism)",
    "Chosen Battle Honour (primary specialism)",
)
MOVE_OR_WOUNDS, RARE_EQUIPMENT = "Move or Wounds", "Rare Equipment"
FIRST_INCREASE = "First increase"  # A mustered Follower's. One entered by hand has it in its profile.
OWED = (*PLOYS, *HONOURS, MOVE_OR_WOUNDS, RARE_EQUIPMENT, FIRST_INCREASE)
STAT_CHOICES = {
    MOVE_OR_WOUNDS: {"Move": MOVE, "Wounds": WOUNDS},
    FIRST_INCREASE: {"Move": MOVE, "Hit": HIT, "Wounds": WOUNDS},
}

# Each level's XP and gains, from level 0.
LEVELS: dict[str, tuple[tuple[int, tuple[str, ...]], ...]] = {
    "acolyte": (
        (0, ()),
        (25, (FIREFIGHT_PLOY,)),
        (50, (HIT,)),
        (100, (FOLLOWERS,)),
        (150, (RANDOM_PRIMARY, WARGEAR)),
        (200, (STRATEGIC_PLOY,)),
        (275, (WOUNDS,)),
        (350, (FOLLOWERS,)),
        (425, (RANDOM_RANDOM, WARGEAR)),
        (500, (FIREFIGHT_PLOY,)),
        (600, (MOVE, WOUNDS)),
        (700, (FOLLOWERS,)),
        (800, (RANDOM_CHOSEN, WARGEAR)),
        (900, (STRATEGIC_PLOY,)),
        (1000, (WOUNDS,)),  # misprinted as 100
        (1100, (FOLLOWERS,)),
        (1250, (CHOSEN_PRIMARY, WARGEAR)),
        (1400, (EITHER_PLOY,)),
        (1550, (HIT,)),
        (1700, (FOLLOWERS,)),
        (1900, (APL, WARGEAR)),
    ),
    "follower": (
        (0, ()),
        (5, (WOUNDS,)),
        (10, (WARGEAR,)),
        (20, (HIT,)),
        (30, (RANDOM_PRIMARY,)),
        (40, (GROUP_ACTIVATION,)),
        (50, (WOUNDS,)),
        (60, (WARGEAR,)),
        (70, (HIT,)),
        (85, (CHOSEN_PRIMARY,)),
        (100, (MOVE_OR_WOUNDS, WARGEAR)),
    ),
}
RANKS = {0: "Acolyte", 4: "Agent", 8: "Prime", 12: "Investigator", 16: "Explicator", 20: "Interrogator"}
FIRST_FOLLOWER_CAPACITY = 3

# The stat that a gain moves, by how much, and the range that the sheet allows it.
STAT_GAINS = {
    APL: ("apl", 1, 1, 9),
    HIT: ("hit", -1, 2, 6),
    MOVE: ("move", 1, 1, 24),
    WOUNDS: ("wounds", 1, 1, 99),
    WARGEAR: ("wargear_capacity", 1, 0, 99),
    FOLLOWERS: ("follower_capacity", 1, 0, 99),
}


def level_at(kind: str, xp: int) -> int:
    return bisect_right(LEVELS[kind], xp, key=lambda level: level[0]) - 1


def gains_at(kind: str, level: int) -> tuple[str, ...]:
    return LEVELS[kind][level][1]


def gains_between(kind: str, since: int, level: int) -> tuple[str, ...]:
    return tuple(gain for reached in range(since + 1, level + 1) for gain in gains_at(kind, reached))


def list_stat_gains(operative: Operative) -> list[str]:
    """List what an operative's levels have added to its profile. Ploys and honours have their own lists."""
    return [gain for gain in gains_between(operative.kind, 0, operative.level) if gain in STAT_GAINS]


def rank(operative: Operative) -> str:
    if operative.kind == "follower":
        return "Follower"
    return RANKS[max(level for level in RANKS if level <= operative.level)]


def follower_capacity(acolyte: Operative) -> int:
    if acolyte.follower_capacity is not None:
        return acolyte.follower_capacity
    gained = sum(FOLLOWERS in gains for _, gains in LEVELS["acolyte"][: acolyte.level + 1])
    return FIRST_FOLLOWER_CAPACITY + gained


def with_gain(operative: Operative, gain: str) -> Operative:
    if gain in STAT_GAINS:
        return _shift_stat(operative, gain, 1)
    for place, settled in enumerate(early := operative.settled_early):
        if settled.owed == gain and settled.gained not in (*operative.ploys, *operative.honours):
            return with_settled(operative.but(settled_early=early[:place] + early[place + 1 :]), settled)
    if gain in OWED:
        return operative.but(owed=(*operative.owed, gain))
    return operative if gain in operative.skills else operative.but(skills=(*operative.skills, gain))


def with_settled(operative: Operative, settled: Settled) -> Operative:
    """Put on the sheet what a player took for something that was owed."""
    if not settled.gained:
        return operative
    if settled.owed in STAT_CHOICES:
        return with_gain(operative, settled.gained)
    if settled.owed == RARE_EQUIPMENT:
        return operative.but(items=(*operative.items, Item(name=settled.gained)))
    if settled.owed in PLOYS:
        return operative.but(ploys=(*operative.ploys, settled.gained))
    return operative.but(honours=(*operative.honours, settled.gained))


def without_gain(operative: Operative, gain: str) -> Operative:
    if gain in STAT_GAINS:
        return _shift_stat(operative, gain, -1)
    owed = list(operative.owed)
    if gain in owed:
        owed.remove(gain)
    return operative.but(owed=owed, skills=[skill for skill in operative.skills if skill != gain])


def with_gains_since(since: int, operative: Operative) -> Operative:
    """Add or take back the gains between a level and its own. One that was settled won't be owed twice."""
    for gain in gains_between(operative.kind, since, operative.level):
        operative = with_gain(operative, gain)
    for gain in gains_between(operative.kind, operative.level, since):
        if gain in OWED and gain not in operative.owed:
            operative = operative.but(settled_early=(*operative.settled_early, Settled(owed=gain)))
        operative = without_gain(operative, gain)
    return operative


def _shift_stat(operative: Operative, gain: str, sign: int) -> Operative:
    """Add a gain to its stat, or take it off. A stat that was never entered stays unknown."""
    stat, step, low, high = STAT_GAINS[gain]
    value = getattr(operative, stat)
    return operative if value is None else operative.but(**{stat: max(low, min(value + sign * step, high))})


def within_bounds(operative: Operative) -> Operative:
    """Bring back any number that an edit's difference has taken past what a sheet can hold."""
    ranges = {stat: (low, high) for stat, _, low, high in STAT_GAINS.values()}
    ranges |= {"level": (0, len(LEVELS[operative.kind]) - 1), "xp": (0, maxsize), "sat_out": (0, maxsize)}
    held = {stat: value for stat in ranges if (value := getattr(operative, stat)) is not None}
    return operative.but(**{stat: max(ranges[stat][0], min(held[stat], ranges[stat][1])) for stat in held})
