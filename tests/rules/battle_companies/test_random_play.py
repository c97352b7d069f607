from contextlib import suppress
from random import Random

import pytest

from rules.dice import RandomDice
from rules.fold import Book
from rules.games import GAMES
from rules.invariants import violations
from rules.records import Record
from rules.refusal import Refusal
from tests.support.random_league import step
from tests.support.sweeps import seeds
from tests.support.tabletop import Tabletop
from tests.support.uploads import roster_options

GAME = GAMES["battle-companies"]


def export(league):
    league.do("roster export")
    return league.report.download.text


def fold_afresh(campaign):
    book = Book(campaign, GAME.kinds_by_tag, lambda event, model: RandomDice(0), entry=0)
    return book.run(GAME.rules, campaign, since=0).after


def list_state(campaign):
    """A question's moment only says where a fold may start, and so may differ."""
    exclude = {"questions": {"__all__": {"moment"}}}
    return {record.id: record.model_dump(exclude=exclude) for record in campaign.all(Record)}


@pytest.mark.slow
@pytest.mark.parametrize("seed", seeds(8))
def test_no_play_leads_to_an_impossible_state_or_a_roster_that_imports_differently(seed):
    league, rng = Tabletop("battle-companies", seed), Random(seed)
    for _ in range(250):
        step(league, rng)
        assert violations(GAME, league.campaign) == [], league.journal[-1].report.title
        if rng.random() < 0.1:
            with suppress(Refusal):
                league.do("undo", entry=rng.choice(league.journal[-8:]).number)
    assert {"scenario generate", "injury", "scenario finish"} <= {entry.verb for entry in league.journal}
    assert list_state(fold_afresh(league.campaign)) == list_state(league.campaign)

    exported = export(league)
    assert "nothing changed" in league.refused("roster import", **roster_options(exported)).message
    elsewhere = Tabletop("battle-companies")
    elsewhere.do("roster import", **roster_options(exported))
    assert export(elsewhere) == exported
