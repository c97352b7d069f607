"""What a datacard says that a model's rules and items do."""

from rules.battle_companies.data.armoury import load_armoury
from rules.battle_companies.data.gains import SpellGain
from rules.battle_companies.data.paths import load_paths
from rules.battle_companies.data.special_rules import find_effect
from rules.battle_companies.roster.model import index_profiles
from rules.battle_companies.roster.sheet import build_datacard
from tests.support.armies import models_of, muster_army
from tests.support.companies import edit


def pictured(league, name):
    card = build_datacard(league.campaign, league[name])
    return {line.name: line.effect for section in card.sections for line in section.lines}


def test_every_rule_of_a_profile_and_every_spell_has_an_effect():
    names = [name for profile in index_profiles().values() for name in profile.special_rules]
    names += [spell.name for wanderer in load_armoury().wanderers.values() for spell in wanderer.spells]
    gains = [gain for path in load_paths().values() for row in path.rows for gain in row.options]
    names += [gain.name for gain in gains if isinstance(gain, SpellGain)]
    assert [name for name in names if not find_effect(name)] == []


def test_the_card_and_its_picture_say_what_a_profiles_rule_does(tower):
    assert "Shieldwall: +1 Defence on foot" in tower.do("roster show", name="Archer")
    assert pictured(tower, "Archer")["Shieldwall"].startswith("+1 Defence on foot")


def test_a_rule_keeps_its_bracket_and_a_profiles_own_rule_is_pictured(tower):
    tower.do("company enlist", profile="Wildman of Dunland", name="Wulf")
    tower.do("company enlist", profile="Moria Expeditionary", name="Nali")
    assert pictured(tower, "Wulf")["Hatred (Rohan)"].startswith("+1 To Wound")
    assert "no -1 To Hit" in pictured(tower, "Nali")["Moria Expeditionary"]


def test_the_rules_of_a_model_entered_by_hand_stay_as_typed(league):
    league.add("Beren", "hero")
    edit(league, "Beren", special_rules="Terror")
    assert "Special rules: Terror" in league.do("roster show", name="Beren")


def test_a_hunting_dog_shows_its_masters_courage(tower):
    assert "Courage 3" in tower.do("company buy", item="Hunting Dog", name="Captain")
    edit(tower, "Captain", increases="Courage")
    assert "Courage 4" in tower.do("roster show", name=models_of(tower, "Tower")[-1].name)


def test_a_model_that_gains_no_xp_is_promised_no_advance(league):
    muster_army(league, "Moria")
    league.do("company buy", item="Cave Troll", name="Lump")
    league.do("company buy", item="Shaman", name="Seer", dice="3")
    assert "Next advance" not in league.do("roster show", name="Lump")
    card = league.do("roster show", name="Seer")
    assert "Next advance" not in card
    assert "Flameburst (4+): One foe takes a Strength 6 hit" in card


def test_an_arm_wound_rules_out_a_two_handed_weapon_of_any_name(league):
    muster_army(league, "Iron Hills", names=["Dain", "Nar", "Grim", "Frar", "Loni"])
    edit(league, "Grim", conditions="Arm Wound")
    assert "The Arm Wound rules out: Mattock" in league.do("roster show", name="Grim")
