"""Undo, over campaigns played at random."""

from contextlib import suppress
from random import Random

import pytest

from rules.games import GAMES
from rules.invariants import violations
from rules.records import Attack, Secret
from rules.refusal import Refusal
from tests.support import random_acolyte, random_league
from tests.support.sweeps import seeds
from tests.support.tabletop import Tabletop

STEPS = {"acolyte": random_acolyte.step, "battle-companies": random_league.step}
OTHER_ACTIONS = [
    ("campaign settings", {"open_rolls": True}),
    ("campaign settings", {"open_rolls": False, "name": "Renamed"}),
    ("scenario generate", {"secret": True}),
    ("table roll", {"table": "loot", "secret": True}),
    ("reveal", {}),
    ("roll", {"expression": "2d6"}),
]


class Remembering(Tabletop):
    """Keeps the state from before each entry."""

    def __init__(self, game, seed):
        super().__init__(game, seed)
        self.game, self.rng, self.before = game, Random(seed), {}

    def perform(self, named, by="gm"):
        self.before[self.campaign.entries + 1] = state(self)
        return super().perform(named, by)

    def step(self):
        if self.rng.random() < 0.9:
            STEPS[self.game](self, self.rng)
        else:
            verb, options = self.rng.choice(OTHER_ACTIONS)
            with suppress(Refusal):
                self.do(verb, **options)


def state(tabletop):
    """Every record, and each kind's in roster order. An attack is undone whole, and so is never reopened."""
    shelves = tabletop.campaign.shelves
    held = {kind: list(shelf.values()) for kind, shelf in shelves.items() if kind is not Attack}
    # A secret is compared as it is stored, which is without its card's picture.
    return held | {Secret: [secret.model_dump() for secret in held.get(Secret, ())]}


@pytest.mark.slow
@pytest.mark.parametrize("seed", seeds(6, quick=1))
@pytest.mark.parametrize("game", STEPS)
def test_any_sequence_undone_in_reverse_restores_each_earlier_state(game, seed):
    tabletop = Remembering(game, seed)
    for _ in range(180):
        tabletop.step()
    undone = {entry.undoes for entry in tabletop.journal}
    standing = [entry for entry in tabletop.journal if entry.undoable and entry.number not in undone]
    assert len(standing) > 50
    for entry in reversed(standing):
        tabletop.do("undo", entry=entry.number)
        assert state(tabletop) == tabletop.before[entry.number], entry.verb
    assert " to undo." in tabletop.refused("undo").message


@pytest.mark.slow
@pytest.mark.parametrize("seed", seeds(6, quick=1))
@pytest.mark.parametrize("game", STEPS)
def test_undoing_out_of_order_is_refused_or_leaves_a_campaign_that_plays_on(game, seed):
    tabletop = Remembering(game, seed)
    for _ in range(200):
        tabletop.step()
        if tabletop.journal and tabletop.rng.random() < 0.5:
            with suppress(Refusal):
                tabletop.do("undo", entry=tabletop.rng.choice(tabletop.journal[-8:]).number)
        assert violations(GAMES[game], tabletop.campaign) == []
    assert any(entry.undoes and entry.undoes < entry.number - 1 for entry in tabletop.journal)
