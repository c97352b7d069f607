"""Battle Honours, ploys and Strategic Assets, from the book's one list or a group's own."""

import pytest

from tests.support.battles import labels, pick


def owe(table, debt):
    table.do("roster edit", by="ann", name="Vex", field="owed", value=f"+{debt}")


@pytest.mark.parametrize(
    ("roll", "honour", "effect"),
    [
        (1, "Inexorable", "no support"),
        (2, "Bladework", "Balanced"),
        (3, "Dirty Fighter", "+1 Atk"),
        (4, "Vicious", "+1 critical Dmg"),
        (5, "Duellist", "Hit is worse by 1"),
        (6, "Savage", "1 more damage"),
    ],
)
def test_a_combat_honour_is_rolled_and_its_effect_is_on_both_datacards(squad, roll, honour, effect):
    owe(squad, "Random Battle Honour (primary specialism)")
    squad.do("roster advance", by="ann", name="Vex", dice=str(roll))
    assert squad["Vex"].honours == (honour,)
    assert effect in squad.do("roster show", name="Vex")
    (honours,) = squad.report.picture.sections
    assert effect in honours.lines[0].effect


def test_no_operative_has_an_honour_twice(squad):
    squad.do("roster edit", by="ann", name="Vex", field="honours", value="Savage")
    owe(squad, "Random Battle Honour (primary specialism)")
    squad.do("roster advance", by="ann", name="Vex", dice="6 2")
    assert squad["Vex"].honours == ("Savage", "Bladework")


def test_a_random_honour_offers_only_tables_of_honours(squad):
    squad.do("table import", name="Weather", text="1-3 Rain\n4-6 Fog")
    squad.do("table import", name="Marksman", use="battle honours", text="1-3 Calm - Aims.\n4-6 Keen - Sees.")
    owe(squad, "Random Battle Honour (chosen specialism)")
    asked = squad.refused("roster advance", by="ann", name="Vex")
    assert set(labels(asked)) == {"Enter it by hand", "Combat honours", "Marksman"}
    squad.dice.rolls.append(5)
    squad.press("Marksman", asked, by="ann")
    assert "Battle Honours: Keen (Sees)" in squad.do("roster show", name="Vex")


def test_imported_ploys_and_assets_are_picked_from_menus_and_shown_with_their_effects(squad):
    squad.do("table import", name="Our ploys", use="ploys", text="1-3 Duck - Hides.\n4-6 Rush - Runs.")
    squad.do(
        "table import", name="Holdings", use="strategic assets", text="1-3 Ship - Flies.\n4-6 Lab - Heals."
    )
    owe(squad, "Firefight Ploy")
    pick(squad, "Firefight Ploy", "Rush", squad.refused("roster advance", by="ann", name="Vex"))
    assert "Ploys: Rush (Runs)" in squad.do("roster show", name="Vex")
    squad.do("scenario investigate", by="bob", dice="5")
    naming = next(offer.call for offer in squad.report.controls if offer.label == "Name the asset")
    asked = squad.refused(naming.verb, by="bob", **naming.options)
    assert "Lab (Heals)" in pick(squad, "Strategic Asset", "Lab", asked, by="bob")
