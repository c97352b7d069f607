import pytest

from rules.battle_companies.progression.results import earn_roll, withdraw_roll
from tests.support.companies import edit, finish
from tests.support.progression import add_model, owed, roll_for


def sheet(fighter):
    return {
        key: sorted(value) if isinstance(value, tuple) else value for key, value in fighter.sheet().items()
    }


@pytest.mark.parametrize(
    ("kind", "total", "press"),
    [
        *(("hero", *case) for case in [(7, None), (8, None), (8, "Wounds"), (6, "Poisoned"), (5, None)]),
        *(("warrior", total, None) for total in (1, 4, 6)),
    ],
)
def test_a_result_comes_off_with_its_xp_and_the_same_one_returns(league, kind, total, press):
    add_model(league, "Hama", "rohan", "warrior-of-rohan", "shield", kind=kind)
    if kind == "hero":
        edit(league, "Hama", path="scout")
    before = league["Hama"]
    roll_for(league, "Hama", total)
    if press:
        league.press(press, by="ann")
    after, play = league["Hama"], league.play()
    withdrawn = withdraw_roll(play, after)
    assert (sheet(withdrawn), withdrawn.owed, play.steps) == (sheet(before), (), [])
    restored = earn_roll(play, withdrawn)
    assert (sheet(restored), restored.owed, restored.withdrawn) == (sheet(after), after.owed, ())


def test_a_result_that_was_edited_since_stays_and_earns_no_second_roll(league):
    add_model(league, "Hama", "rohan", "warrior-of-rohan", "shield")
    roll_for(league, "Hama", 7, path="warrior")
    edit(league, "Hama", increases="none")
    play = league.play()
    withdrawn = withdraw_roll(play, league["Hama"])
    assert "/roster edit" in play.steps[0].text
    assert owed(earn_roll(play, withdrawn)) == []


def test_a_wound_taken_off_after_the_finish_takes_the_promotion_with_it(league):
    add_model(league, "Hama", "rohan", "warrior-of-rohan", "bow", kind="warrior", xp=3)
    finish(league, company="The Few", wounds="Hama 1", dice="4")
    assert league["Hama"].profile == "Rider of Rohan"
    league.do("company wounds", by="ann", name="Hama", count=-1)
    assert (league["Hama"].profile, league["Hama"].list_options()) == ("Warrior of Rohan", ["bow"])
    assert "D6" not in league.do("company wounds", by="ann", name="Hama", count=1)
    assert league["Hama"].profile == "Rider of Rohan"
