"""Short campaigns that release 2 wrote, each of which uses a rule that has changed since."""

import re

import pytest

from bot.upgrade.refold import refold
from rules.battle_companies.roster.company import Company
from rules.games import GAMES
from rules.invariants import violations
from rules.records import Choice, Record, Scenario
from tests.support.releases import read_export, upgraded

FRESH_SCAR, TWO_RECOVERIES = "swift-recovery-of-a-fresh-scar", "two-recoveries-for-two-scars"
OPEN_PLACES = ["added-before-a-late-fall", "promoted-before-a-late-fall"]
GIFT, HERBS = "gift-before-a-late-death", "herbs-before-their-heros-fall"
_COMPARED = {"kind", "status", "xp", "level", "conditions", "items", "replaced", "influence"}


def open_sample(sample):
    table = upgraded(f"release-2/{sample}.json.gz")
    assert violations(GAMES[table.campaign.settings.game], table.campaign) == []
    return table


@pytest.mark.parametrize("sample", [FRESH_SCAR, TWO_RECOVERIES, *OPEN_PLACES, GIFT, HERBS])
def test_the_sheets_are_as_they_were_stored_and_a_refold_needs_no_edit(sample):
    campaign = open_sample(sample).campaign
    stored = [record["data"] for record in read_export(f"release-2/{sample}.json.gz")["records"]]
    sheets = [old for old in stored if "xp" in old or "influence" in old]
    assert sheets
    for old in sheets:
        new = campaign.get(Record, old["id"]).model_dump(mode="json", include=_COMPARED)
        assert new == {key: old[key] for key in new}
    assert refold(campaign).next_id == campaign.next_id


def test_a_swift_recovery_stays_with_its_patient_and_can_still_be_answered():
    table = open_sample(FRESH_SCAR)
    table.press("Vex: Critical Impairment", table.journal[-1].report, by="ann")
    assert table["Vex"].conditions == ("Lingering Ailment",)
    assert table["Hob"].conditions == ("Critical Impairment",)
    assert not table.campaign.all(Choice)


@pytest.mark.parametrize("scar", ["Lingering Ailment", "Critical Impairment"])
def test_a_second_recovery_heals_the_scar_that_the_first_left(scar):
    table = open_sample(TWO_RECOVERIES)
    assert table["Vex"].conditions == ("Critical Impairment",)
    table.press(f"Vex: {scar}", table.journal[-2].report, by="ann")
    assert table["Vex"].conditions == ()


def test_an_old_choice_of_scar_can_be_settled_after_that_scar_has_gone():
    table = open_sample(TWO_RECOVERIES)
    card = table.journal[-2].report
    table.do("roster edit", name="Vex", field="conditions", value="none")
    table.press("Vex: Critical Impairment", card, by="ann")
    assert not table.campaign.all(Choice)


def test_the_chronicle_tells_an_old_choice_of_scar_once():
    table = upgraded("version-1-acolyte.json.gz")
    table.do("log", download=True)
    told = " ".join(step.text for step in table.report.download.steps)
    assert len(re.findall(r"Hob recover\w+ from Lingering Ailment", told)) == 1


def test_an_old_button_does_not_move_a_find_to_a_game_from_before_its_finder_joined():
    table = open_sample("level-gains-not-yet-added")
    table.do("scenario start")
    table.do("scenario finish", vp=0, slain_dv=0)
    played = table.campaign.all(Scenario)[-1]
    table.add("Neo", "acolyte")
    table.do("loot", name="Neo", dice="4")
    refusal = table.refused("loot count", name=table["Neo"].id, item="Lasgun", scenario=played.id)
    assert "wasn't in the retinue" in refusal.message


@pytest.mark.parametrize("sample", OPEN_PLACES)
def test_a_place_that_was_left_open_can_be_filled_once(sample):
    table = open_sample(sample)
    vex = table["Vex"].id
    assert table["Vex"].is_vacancy
    table.do("roster replace", replacing=vex, name="Heir")
    assert not table["Vex"].is_vacancy
    assert [each.name for each in table.campaign if vex in getattr(each, "succeeds", ())] == ["Heir"]


def test_a_gift_is_handed_over_once_when_its_givers_death_is_moved_after_it():
    table = open_sample(GIFT)
    table.press("It was in a new game", table.journal[-1].report)
    assert [item.name for item in table["Dam"].items].count("Bow") == 1


def test_an_undo_is_not_blocked_by_an_edit_to_a_model_that_its_entry_left_alone():
    table = open_sample("rank-edited-after-a-succession")
    assert "Undone: Mab now leads" in table.press("Undo", table.journal[-2].report)
    assert (table["Mab"].rank, table["Dam"].rank) == ("sergeant", "")


def test_the_button_of_an_old_xp_edit_adds_its_gains():
    table = open_sample("level-gains-not-yet-added")
    assert (table["Vex"].hit, table["Vex"].owed) == (4, ())
    table.press("Add the gains", table.journal[-1].report)
    assert (table["Vex"].hit, table["Vex"].owed) == (3, ("Firefight Ploy",))  # as release 2's press gave


def test_an_old_debriefs_button_lets_a_mercenary_go_and_returns_its_pay():
    table = open_sample("mercenary-not-yet-let-go")
    before = table.campaign.find(Company, "Rangers").influence
    table.press("Let Hired go", table.journal[-1].report, by="ann")
    assert (table["Hired"], table.campaign.find(Company, "Rangers").influence) == (None, before + 2)
