"""What the ledger does in any game: edits as differences, dormancy, and sheets that are its fold."""

from contextlib import suppress
from random import Random

import pytest

from bot.upgrade.refold import refold
from rules.ledger import Edit
from rules.refusal import Refusal
from tests.support import random_acolyte, random_league
from tests.support.sweeps import seeds
from tests.support.tabletop import Tabletop, button

STEPS = {"acolyte": random_acolyte.step, "battle-companies": random_league.step}


@pytest.mark.slow
@pytest.mark.parametrize("seed", seeds(25))
@pytest.mark.parametrize("game", STEPS)
def test_folding_the_whole_ledger_afresh_always_gives_the_stored_sheets(game, seed):
    table, rng = Tabletop(game, seed), Random(seed)
    for step in range(1, 161):
        STEPS[game](table, rng)
        if table.journal and rng.random() < 0.15:
            with suppress(Refusal):
                table.do("undo", entry=rng.choice(table.journal[-8:]).number)
                if rng.random() < 0.5:
                    STEPS[game](table, rng)
                    table.do("redo", entry=next(e.undoes for e in reversed(table.journal) if e.undoes))
        if step % 20 == 0:
            assert refold(table.campaign) == table.campaign


@pytest.fixture
def first_game(retinue):
    """Vex and Hob have finished a game worth 10 XP, and this is its id."""
    retinue.add("Vex", "acolyte", items="Auspex")
    retinue.add("Hob", "follower", items="Lasgun")
    retinue.do("scenario start")
    retinue.do("scenario finish", vp=0, slain_dv=10)
    return button(retinue.report, "Correct the result").call.options["scenario"]


def test_an_edit_to_a_number_keeps_its_difference_when_an_earlier_game_changes(retinue, first_game):
    retinue.do("roster edit", name="Vex", field="xp", value="13")
    retinue.do("scenario finish", scenario=first_game, slain_dv=16)
    assert retinue["Vex"].xp == 16 + 3


def test_an_edit_to_a_list_keeps_what_an_earlier_game_adds(retinue, first_game):
    retinue.do("roster edit", name="Vex", field="conditions", value="Maimed Leg")
    retinue.do("casualty", name="Vex", scenario=first_game, dice="1 3")
    assert len(retinue["Vex"].conditions) == 2
    assert "Maimed Leg" in retinue["Vex"].conditions


def test_a_gift_to_one_who_proves_dead_lies_dormant_and_wakes_with_it(retinue, first_game):
    retinue.do("item give", name="Vex", item="Auspex", to="Hob")
    retinue.do("roster edit", name="Hob", field="name", value="Old Hob")
    card = retinue.do("casualty", name="Old Hob", scenario=first_game, dice="1 1")
    assert "no longer applies" in card
    assert [item.name for item in retinue["Vex"].items] == ["Auspex"]
    assert (retinue["Old Hob"].status, retinue["Old Hob"].items) == ("dead", ())
    assert "applies again" in retinue.do("undo")
    assert [item.name for item in retinue["Old Hob"].items] == ["Lasgun", "Auspex"]


def test_an_item_that_never_arrived_is_not_handed_on(retinue, first_game):
    retinue.add("Pell", "follower")
    retinue.do("item give", name="Hob", item="Lasgun", to="Vex")
    retinue.do("item give", name="Vex", item="Lasgun", to="Pell")
    retinue.do("casualty", name="Hob", scenario=first_game, dice="1 1")
    assert ([item.name for item in retinue["Vex"].items], retinue["Pell"].items) == (["Auspex"], ())


def test_a_model_that_is_edited_back_to_life_has_its_wargear(retinue, first_game):
    retinue.do("casualty", name="Hob", dice="1 1")
    retinue.do("roster edit", name="Hob", field="status", value="ready")
    assert [item.name for item in retinue["Hob"].items] == ["Lasgun"]


def test_the_journal_holds_an_events_inputs_and_nothing_that_the_fold_works_out(retinue, first_game):
    for entry in retinue.journal:
        for change in entry.changes:
            assert retinue.play().game.kinds_by_tag[change.tag].derived.isdisjoint(change.after or ())
    assert any(change.tag == Edit.tag for change in retinue.journal[0].changes)
