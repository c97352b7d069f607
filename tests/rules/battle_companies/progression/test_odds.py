from tests.support.companies import edit
from tests.support.progression import add_model, labels


def test_a_heros_odds_leave_out_what_would_be_rolled_again(league):
    add_model(league, "Cirion", "minas-tirith", "warrior-of-minas-tirith")
    edit(league, "Cirion", path="warrior")
    league.do("odds", name="Cirion")
    assert "+1 Fight: 1/6" in league.press("Next advance")
    edit(league, "Cirion", fight=6)
    card = league.do("odds", name="Cirion", roll="advance")
    # Without the six ways to roll 7 there are 30, and a 10 has three. Will is at its cap of 1.
    assert "+1 Might: 1/10" in card
    assert "Rolled again: Fight." in card


def test_a_hero_with_no_path_can_compare_them_without_joining(league):
    before = add_model(league, "Cirion", "minas-tirith", "warrior-of-minas-tirith")
    refusal = league.refused("odds", name="Cirion", roll="advance")
    assert "Path of the Beast" not in labels(refusal)
    assert "Immobilise/Transfix (4+): 1/6" in league.press("Sorcerer", refusal)
    assert league["Cirion"] == before


def test_a_warriors_odds_name_its_promotion(league):
    add_model(league, "Hal", "minas-tirith", "warrior-of-minas-tirith", "bow", kind="warrior")
    add_model(league, "Tom", "minas-tirith", "citadel-guard", kind="warrior")
    assert "Ranger of Gondor: 1/3" in league.do("odds", name="Hal", roll="advance")
    assert "No change: 5/6" in league.do("odds", name="Tom", roll="advance")
