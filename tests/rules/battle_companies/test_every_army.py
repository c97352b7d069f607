from random import Random

import pytest

from rules.battle_companies.data.armies import load_army_files
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.roster.rating import worth
from rules.games import GAMES
from rules.invariants import violations
from tests.support.season import play_game
from tests.support.sweeps import share
from tests.support.tabletop import ACTORS, Tabletop

ARMIES = list(load_army_files())
# The highest cap on any of the book's paths. A profile may start above it.
CAPS = {"Fight": 6, "Courage": 6, "Attacks": 3, "Wounds": 3, "Might": 3, "Will": 5}


def check_sheet(model):
    printed = model.printed.stats
    for stat, cap in CAPS.items():
        assert (model.find_base_stat(stat) or 0) <= max(cap, getattr(printed, stat.lower()) or 0)
    assert model.find_base_stat("Shoot") >= min(3, printed.shoot)
    assert model.increases.count("Strength") <= 1
    assert model.increases.count("Defence") <= 1
    assert len(set(model.rules)) == len(model.rules)
    assert sum(piece.kind == "mount" for piece in model.list_wargear()) <= 1
    assert model.is_hero or not (model.increases or model.paths)
    assert worth(model) >= (model.base_points or 0)
    assert model.owed == () or model.unsettled


@pytest.mark.slow
@pytest.mark.parametrize(("home", "away"), share(zip(ARMIES[::2], ARMIES[1::2], strict=True), quick=1))
def test_twenty_games_of_buying_recruiting_and_advancing_leave_no_impossible_sheet(home, away):
    seed = ARMIES.index(home)
    league, rng = Tabletop("battle-companies", seed), Random(seed)
    league.do("company add", by="ann", name="Home", army=home)
    league.do("company add", by="bob", name="Away", army=away)
    for _ in range(20):
        play_game(league, rng, ("Home", "ann"), ("Away", "bob"))
        assert violations(GAMES["battle-companies"], league.campaign) == []
    for model in league.campaign.all(Fighter):
        if model.status != "dead":
            check_sheet(model)
    for player in ("ann", "bob"):
        done = {entry.verb for entry in league.journal if entry.actor == ACTORS[player].id}
        assert {"company buy", "company reinforce", "roster advance"} <= done
