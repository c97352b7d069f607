import pytest

from tests.support.battles import scenario_of


def test_a_mission_that_is_not_in_the_book_is_the_players_own_and_the_card_says_so(party):
    briefing = party.do("scenario generate", by="ann", mission="The Drowned Chapel")
    assert briefing.startswith("Briefing: The Drowned Chapel")
    assert "isn't in the book" in briefing
    assert (scenario_of(party).rules, sum(enemy.dv for enemy in scenario_of(party).enemies)) == ((), 9)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Sabotuers", "Saboteurs"),
        ("escrot", "Escort"),
        ("Reactivate Defense Grid", "Reactivate Defence Grid"),
        ("search & retrieve", "Search and Retrieve"),
        ("ciphers", "Steal the Ciphers"),
        ("Octarius 2.2: Sabotuers", "Saboteurs"),
        ("Nachmnd 3.1", "Counter-Attack"),
    ],
)
def test_a_misspelt_book_mission_is_asked_about(party, typed, meant):
    refusal = party.refused("scenario generate", mission=typed)
    assert party.press(meant, refusal).startswith(f"Briefing: {meant}")
    assert party.press("our own", refusal).startswith(f"Briefing: {typed}")


def test_a_name_that_holds_a_book_missions_has_a_button_for_that_one(party):
    party.do("scenario generate", by="ann", mission="Ambush at Hive Sarum")
    assert "Octarius 3.1" in party.press("We meant Ambush", by="ann")
    assert "Finish Ambush at Hive Sarum" not in [control.label for control in party.report.controls]
