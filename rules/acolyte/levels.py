"""The progression tables."""

from bisect import bisect_right

# The XP at which each level is reached. The Acolytes' 1000 is misprinted as 100.
_THRESHOLDS = {
    "acolyte": (
        *(0, 25, 50, 100, 150, 200, 275, 350, 425, 500, 600),
        *(700, 800, 900, 1000, 1100, 1250, 1400, 1550, 1700, 1900),
    ),
    "follower": (0, 5, 10, 20, 30, 40, 50, 60, 70, 85, 100),
}


def level_at(kind: str, xp: int) -> int:
    return bisect_right(_THRESHOLDS[kind], xp) - 1
