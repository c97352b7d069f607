"""After any play and any erasure, the player is gone, others' words stay, and the export imports."""

import json
from contextlib import suppress
from dataclasses import replace
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.store.pseudonym import Pseudonym
from rules.campaign import Campaign
from rules.journal import Entry
from rules.names import MAX_NAME
from rules.records import Model, Named
from rules.refusal import Refusal
from tests.support import random_acolyte, random_league
from tests.support.exports import exported, imported
from tests.support.sweeps import seeds, share
from tests.support.tabletop import ACTORS, Tabletop

STEPS = {"acolyte": random_acolyte.step, "battle-companies": random_league.step}
NAME = 'Quixlfeather "Q" Zoë'


def erase(tabletop, player):
    """Rewrite the journal and the records as the store does."""
    campaign = tabletop.campaign
    pseudonym = Pseudonym(player, campaign)
    entries = (entry.model_dump_json(exclude_defaults=True) for entry in tabletop.journal)
    tabletop.journal = [Entry.model_validate_json(pseudonym.rewrite_entry(each) or each) for each in entries]
    records = [
        record.model_validate_json(pseudonym.rewrite_record(stored) or stored)
        for record in campaign
        for stored in [record.model_dump_json()]
    ]
    players = {key: name for key, name in campaign.players.items() if key != player}
    players[pseudonym.id] = pseudonym.name
    tabletop.campaign = Campaign.of(records, campaign.next_id, campaign.entries, campaign.tally, players)


def add(tabletop, name, by):
    with suppress(Refusal):  # The name may be taken.
        tabletop.add(name, "follower" if tabletop.campaign.settings.game == "acolyte" else "hero", by=by)


def play(tabletop, rng, steps):
    """Random play, in which the companies are those that the bot has named, and some of it is undone."""
    game = tabletop.campaign.settings.game
    owners = {actor.id: key for key, actor in ACTORS.items()}
    for _ in range(steps):
        named = [each for each in tabletop.campaign.all(Named) if each.tag.endswith("company")]
        companies = {each.name: owners.get(each.player, "gm") for each in named}
        with patch.dict(random_league.COMPANIES, companies, clear=bool(companies)):
            STEPS[game](tabletop, rng)
        if rng.random() < 0.1:
            with suppress(Refusal):
                tabletop.do("undo")
                if rng.random() < 0.5:
                    tabletop.do("redo", entry=tabletop.journal[-1].undoes)


@pytest.mark.slow
@pytest.mark.parametrize("seed", share([0, 1, 12], quick=1))
@pytest.mark.parametrize("by", ["gm", "ann"])
@pytest.mark.parametrize("game", STEPS)
def test_no_trace_of_a_player_is_left_after_random_play(game, by, seed, monkeypatch):
    monkeypatch.setitem(ACTORS, by, replace(ACTORS[by], name=NAME))
    tabletop = Tabletop(game, seed)
    for name, player in [("Vex", "bob"), ("Vex", by), ("Mara", by), ("Hob", "cat")]:
        add(tabletop, name, player)
    play(tabletop, Random(seed), 200)
    assert b"Quixlfeather" in exported(tabletop.campaign, tabletop.journal)

    erase(tabletop, ACTORS[by].id)

    for kept in (*tabletop.journal, *tabletop.campaign):
        assert str(ACTORS[by].id) not in kept.model_dump_json()
        assert "Quixl" not in kept.model_dump_json()


DISPLAY_NAMES = st.sampled_from(["Tom", "tom", "Mary Tom", "T" * 32, "Former player 1", "dead", "1", NAME])
TYPED_NAMES = st.sampled_from(
    [
        "Warrior",
        "W" * MAX_NAME,
        "Tom's Company",
        "Tom's Company Standard Bearer of Lossarnach",
        "Tom says",
        "Warrior (Player 1)",
        "Former player 1's Company",
        str(ACTORS["ann"].id),
    ]
)
PLAYERS = st.sampled_from(list(ACTORS))


@pytest.mark.slow
@settings(max_examples=len(seeds(40, quick=6)))
@given(
    game=st.sampled_from(list(STEPS)),
    display_names=st.tuples(*[DISPLAY_NAMES] * len(ACTORS)),
    models=st.lists(st.tuples(TYPED_NAMES, PLAYERS), min_size=3, max_size=12),
    leavers=st.lists(PLAYERS, min_size=1, max_size=3),
    seed=st.integers(0, 10**6),
)
def test_after_any_play_and_any_erasure_the_export_imports(game, display_names, models, leavers, seed):
    actors = {key: replace(ACTORS[key], name=name) for key, name in zip(ACTORS, display_names, strict=True)}
    tabletop, rng = Tabletop(game, seed), Random(seed)
    with patch.dict(ACTORS, actors):
        for name, by in models:
            add(tabletop, name, by)
        typed = {model.id for model in tabletop.campaign.all(Model) if model.name in dict(models)}
        for leaver in leavers:
            play(tabletop, rng, 20)
            names = {model.id: model.name for model in tabletop.campaign.all(Model) if model.id in typed}

            erase(tabletop, ACTORS[leaver].id)

            assert {key: tabletop.campaign.get(Model, key).name for key in names} == names
            campaign, journal = imported(exported(tabletop.campaign, tabletop.journal))
            assert (campaign, len(journal)) == (tabletop.campaign, len(tabletop.journal))


def test_the_id_is_replaced_at_any_depth_of_any_kind_of_record(retinue):
    player = ACTORS["ann"].id
    record = {"id": 7, "events": [{"by": player, "seen": [[player, player + 1]]}], "votes": {player: "yes"}}
    left = json.loads(Pseudonym(player, retinue.campaign).rewrite_record(json.dumps(record)))
    assert left == {"id": 7, "events": [{"by": 1, "seen": [[1, player + 1]]}], "votes": {"1": "yes"}}
