import pytest

from rules.battle_companies.campaign.season.state import Forfeit, Round
from rules.games import GAMES
from rules.invariants import violations
from tests.support.round_robin import latest_season

DAMAGE = {
    "one company twice": lambda season, first: season.but(upcoming=[[season.companies[:1] * 2]]),
    "a stranger": lambda season, first: season.but(upcoming=[[(season.companies[0], 9999)]]),
    "is missing a round": lambda season, first: first.but(number=2),
    "too many rounds": lambda season, first: season.but(most_rounds=1),
    "a fixture that doesn't exist": lambda season, first: Forfeit(id=9999, round=first.id, company=1234),
    "a later one has begun": lambda season, first: season.but(id=9999, name="Another"),
}


@pytest.mark.parametrize("fault", DAMAGE)
def test_an_impossible_season_is_named(four, fault):
    damaged = four.campaign.with_record(DAMAGE[fault](latest_season(four), four.campaign.all(Round)[0]))
    assert fault in " ".join(violations(GAMES["battle-companies"], damaged))
