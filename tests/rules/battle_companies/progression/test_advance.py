import pytest

from rules.battle_companies.roster.rating import worth
from rules.refusal import FormNeeded
from tests.support.companies import edit, finish, own_table
from tests.support.progression import owed


def form_of(league, verb, **options):
    with pytest.raises(FormNeeded) as needed:
        league.do(verb, **options)
    return needed.value.form


@pytest.mark.parametrize(
    ("roll", "kind", "fate", "due"),
    [
        *((n, "warrior", 0, []) for n in "123"),
        *((n, "warrior", 0, ["Promotion"]) for n in "45"),
        ("6", "hero", 1, []),
    ],
)
def test_a_warriors_progression(rivals, roll, kind, fate, due):
    edit(rivals, "Hal", xp=4, special_rules="Woodland Creature")
    finish(rivals, dice=roll)
    hal = rivals["Hal"]
    assert (hal.kind, hal.fate, hal.xp, owed(hal), worth(hal)) == (kind, fate, 5, due, 8 + 5 * fate)


def test_each_multiple_of_five_earns_a_roll_and_xp_stops_at_105(rivals):
    edit(rivals, "Beren", xp=4)
    edit(rivals, "Mablung", xp=103)
    edit(rivals, "Damrod", xp=105)
    finish(rivals, "win", wounds="Beren 4, Mablung 9, Damrod 9", dice="7 3+6 12")
    assert [(rivals[name].xp, owed(rivals[name])) for name in ("Beren", "Mablung", "Damrod")] == [
        (10, ["Advance: 7", "Advance: 9"]),
        (105, ["Advance: 12"]),
        (105, []),
    ]


def test_a_promotion_asks_for_the_new_profile(rivals):
    edit(rivals, "Hal", owed="Promotion")
    form = form_of(rivals, "roster advance", name="Hal")
    rivals.perform(
        form.call.given(profile="Citadel Guard", points="11", stats="F4/3+, defence 5", items="Spear")
    )
    hal = rivals["Hal"]
    assert (hal.profile, hal.points, hal.fight, hal.shoot, hal.defence) == ("Citadel Guard", 11, 4, 3, 5)
    assert (hal.move, hal.items[0].name, hal.owed) == (6, "Spear", ())


def test_a_warrior_with_no_advancement_goes_without(rivals):
    edit(rivals, "Hal", owed="Promotion")
    rivals.do("roster advance", name="Hal", value="none")
    assert (rivals["Hal"].points, rivals["Hal"].owed) == (8, ())


@pytest.mark.parametrize(
    ("value", "stat", "after", "dearer"),
    [
        ("Fight", "fight", 4, 5),
        ("+1 strength", "strength", 4, 5),
        ("Defense +1", "defence", 4, 5),
        ("courage", "courage", 4, 5),
        ("Attack", "attacks", 4, 10),
        ("Wounds", "wounds", 4, 10),
        ("Might", "might", 4, 5),
        ("Will", "will", 4, 5),
        ("Fate", "fate", 4, 5),
        ("Shoot", "shoot", 2, 0),
        ("Move", "move", 4, 0),
    ],
)
def test_what_each_increase_adds_to_a_heros_worth(rivals, value, stat, after, dearer):
    edit(rivals, "Beren", owed="Advance: 7", **{stat: 3})
    before = worth(rivals["Beren"])
    rivals.do("roster advance", by="ann", name="Beren", value=value)
    beren = rivals["Beren"]
    assert (getattr(beren, stat), worth(beren) - before, beren.owed) == (after, dearer, ())


def test_an_advance_can_be_a_named_rule_and_only_its_player_records_it(rivals):
    edit(rivals, "Beren", owed="Advance: 7; Advance: 9")
    assert (
        "another player's" in rivals.refused("roster advance", by="bob", name="Beren", value="Terror").message
    )
    rivals.do("roster advance", by="ann", name="Beren", owed="Advance: 9", value="Will of Iron")
    beren = rivals["Beren"]
    assert (beren.special_rules, worth(beren), owed(beren)) == (("Will of Iron",), 30, ["Advance: 7"])


def test_a_misspelt_stat_does_not_become_a_special_rule(rivals):
    edit(rivals, "Beren", owed="Advance")
    rivals.press("+1 Strength", rivals.refused("roster advance", name="Beren", value="Strenght"))
    assert "Strength +1" in rivals.do("roster show", name="Beren")


def test_nothing_is_recorded_that_is_not_owed(rivals):
    assert "owed nothing" in rivals.refused("roster advance", name="Beren", value="Fight").message


def test_bonus_xp_given_by_an_edit_offers_its_roll(rivals):
    edit(rivals, "Hal", xp=5)
    assert rivals["Hal"].owed == ()
    rivals.press("earns 1 progression roll")
    rivals.dice.rolls.append(6)
    rivals.press("Roll Hal's progression")
    assert rivals["Hal"].kind == "hero"


def test_a_hero_rolls_on_an_imported_path_for_as_long_as_it_is_there(rivals):
    rows = [{"roll": "2-7", "name": "Fight"}, {"roll": "8-12", "name": "Lance Master"}]
    table = own_table(rivals, "knight", title="Path of the Knight", kind="path", die="2D6", rows=rows)
    edit(rivals, "Beren", path="knight", owed="Progression roll; Progression roll")
    assert "Path of the Knight (homebrew)" in rivals.do("roster advance", name="Beren", dice="9")
    rivals.campaign = rivals.campaign.without(table)
    rivals.do("roster advance", name="Beren", dice="9")
    assert owed(rivals["Beren"]) == ["Advance: Lance Master", "Advance: 9"]
