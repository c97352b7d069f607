from contextlib import suppress
from random import Random

import pytest

from rules.battle_companies.fighter import Fighter
from rules.faults import faults
from rules.games import GAMES
from rules.refusal import Refusal
from rules.roster import correct
from tests.support.random_league import step
from tests.support.tabletop import Tabletop

GAME = GAMES["battle-companies"]


@pytest.mark.parametrize("seed", range(8))
def test_no_play_leads_to_an_impossible_state(seed):
    league, rng = Tabletop("battle-companies", seed), Random(seed)
    for _ in range(250):
        step(league, rng)
        assert faults(GAME, league.campaign) == [], league.journal[-1].report.title
        if rng.random() < 0.1:
            with suppress(Refusal):
                league.do("undo", entry=rng.choice(league.journal[-8:]).number)
    assert {"scenario generate", "injury", "scenario finish"} <= {entry.verb for entry in league.journal}

    # As an import of the roster's own export would.
    play = league.play()
    for fighter in league.campaign.all(Fighter):
        correct(play, fighter, {field.key: field.read(league.campaign, fighter) for field in GAME.fields})
    assert play.changes() == ()
