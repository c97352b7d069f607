import re
from pathlib import Path

import pytest

from rules.battle_companies.content import armies_of, paths_of
from rules.content import OwnContent
from rules.games import GAMES
from rules.invariants import violations
from rules.perform import suggest
from rules.report import Report
from tests.support.armies import muster_army, rating_of
from tests.support.companies import own_table
from tests.support.tabletop import ACTORS, Tabletop, text_of


@pytest.fixture
def league():
    return Tabletop("battle-companies")


def export(league, name):
    league.do("table export", table=name)
    return league.report.download.text


def offered(league, topic):
    return suggest(league.campaign, topic, {}, ACTORS["gm"], league.now)


def faults_in(league, text):
    refusal = league.refused("table import", content=text)
    return text_of(Report(title=refusal.message, steps=refusal.lines))


@pytest.mark.slow
def test_every_army_and_path_can_be_shown_exported_and_imported_as_it_is(league):
    titles = [title for title in offered(league, "table or content") if title.endswith(("(army)", "(path)"))]
    assert len(titles) == 38 + 8
    armies, paths = armies_of(league.campaign), paths_of(league.campaign)
    for title in titles:
        assert league.do("table show", table=title).startswith(title.rpartition(" (")[0])
        assert "takes the place of" in league.do("table import", content=export(league, title))
    assert paths_of(league.campaign) == paths
    for key, own in armies_of(league.campaign).items():
        assert own == armies[key].but(profiles=armies[key].list_profiles())


def test_one_figure_of_a_profile_is_corrected_in_its_armys_export(league):
    muster_army(league, "Moria")
    text = export(league, "Moria").replace(
        'key = "moria-goblin"\npoints = 4', 'key = "moria-goblin"\npoints = 5'
    )
    league.do("table import", content=text)
    assert rating_of(league) == 100 + 11
    league.do("table remove", table="Moria (army)")
    assert rating_of(league) == 100


def test_a_corrected_army_wins_until_it_is_removed_or_undone(league):
    text = export(league, "rohan").replace("max_models = 15", "max_models = 18  # our house rule")
    league.do("table import", content=text)
    assert armies_of(league.campaign)["rohan"].max_models == 18
    assert (export(league, "Rohan"), offered(league, "homebrew table")) == (text, ["Rohan (army)"])
    assert "built-in Rohan is back" in league.do("table remove", table="Rohan (army)")
    assert armies_of(league.campaign)["rohan"].max_models == 15
    league.do("undo")
    assert armies_of(league.campaign)["rohan"].max_models == 18
    league.do("undo")
    assert not league.campaign.all(OwnContent)


def test_a_name_makes_a_new_army_beside_the_books(league):
    league.do("table import", content=export(league, "Rohan"), name='The "Eastfold"')
    armies = armies_of(league.campaign)
    assert (armies["the-eastfold"].name, armies["rohan"].name) == ('The "Eastfold"', "Rohan")


def test_a_path_with_the_books_name_and_no_key_still_wins(league):
    text = export(league, "Path of the Warrior").replace('key = "warrior"\n', "").replace("Parry", "Riposte")
    league.do("table import", text=f"```toml\r\n{text}```")
    paths = paths_of(league.campaign)
    assert (len(paths), paths["warrior"].find_row(2).name) == (8, "Riposte")


@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_line_endings_make_no_difference(league, ending):
    text = export(league, "Rohan")
    league.do("table import", content=text.replace("\n", ending))
    assert export(league, "Rohan") == text


def test_accents_stored_as_separate_characters_make_no_difference(league):
    text = export(league, "Rohan").replace("Son of Eorl", "Son of Éorl")
    league.do("table import", content=text.replace("É", "E\u0301"))
    assert export(league, "Rohan") == text


@pytest.mark.parametrize("span", ["3–4", "3 - 4"])
def test_a_span_of_rolls_may_be_typed_as_it_is_printed(league, span):
    league.do("table import", content=export(league, "Angmar").replace('"3-4"', f'"{span}"'))
    assert armies_of(league.campaign)["angmar"].special[1].roll == "3-4"


def test_the_name_of_one_army_with_the_key_of_another_is_refused(league):
    text = export(league, "Rohan").replace('name = "Rohan"', 'name = "Mordor"')
    assert "key of another, Rohan" in faults_in(league, text)


@pytest.mark.parametrize(
    ("name", "right", "wrong", "said"),
    [
        (
            "Rohan",
            '"son-of-eorl" }',
            '"son-of-earl" }',
            "special, roll “5”, models, entry 1, profile: There is no profile called “son-of-earl”; try son-",
        ),
        ("Rohan", "bow_percent = 33", "bow_percent = 133", "bow_percent: “133” won't do"),
        ("Rohan", "max_models", "most_models", "most_models: “most_models” isn't a field"),
        (
            "Rohan",
            'count = 2, profile = "warrior-of-rohan", options = ["bow"]',
            "count = 22",
            "starting, entry 3: “profile” is missing",
        ),
        (
            "Rohan",
            '{ profile = "rider-of-rohan" }\n\n',
            '{ profile = "ryder" }\n\n',
            "advancements, entry 3, becomes, profile: There is no profile called",
        ),
        (
            "Rohan",
            'name = "Son of Eorl"',
            'name = "Son of Eorl"\nhero = 7',
            "profiles, “Son of Eorl”, hero: “7” won't do",
        ),
        (
            "Path of the Warrior",
            'stat = "Wounds"',
            'stat = "Wuonds"',
            "rows, roll “6”, either, entry 2, stat: “Wuonds” won't do",
        ),
        (
            "Rohan",
            'roll = "4", models = [{ profile = "warr',
            'roll = "7", models = [{ profile = "warr',
            "reinforcements, roll “7”, roll: A roll is a number from 1 to 6",
        ),
        ("Rohan", 'key = "rohan"', 'key = "Ro han"', "key: “Ro han” isn't a key"),
        ("Path of the Warrior", "roll = 8", "roll =  7", "rows, roll “7”, roll: A roll of 7 has a row"),
        ("Path of the Scout", 'kind = "gear"', 'kind = "loot"', "rows, roll “5”, gives: "),
    ],
)
def test_a_fault_is_named_with_its_entry_and_field(league, name, right, wrong, said):
    _, fault = faults_in(league, export(league, name).replace(right, wrong)).split("\n")
    assert fault.startswith(said)


def test_broken_toml_names_its_line_and_a_huge_file_its_limit(league):
    text = export(league, "Rohan")
    assert "Line 3: side = good\n" in faults_in(league, text.replace('side = "good"', "side = good"))
    assert "curly quotes" in faults_in(league, text.replace('"good"', "“good”"))
    assert "comma" in faults_in(league, text.replace('"nothing" },', '"nothing" }'))
    assert "40,000" in faults_in(league, text + "# padding\n" * 5000)
    assert "2,000" in faults_in(league, text + "a." * 2000 + "a = 1")


def test_only_a_master_imports_removes_or_undoes_and_the_books_stay(league):
    text = export(league, "Rohan")
    assert "Campaign Master" in league.refused("table import", by="ann", content=text).message
    assert "built in" in league.refused("table remove", table="Rohan").message
    league.do("table import", content=text)
    assert "Campaign Master" in league.refused("table remove", by="ann", table="Rohan").message
    assert "Nothing changed" in league.refused("table import", content=text).message


def test_a_plain_table_keeps_its_name_and_the_army_is_reached_by_its_kind(league):
    own_table(league, "homebrew-rohan", title="Rohan", kind="reinforcements", rows=[{"name": "A rider"}])
    assert "A rider" in league.do("table show", table="Rohan")
    assert "Starting models" in league.do("table show", table="Rohan (army)")


def test_an_army_starts_a_league_but_has_no_place_in_another_game(league):
    text, fresh, acolyte = export(league, "Rohan"), Tabletop("acolyte"), Tabletop("acolyte")
    fresh.do("table import", content=text)
    assert fresh.campaign.settings.game == "battle-companies"
    acolyte.add("Vex", "acolyte")
    assert "another game's armies" in acolyte.refused("table import", content=text).message


def test_a_campaign_whose_army_is_damaged_is_impossible(league):
    league.do("table import", content=export(league, "Rohan"))
    (own,) = league.campaign.all(OwnContent)
    damaged = league.campaign.with_record(own.but(text="name = 1"))
    assert violations(GAMES["battle-companies"], damaged) == ["the group's own Rohan can't be read"]


def test_the_manuals_examples_can_be_imported(league):
    page = (Path(__file__).parents[3] / "docs" / "armies-and-paths.md").read_text(encoding="utf-8")
    for text in re.findall(r"^```toml\n(.*?)^```", page, re.DOTALL | re.MULTILINE):
        league.do("table import", text=text)
    assert [own.name for own in league.campaign.all(OwnContent)] == [
        "Wardens of the Ford",
        "Path of the Ferryman",
    ]
