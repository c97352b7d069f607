"""Who plays whom in which round. It knows companies only as numbers."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rules.battle_companies.campaign.season.state import Draw, Pair


def count_rounds(companies: int) -> int:
    """How many rounds it takes for everyone to meet once. An odd number needs one more, for the byes."""
    return companies if companies % 2 else companies - 1


def draw_round_robin(companies: Sequence[int]) -> Draw:
    """The circle method: the first seat stays where it is, and the others move on by one each round."""
    seats: list[int | None] = [None, *companies] if len(companies) % 2 else list(companies)
    rounds = []
    for _ in range(len(seats) - 1):
        facing = zip(seats[: len(seats) // 2], reversed(seats), strict=False)
        rounds.append(tuple((home, away) for home, away in facing if home is not None and away is not None))
        seats.insert(1, seats.pop())
    return tuple(rounds)


def draw_rounds(companies: Sequence[int], meetings: int, drawn: Iterable[Pair] = ()) -> Draw:
    """The rounds in which every pair comes to have met `meetings` times, counting those `drawn` already.

    Each pass is a round robin without the pairs that have met often enough. A newcomer plays in nearly every
    round of it, so no draw could be shorter by more than a round. Rounds with the most first meetings come
    first, in case the season is too short for them all.
    """
    met = Counter(frozenset(pair) for pair in drawn)
    rounds: list[tuple[Pair, ...]] = []
    for _ in range(meetings):
        owed = [
            tuple(pair for pair in pairs if met[frozenset(pair)] < meetings)
            for pairs in draw_round_robin(companies)
        ]
        owed.sort(key=lambda pairs: -sum(meetings - met[frozenset(pair)] for pair in pairs))
        rounds += filter(None, owed)
        met.update(frozenset(pair) for pairs in owed for pair in pairs)
    return tuple(rounds)


def drop_company(draw: Draw, company: int) -> Draw:
    """The same draw, in which that company's opponents have byes. Nobody else's fixture moves."""
    rounds = (tuple(pair for pair in pairs if company not in pair) for pairs in draw)
    return tuple(filter(None, rounds))
