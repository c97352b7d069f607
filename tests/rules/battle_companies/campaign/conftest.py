import pytest

from tests.support.companies import ROSTERS, muster


@pytest.fixture
def duel(rivals):
    """A season of three rounds, each of them Ann's Rangers against Bob's Red Eye."""
    rivals.do("season start", by="ann", rounds=3)
    return rivals


@pytest.fixture
def four(league):
    """A round robin of four companies, in its first round."""
    muster(league, *ROSTERS).do("season start", by="ann")
    return league
