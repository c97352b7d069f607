"""A game that is called off with counts on its tracker."""

import pytest

from rules.refusal import Refusal
from tests.support.companies import begin, choose_from
from tests.support.tabletop import button


@pytest.fixture
def called_off(rivals):
    """The cards of a game in which Hal was marked as down and Beren caused a Wound."""
    begin(rivals)
    tracker = rivals.report
    choose_from(rivals, "Rangers", "Hal is down", tracker, by="ann")
    choose_from(rivals, "Rangers", "Beren causes a Wound", tracker, by="ann")
    rivals.do("scenario cancel", by="ann")
    return tracker, rivals.report


def test_a_model_marked_as_down_makes_no_roll_for_a_game_that_was_not_played(rivals, called_off):
    assert "Hal" not in begin(rivals)
    assert "Injuries" not in rivals.do("scenario finish", by="ann", result="draw")
    assert (rivals["Hal"].xp, rivals["Beren"].xp) == (1, 1)


def test_its_counts_return_if_it_was_played_after_all(rivals, called_off):
    _, card = called_off
    rivals.perform(button(card, "It was played").call.given(result="draw", dice="4"), "ann")
    assert (rivals["Hal"].status, rivals["Beren"].xp) == ("resting", 2)


def test_its_tracker_takes_no_more_counts(rivals, called_off):
    tracker, _ = called_off
    with pytest.raises(Refusal, match="called off"):
        choose_from(rivals, "Rangers", "Beren is down", tracker, by="ann")


def test_a_rival_who_has_only_spent_might_is_asked_first(rivals):
    begin(rivals)
    rivals.do("company spend", by="bob", name="Gorbag", point="might")
    assert "only if they agree" in rivals.refused("scenario cancel", by="ann").message
