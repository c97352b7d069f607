"""Reports that are late, wrong at first, undone or out of order give the sheets of reports in order."""

import pytest

from tests.support.acolyte_players import (
    DicePassedOn,
    ForgetfulPlayers,
    PunctualPlayers,
    whole_sheets,
    whole_story,
)
from tests.support.sweeps import seeds


def play_both_ways(seed, fates):
    """Both tables need the same dice, but the bot may give a game those that were undone in another.

    If it does, the tables start again with both games fated to have those dice.
    """
    punctual = PunctualPlayers(seed, fates).play()
    try:
        return punctual, ForgetfulPlayers(seed, punctual).play()
    except DicePassedOn as passed:
        taker, giver = passed.args
        return play_both_ways(seed, fates | {taker: giver})


@pytest.mark.parametrize("seed", seeds(200, quick=10))
def test_reports_in_any_order_give_the_sheets_of_reports_in_order(seed):
    punctual, forgetful = play_both_ways(seed, {})
    if punctual.advances - forgetful.advances:
        # Nobody can settle an advance for one who is slain before the debt is known, so neither side does.
        unsettled = {name for name, _ in punctual.advances - forgetful.advances}
        assert {forgetful.table[name].status for name in unsettled} == {"dead"}
        punctual = PunctualPlayers(seed, punctual.fates, like=forgetful).play()
    assert whole_sheets(forgetful.table) == whole_sheets(punctual.table)
    assert whole_story(forgetful.table) == whole_story(punctual.table)
