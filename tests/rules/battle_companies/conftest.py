import pytest

from tests.support.companies import muster


@pytest.fixture
def rivals(league):
    """Ann's Rangers, rated 90, and Bob's Red Eye, rated 75."""
    return muster(league, "Rangers", "Red Eye")
