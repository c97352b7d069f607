import tomllib

import pytest
from pydantic import ValidationError

from rules.battle_companies.data.armies import Army, load_armies, load_army_files
from rules.battle_companies.data.recruits import Loadout, find_row


def edit_army(key, old, new):
    text = load_army_files()[key]
    assert old in text
    return Army.model_validate(tomllib.loads(text.replace(old, new, 1)))


def list_promotions(key, profile, *options):
    army = load_armies()[key]
    return [army.describe(model) for model in army.list_promotions(profile, options)]


def test_the_book_is_there_whole():
    armies = load_armies().values()
    assert len(armies) == 38
    assert sum(len(army.starting) for army in armies) == 129
    assert sum(bool(army.special) for army in armies) == 18
    assert sum(len(army.advancements) for army in armies) == 76
    assert sum(len(army.hero_upgrades) for army in armies) == 40
    assert sum(len(army.wargear) + len(army.equipment) for army in armies) == 11


def test_an_army_is_filed_under_its_key_and_survives_being_stored():
    for key, army in load_armies().items():
        assert army.key == key
        assert Army.model_validate_json(army.model_dump_json()) == army


@pytest.mark.parametrize(
    ("key", "rating", "size"),
    [("minas-tirith", 95, 6), ("mordor", 99, 9), ("rohan", 98, 7), ("moria", 100, 11)],
)
def test_the_starting_ratings_come_out(key, rating, size):
    army = load_armies()[key]
    models = army.list_starting_models()
    might_will_and_fate = 3 * 15
    assert (sum(map(army.count_points, models)) + might_will_and_fate, len(models)) == (rating, size)


def test_every_army_starts_within_its_bow_limit():
    for army in load_armies().values():
        models = army.list_starting_models()
        bows = sum(any(piece.kind == "bow" for piece in army.list_wargear(model)) for model in models)
        assert bows <= army.count_bows_allowed(len(models)), army.name


def test_a_third_of_a_company_may_have_bows_rounding_up():
    army = load_armies()["minas-tirith"]
    assert [army.count_bows_allowed(size) for size in (6, 7, 9, 10, 15)] == [2, 3, 3, 4, 5]


def test_fixed_officers_come_first_among_the_starting_models():
    first = load_armies()["karna"].list_starting_models()[:3]
    assert [model.profile for model in first] == ["watcher-of-karna"] * 3


def test_every_recruit_on_every_chart_can_be_armed_and_priced():
    for army in load_armies().values():
        for row in (*army.reinforcements, *army.special):
            for recruit in row.models:
                choices = army.list_weapon_choices(recruit)
                assert choices
                for model in choices:
                    assert army.count_points(model) or row.team_points or model.profile == "broodling"
                    assert len(model.options) == 1 or not army.all_profiles[model.profile].one_option


def test_a_choice_of_weapon_offers_no_banner_and_no_mount():
    army = load_armies()["minas-tirith"]
    choices = army.list_weapon_choices(find_row(army.reinforcements, 5).models[0])
    assert [one.options for one in choices] == [("shield",), ("spear",), ("bow",), ("spear", "shield"), ()]


def test_a_roll_raised_past_six_is_a_six():
    assert find_row(load_armies()["mordor"].reinforcements, 8).result == "special"


def test_an_option_may_replace_wargear():
    army = load_armies()["durins-folk"]
    carried = army.list_wargear(Loadout(profile="dwarf-warrior", options=("two-handed-axe",)))
    assert [piece.name for piece in carried] == ["Dwarf armour", "Two-handed axe", "Dagger"]


def test_the_advancement_that_names_most_of_the_wargear_wins():
    warrior = "warrior-of-minas-tirith"
    assert list_promotions("minas-tirith", warrior, "shield") == ["Knight of Minas Tirith with Shield"]
    assert list_promotions("minas-tirith", warrior, "spear", "shield") == ["Citadel Guard"]
    assert list_promotions("minas-tirith", warrior, "spear") == []


def test_equivalent_wargear_is_kept_through_a_promotion():
    promotions = list_promotions("the-easterlings", "easterling-warrior", "pike", "shield")
    assert promotions == ["Black Dragon Warrior with Shield and Pike"]
    assert list_promotions("khand", "khandish-warrior", "bow") == ["Khandish Horseman"]


def test_a_promotion_to_a_mount_is_given_only_once():
    knight = "knight-of-dol-amroth"
    assert list_promotions("fiefdoms", knight) == ["Knight of Dol Amroth with Armoured horse"]
    assert list_promotions("fiefdoms", knight, "armoured-horse") == []


def test_a_hero_may_buy_what_any_model_of_its_army_can_have():
    offered = {piece.key for piece in load_armies()["minas-tirith"].list_hero_wargear()}
    assert {"horse", "longbow"} <= offered
    assert "two-handed-weapon" not in offered


def test_only_its_own_army_sells_a_war_goat():
    sellers = [
        key
        for key, army in load_armies().items()
        if "war-goat" in {one.key for one in army.list_hero_wargear()}
    ]
    assert sellers == ["iron-hills"]


def test_a_file_may_write_names_in_place_of_keys():
    army = edit_army("mordor", '"mordor-orc", options = ["orc-bow"]', '"Mordor Orc", options = ["Orc Bow"]')
    assert army == load_armies()["mordor"]


def test_an_armys_own_profile_wins_over_the_books():
    army = load_armies()["moria"]
    dearer = army.but(profiles=(army.all_profiles["moria-goblin"].but(points=5),))
    goblin = Loadout(profile="moria-goblin", options=("spear",))
    assert (army.count_points(goblin), dearer.count_points(goblin)) == (5, 6)


@pytest.mark.parametrize(
    ("old", "new", "place", "message"),
    [
        ('"mordor-orc"', '"mordor-ork"', ("starting", 0, "profile"), "try mordor-orc"),
        ('["shield"]', '["lance"]', ("starting", 0, "options", 0), "no option for Mordor Orc"),
        ('["shield"]', '["shield", "shield"]', ("starting", 0, "options", 1), "listed twice"),
        ("max_models = 15", "max_models = 8", ("starting",), "3 to 8 models, not 9"),
        ("max_models = 15", 'leader = "warg-rider"', ("leader",), "one of the starting models"),
        ('roll = "2"', 'roll = "3"', ("reinforcements",), "cover the rolls 1 to 6"),
        (', result = "nothing"', "", ("reinforcements", 0), "needs models"),
        ('models = [{ profile = "orc-tracker" }]', 'result = "special"', ("special", 0), "lead to itself"),
    ],
)
def test_a_mistake_in_a_file_is_reported_at_its_place(old, new, place, message):
    with pytest.raises(ValidationError) as raised:
        edit_army("mordor", old, new)
    [fault] = raised.value.errors()
    assert fault["loc"] == place
    assert message in fault["msg"]
