import pytest

PREPARATIONS = {
    "a table": ("table import", {"text": "Omens\n1-3 Crows\n4-6 Silence"}),
    "a secret roll": ("table roll", {"table": "loot", "secret": True}),
    "a setting": ("campaign settings", {"open_rolls": True}),
}


@pytest.mark.parametrize("game", ["acolyte", "battle-companies"])
@pytest.mark.parametrize("prepared", PREPARATIONS)
def test_a_member_cannot_take_over_what_a_master_has_prepared(retinue, prepared, game):
    verb, options = PREPARATIONS[prepared]
    retinue.do(verb, by="gm", **options)
    assert "already played" in retinue.refused("campaign start", by="bob", game=game).message
    retinue.do("campaign start", by="gm", game="acolyte", name="Ours")
    assert retinue.campaign.settings.name == "Ours"


def test_a_member_cannot_drop_a_secret_briefing_by_switching_the_game(retinue):
    retinue.do("scenario generate", by="gm", secret=True)
    refusal = retinue.refused("roster add", by="bob", name="Beren", kind="hero")
    assert "Only a Campaign Master" in refusal.message
