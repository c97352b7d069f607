import pytest

from rules.battle_companies.data.armies import load_armies
from rules.battle_companies.data.armoury import load_armoury
from rules.battle_companies.data.profiles import load_profiles


def list_every_profile():
    armoury = load_armoury()
    return [*load_profiles().values(), *armoury.wanderers.values(), *armoury.creatures.values()]


def test_the_profiles_are_those_that_the_armies_use():
    used = {profile.key for army in load_armies().values() for profile in army.list_profiles()}
    assert used == set(load_profiles())


def test_every_profile_carries_wargear_that_the_armoury_knows():
    known = set(load_armoury().wargear)
    for profile in list_every_profile():
        assert set(profile.wargear) <= known, profile.name
        for option in profile.options:
            assert {option.wargear, *option.adds} <= known, profile.name
            assert set(option.replaces) <= set(profile.wargear), profile.name


def test_only_a_born_hero_has_might_will_or_fate():
    for profile in list_every_profile():
        stats = profile.stats
        assert profile.hero == bool(stats.might + stats.will + stats.fate), profile.name


def test_a_figure_is_absent_only_where_no_source_gives_it():
    profiles = list_every_profile()
    unpriced = {profile.key for profile in profiles if profile.points is None}
    assert unpriced == {"broodling", "vault-warden-iron-shield", "vault-warden-foe-spear"}
    assert [one.key for one in profiles if any(option.points is None for option in one.options)] == [
        "local-scout"
    ]
    assert [one.key for one in profiles if one.stats.courage is None] == ["hunting-dog"]


@pytest.mark.parametrize(
    ("key", "stat", "value"),
    [
        ("moria-goblin", "fight", 2),
        ("black-guard-of-barad-dur", "wounds", 1),
        ("blackroot-vale-archer", "courage", 2),
        ("ranger-of-arnor", "courage", 3),
        ("iron-hills-goat-rider", "defence", 6),
        ("knight-of-minas-tirith", "move", 6),
    ],
)
def test_where_the_sources_differ_the_majority_stands(key, stat, value):
    assert getattr(load_profiles()[key].stats, stat) == value
