import csv
import io

import pytest

from rules.fields import ITEMS
from rules.lookup import models_named
from rules.records import Model
from rules.refusal import Refusal
from tests.support.tabletop import ACTORS


@pytest.mark.parametrize(
    ("stored", "typed"),
    [("Ka'ra", "Ka’ra"), ("Zoë", "ZOE"), ("Søren", "soren"), ("Ишка", "ишка"), ("Old Hob", " old  hob ")],
)
def test_names_match_without_case_accents_or_the_kind_of_apostrophe(retinue, stored, typed):
    retinue.add(stored, "acolyte")
    assert retinue.do("casualty", name=typed, dice="3").startswith(f"{stored}: Full Recovery")
    assert "already on the roster" in retinue.refused("roster add", name=typed, kind="follower").message


def test_an_exact_match_wins_and_a_guess_changes_nothing(retinue):
    retinue.add("Vex", "acolyte")
    retinue.add("Vexillary", "acolyte")
    assert retinue.do("casualty", name="vex", dice="3").startswith("Vex:")
    refusal = retinue.refused("casualty", name="Vexilary", dice="1 5")
    assert retinue["Vexillary"].conditions == ()
    retinue.press("Vexillary", refusal)
    assert retinue["Vexillary"].conditions == ("Lingering Ailment",)


def test_a_list_of_names_is_matched_against_the_roster_so_a_name_may_hold_a_comma(retinue):
    for name in ("Hob", "Hob, the Quiet", "Vex"):
        retinue.add(name, "follower")
    found = models_named(retinue.play(), Model, "vex, hob, the quiet,, Hob")
    assert [model.name for model in found] == ["Vex", "Hob, the Quiet", "Hob"]
    with pytest.raises(Refusal, match="Did you mean Vex"):
        models_named(retinue.play(), Model, "Hob, Vexx")


@pytest.mark.parametrize(("name", "reason"), [("x" * 51, "at most 50"), (" \u200b\u200e\u2800 ", "empty")])
def test_a_name_has_1_to_50_characters(retinue, name, reason):
    assert reason in retinue.refused("roster add", name=name, kind="acolyte").message
    retinue.add("x" * 50, "acolyte")


@pytest.mark.slow
def test_a_campaign_holds_1000_models(retinue):
    for number in range(1000):
        retinue.add(f"Model {number}", "follower")
    assert "1,000 models" in retinue.refused("roster add", name="One more", kind="follower").message


@pytest.mark.parametrize(
    ("field", "value", "attribute", "expected"),
    [
        ("move", '7"', "move", 7),
        ("Move", "7”", "move", 7),
        ("hit", "3+", "hit", 3),
        ("wounds", "none", "wounds", None),
        ("status", "Slain", "status", "dead"),
        ("conditions", "slow reaction, maimed_leg", "conditions", ("Slow Reaction", "Maimed Leg")),
        ("conditions", "+Maimed Leg", "conditions", ("Lingering Ailment", "Maimed Leg")),
        ("conditions", "-lingering ailment", "conditions", ()),
        ("conditions", "none", "conditions", ()),
        ("xp", "150", "level", 4),
        ("player", f"<@{ACTORS['ann'].id}>", "player", ACTORS["ann"].id),
        ("player", "anyone", "player", None),
    ],
)
def test_an_edit_reads_values_as_people_type_them(retinue, field, value, attribute, expected):
    retinue.add("Vex", "acolyte", wounds=8, conditions="Lingering Ailment")
    retinue.do("roster edit", name="Vex", field=field, value=value)
    assert getattr(retinue["Vex"], attribute) == expected


@pytest.mark.parametrize(
    ("field", "value", "hint"),
    [
        ("hit", "7", "from 2 to 6"),
        ("xp", "lots", "whole number"),
        ("xp", "1,000", "could be 1 or 1000"),
        ("fate", "1", "no ACOLYTE field"),
        ("status", "asleep", "ready, resting, lost or dead"),
        ("conditions", "Arm Wound", "Maimed Leg"),
        ("conditions", "Maimed Leg; Maimed Leg", "only once"),
        ("kind", "hero", "acolyte or follower"),
        ("xp", "0", "nothing changed"),
    ],
)
def test_a_bad_edit_says_what_would_do(retinue, field, value, hint):
    retinue.add("Vex", "acolyte")
    assert hint in retinue.refused("roster edit", name="Vex", field=field, value=value).message


@pytest.mark.parametrize("typed", ["1250", "1,250", "1.250", "1\N{NO-BREAK SPACE}250"])
def test_thousands_are_read_as_spreadsheets_write_them(retinue, typed):
    retinue.add("Vex", "acolyte")
    retinue.do("roster edit", name="Vex", field="xp", value=typed)
    assert retinue["Vex"].xp == 1250


def test_an_edit_to_an_injured_stat_shows_the_value_typed_and_the_one_played_with(retinue):
    retinue.add("Vex", "acolyte", hit=4, conditions="Slow Reaction")
    card = retinue.do("roster edit", name="Vex", field="hit", value="3")
    assert card.endswith("Hit 5+ → 4+\nUninjured, its Hit is now 3.")


def test_only_its_player_or_a_master_rolls_for_edits_or_removes_a_model(retinue):
    retinue.add("Vex", "acolyte", by="ann")
    deeds = [
        ("casualty", {"dice": "3"}),
        ("loot", {}),
        ("roster edit", {"field": "xp", "value": "5"}),
        ("roster remove", {}),
    ]
    for verb, options in deeds:
        assert "another player's" in retinue.refused(verb, by="bob", name="Vex", **options).message
    for verb, options in deeds:
        retinue.do(verb, by="ann", name="Vex", **options)
    assert retinue["Vex"] is None


def test_open_rolls_let_anyone_roll_but_not_edit(retinue):
    retinue.add("Vex", "acolyte", by="ann")
    retinue.do("campaign settings", open_rolls=True)
    assert "Full Recovery" in retinue.do("casualty", by="bob", name="Vex", dice="3")
    retinue.refused("roster edit", by="bob", name="Vex", field="xp", value="5")


def test_only_a_master_adds_a_model_for_someone_else(retinue):
    ann = ACTORS["ann"].id
    assert "Master" in retinue.refused("roster add", by="bob", name="Vex", kind="acolyte", player=ann).message
    retinue.add("Vex", "acolyte", player=ann)
    assert retinue["Vex"].player == ann


def test_the_export_keeps_formulas_as_text_and_includes_the_fallen(league):
    league.add("=1+1", "hero", company="@Bree", items="Sword; Bow", conditions="Arm Wound; Old Battle Wound")
    league.add("Hal", "warrior")
    league.do("injury", name="Hal", dice="2")
    league.do("roster export")
    hero, warrior = csv.DictReader(io.StringIO(league.report.download.text.removeprefix("\ufeff")))
    assert list(hero.items())[:8] == [
        ("name", "'=1+1"),
        ("kind", "hero"),
        ("company", "'@Bree"),
        ("status", "ready"),
        ("xp", "0"),
        ("fate", "1"),
        ("conditions", "Arm Wound; Old Battle Wound"),
        ("items", "Sword; Bow"),
    ]
    assert (warrior["name"], warrior["status"]) == ("Hal", "dead")


def test_the_journal_holds_just_what_changed(retinue):
    retinue.add("Vex", "acolyte", move=6)
    retinue.do("roster edit", name="Vex", field="conditions", value="+Lingering Ailment")
    (change,) = (change for change in retinue.journal[-1].changes if change.tag != "edit")
    assert (change.before, change.after) == ({"conditions": []}, {"conditions": ["Lingering Ailment"]})


@pytest.mark.parametrize("items", [["Sword, broken"], ["+1 sword", "Bow"], ["Sword, broken", "Bow"]])
def test_an_exported_list_reads_back_the_same(league, items):
    league.add("Beren", "hero")
    for item in items:
        league.do("item add", name="Beren", item=item)
    league.add("Copy", "hero", items=ITEMS.read(league.campaign, league["Beren"]))
    assert [item.name for item in league["Copy"].items] == items
