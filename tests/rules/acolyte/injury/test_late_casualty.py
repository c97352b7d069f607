"""A player's own test after another's report, and a promotion for a fall that was reported late."""

from datetime import timedelta

import pytest


def finish_with_vex_down(squad, *dice):
    squad.dice.rolls += dice
    squad.do("scenario finish", by="bob", slain_dv=10, down="Vex")


@pytest.mark.parametrize("bots_dice", [(1, 2), (1, 1, 1)])
def test_your_own_test_can_replace_one_that_the_bot_rolled_on_anothers_word(squad, bots_dice):
    finish_with_vex_down(squad, *bots_dice)
    refusal = squad.refused("casualty", by="ann", name="Vex", dice="4")
    assert "/undo" not in refusal.message
    squad.press("Use this test instead", refusal, by="ann")
    vex = squad["Vex"]
    assert (vex.status, vex.conditions, vex.xp, len(vex.outings)) == ("ready", (), 10, 1)


def test_a_test_after_anothers_report_can_be_a_new_games(squad):
    finish_with_vex_down(squad, 1, 2)
    squad.press("This is a new game", squad.refused("casualty", by="ann", name="Vex", dice="4"), by="ann")
    assert [outing.result for outing in squad["Vex"].outings] == ["Critical Impairment", "Full Recovery"]


@pytest.mark.parametrize("next_is_planned", [False, True])
def test_your_own_test_replaces_the_bots_however_late_it_comes(squad, next_is_planned):
    finish_with_vex_down(squad, 1, 2)
    squad.now += timedelta(days=3)
    if next_is_planned:
        squad.do("scenario generate", by="bob", mission="Plunder")
    # The bot's scar makes the 2 a 1. Without that scar it is a Full Recovery.
    squad.do("casualty", by="ann", name="Vex", dice="2 5")
    squad.press("It replaces the bot's test in Escort", by="ann")
    assert (squad["Vex"].conditions, squad["Vex"].xp) == ((), 10)


@pytest.mark.parametrize(
    "order",
    [
        "roll move promote finish",
        "roll move finish promote",
        "roll finish move promote",
        "roll finish promote move",
        "finish roll move promote",
        "finish roll promote move",
    ],
)
def test_a_follower_promoted_for_a_late_fall_earns_an_acolytes_xp_in_the_game_since(squad, order):
    squad.do("scenario finish", by="ann", slain_dv=10)
    squad.do("scenario start", by="ann")
    fall = None
    for step in order.split():
        if step == "roll":
            squad.do("casualty", by="ann", name="Vex", dice="1 1 1")
            fall = squad.report
        elif step == "move":
            squad.press("Count it for Escort", fall, by="ann")
        elif step == "promote":
            squad.do("roster promote", by="ann", name="Hob")
        else:
            squad.do("scenario finish", by="bob", slain_dv=27)
    hob = squad["Hob"]
    # The 4 XP that it would have had as a Follower are short of a level, so its Wounds stay at 7.
    assert (hob.kind, hob.xp, hob.level, hob.owed, hob.wounds) == ("acolyte", 27, 1, ("Firefight Ploy",), 7)


def test_a_promotion_that_its_player_put_off_earns_nothing_from_the_games_between(squad):
    squad.do("scenario finish", by="ann", slain_dv=10, down="Vex 1 1 1")
    squad.do("scenario start", by="ann")
    squad.do("scenario finish", by="ann", slain_dv=27)
    squad.do("scenario start", by="ann")
    assert "when Scenario 3 ends" in squad.do("roster promote", by="ann", name="Hob")
    squad.do("scenario finish", by="ann", slain_dv=27)
    assert (squad["Hob"].kind, squad["Hob"].xp) == ("acolyte", 0)
