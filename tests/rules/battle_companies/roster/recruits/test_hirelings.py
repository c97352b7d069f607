"""Wanderers, Creatures and teams: enlisting them, importing them, and the points that no source gives."""

import pytest

from rules.battle_companies.roster.rating import worth
from rules.formats.roster_sheet import read_roster
from rules.games import GAMES
from rules.refusal import FormNeeded
from tests.support.armies import labels, models_of, muster_army, rating_of, suggestions
from tests.support.tabletop import Tabletop, button


def import_into(league, text):
    return league.do("roster import", **read_roster(text, GAMES.values()))


def test_an_enlisted_creature_goes_to_the_officer_that_its_player_picks(tower):
    refusal = tower.refused("company enlist", by="ann", profile="Falcon", name="Swift")
    assert labels(refusal) == ["Captain: Leader", "First: Sergeant", "Second: Sergeant"]
    tower.perform(refusal.controls[0].call.given(master=tower["First"].id), "ann")
    assert tower["Swift"].master == tower["First"].id
    assert rating_of(tower, "Tower") == 95 + 5


def test_a_wild_warg_is_enlisted_as_a_warrior_or_as_a_creature(league):
    league.do("company add", name="Band")
    assert "needs a Hero" in league.refused("company enlist", profile="Wild Warg (Creature)").message
    league.do("company enlist", profile="Mordor Orc", kind="hero", name="Snaga")
    league.do("company enlist", profile="Wild Warg", name="Stray")
    league.do("company enlist", profile="Wild Warg (Creature)", name="Pet")
    assert (league["Stray"].master, league["Pet"].master) == (None, league["Snaga"].id)


def test_an_enlisted_sage_knows_the_spell_that_its_player_names(tower):
    tower.do("company enlist", by="ann", profile="Sage", name="Wise", kind="hero")
    tower.press("Call Winds", by="ann")
    assert (tower["Wise"].rules, tower["Wise"].rank, worth(tower["Wise"])) == (("Call Winds (3+)",), "", 50)


def test_an_enlisted_sages_spell_can_be_rolled(tower):
    tower.do("company enlist", by="ann", profile="Sage", name="Wise")
    tower.perform(button(tower.report, "Roll for it").call.given(dice="3"), "ann")
    assert tower["Wise"].rules == ("Blinding Light (2+)",)


def test_the_points_for_a_local_scouts_bow_are_asked_for(tower):
    tower.do("company buy", by="ann", item="Local Scout", name="Guide")
    assert "No source gives" in tower.do("company buy", by="ann", item="Bow", name="Guide")
    assert worth(tower["Guide"]) == 4
    with pytest.raises(FormNeeded) as needed:
        tower.press("Give Guide's points", by="ann")
    tower.perform(needed.value.form.call.given(value="6"), "ann")
    assert worth(tower["Guide"]) == 6


def test_a_vault_warden_teams_25_points_are_shared_as_its_player_says(league):
    muster_army(league, "Durin's Folk")
    league.do("company reinforce", by="ann", dice="6 5")
    share = button(league.report, "Share the 25 points").call
    with pytest.raises(FormNeeded):
        league.perform(share, "ann")
    for wrong in ("15, 15", "25", "30, -5", "12.5 12.5"):
        league.refused(share.verb, by="ann", **share.options, shares=wrong)
    league.refused(share.verb, by="bob", **share.options, shares="15 and 10")
    league.perform(share.given(shares="15 and 10"), "ann")
    assert [worth(model) for model in models_of(league)[6:]] == [15, 10]


def test_a_packhorse_carries_only_wargear_that_the_army_has(tower):
    tower.do("company buy", item="Packhorse", name="Captain")
    offered = " ".join(suggestions(tower, "ware", name=models_of(tower, "Tower")[-1].name))
    assert "Longbow" in offered
    assert "Elf bow" not in offered


CREATURE_FIRST = """name,kind,company,book_profile,master,rating
Swift,warrior,Wardens,Falcon (Creature),Captain,5
Captain,hero,Wardens,Ranger of Gondor,,23
"""


def test_a_creatures_row_may_come_before_its_masters_and_a_rating_is_not_read():
    league = Tabletop("battle-companies")
    card = import_into(league, CREATURE_FIRST)
    assert league["Swift"].master == league["Captain"].id
    assert "Columns read: name, kind, company, book_profile, master\n" in card
    assert "2 added" in card


def test_an_imported_creature_does_not_go_to_a_rivals_namesake(tower):
    import_into(tower, CREATURE_FIRST)
    assert tower["Swift"].master == tower["Captain (Wardens)"].id


def test_a_master_who_is_in_no_row_is_named_with_its_row(league):
    text = CREATURE_FIRST.replace("Captain,5", "Nobody,5")
    assert (
        "Row 2, column master" in league.refused("roster import", **read_roster(text, GAMES.values())).message
    )
