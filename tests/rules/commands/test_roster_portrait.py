from rules.commands import roster_portrait
from rules.commands.roster_portrait import portray_the_fallen
from rules.records import Model


def test_only_its_player_or_a_master_changes_a_portrait(retinue):
    retinue.add("Vex", "acolyte", by="ann")
    retinue.do("roster portrait", name="Vex", portrait="first")
    assert "another player's" in retinue.refused("roster portrait", by="bob", name="Vex").message
    retinue.do("roster portrait", by="ann", name="Vex", portrait="second")
    assert retinue["Vex"].portrait == "second"


def test_a_full_campaign_can_replace_a_portrait_but_not_add_one(retinue, monkeypatch):
    monkeypatch.setattr(roster_portrait, "MAX_PORTRAITS", 1)
    retinue.add("Vex", "acolyte")
    retinue.add("Kel", "follower")
    retinue.do("roster portrait", name="Vex", portrait="first")
    retinue.do("roster portrait", name="Vex", portrait="second")
    assert "at most 1 portraits" in retinue.refused("portrait check", name="Kel").message


def test_the_fallen_are_pictured_only_if_one_has_a_portrait_and_that_one_is_never_left_out(retinue):
    for number in range(12):
        retinue.add(f"Model {number}", "follower")
    play = retinue.play()
    portray_the_fallen(play, [(model, "") for model in retinue.campaign.all(Model)])
    assert play.report.picture is None
    retinue.do("roster portrait", name="Model 11", portrait="key")
    portray_the_fallen(play, [(model, "") for model in retinue.campaign.all(Model)])
    assert [niche.portrait for niche in play.report.picture.fallen] == ["key"] + [""] * 8
