from random import Random

import pytest

from bot.cards.card import Setting, card
from rules.acolyte.roster.model import Operative
from rules.acolyte.scenario.current import running
from rules.acolyte.scenario.state import Scenario
from rules.commands.roster import written
from rules.invariants import violations
from rules.perform import draw_live_card
from rules.play import Origin
from tests.support.random_acolyte import step
from tests.support.sweeps import seeds
from tests.support.tabletop import ACTORS, Tabletop


@pytest.mark.slow
@pytest.mark.parametrize("seed", seeds(20, quick=4))
def test_no_sequence_of_commands_and_presses_crashes_or_leaves_an_impossible_state(seed):
    table, rng = Tabletop("acolyte", seed), Random(seed)
    for _ in range(200):
        step(table, rng)
        assert violations(table.play().game, table.campaign) == []
        if scenario := running(table.campaign):
            assert draw_live_card(table.campaign, scenario.id, ACTORS["bob"], table.now).live == scenario.id
    for record in table.campaign:
        assert type(record).model_validate_json(record.model_dump_json()) == record
    assert all(card(entry.report, Setting(1)).embed.title for entry in table.journal[::10])
    assert table.campaign.all(Scenario)

    play = table.play()
    for operative in table.campaign.all(Operative):
        exported = {field.key: field.read(table.campaign, operative) for field in play.game.fields}
        assert written(play, operative, exported, Origin.IMPORT) == operative


@pytest.mark.parametrize(
    ("broken", "fault"),
    [
        (lambda table, plan: plan.but(deployed=[999]), "isn't on the roster"),
        (lambda table, plan: plan.but(status="finished"), "its result"),
        (lambda table, plan: plan.but(id=plan.id + 1), "came after it"),
        (lambda table, plan: table["Hob"].but(level=11), "progression table"),
        (lambda table, plan: table["Hob"].but(conditions=["Maimed Leg"] * 2), "twice"),
        (lambda table, plan: table["Hob"].but(owed=["A pony"]), "isn't in the book"),
    ],
)
def test_an_impossible_state_is_named(squad, broken, fault):
    campaign = squad.campaign.with_record(broken(squad, squad.campaign.all(Scenario)[0]))
    assert fault in violations(squad.play().game, campaign)[0]
