import pytest

from tests.support.armies import muster_army


@pytest.fixture
def tower(league):
    """Ann's Minas Tirith company, with 60 Influence. Its models are named for what they are."""
    names = ["Captain", "First", "Second", "Spearman", "Archer", "Bowman"]
    return muster_army(league, "Minas Tirith", name="Tower", names=names)
