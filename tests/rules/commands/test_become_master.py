"""A group that began with /roster add can name its own Campaign Master."""

import pytest

from rules.controls import call
from rules.refusal import Refusal
from tests.support.companies import muster
from tests.support.tabletop import ACTORS, Tabletop, button

BECOME = "Become Campaign Master"


def labels(refusal):
    return [control.label for control in refusal.controls]


@pytest.fixture
def friends(retinue):
    for name, by in [("Vex", "ann"), ("Ishka", "bob"), ("Pell", "cat")]:
        retinue.add(name, "acolyte", by=by)
    return retinue


def test_a_lone_player_becomes_master_at_once_and_the_refused_command_goes_ahead(retinue):
    retinue.add("Vex", "acolyte", by="ann")
    card = retinue.press(BECOME, retinue.refused("campaign settings", by="ann", open_rolls=True), by="ann")
    assert "Settings changed" in card
    assert "tried again" not in card
    assert (retinue.campaign.settings.masters, retinue.campaign.settings.open_rolls) == (
        (ACTORS["ann"].id,),
        True,
    )


@pytest.mark.parametrize(
    "refused",
    [
        call("campaign export"),
        call("roll", expression="d6", secret=True),
        call("adventure prepare", title="The traitor"),
    ],
    ids=lambda named: named.verb,
)
def test_a_private_command_is_left_for_the_new_master_to_repeat(retinue, refused):
    retinue.add("Vex", "acolyte", by="ann")
    refusal = retinue.refused(refused.verb, by="ann", **refused.options)
    assert "can be tried again" in retinue.press(BECOME, refusal, by="ann")


def test_among_friends_it_takes_one_of_the_others_to_agree(friends):
    friends.press(BECOME, friends.refused("campaign export", by="ann"), by="ann")
    request = friends.report
    assert request.summons == (ACTORS["bob"].id, ACTORS["cat"].id)
    assert friends.campaign.settings.masters == ()
    agree = button(request, "Agree").call
    for outsider in ("ann", "dan"):
        assert "Only another player" in friends.refused(agree.verb, by=outsider, **agree.options).message
    friends.perform(agree, by="cat")
    assert friends.campaign.settings.masters == (ACTORS["ann"].id,)
    assert friends.report.summons == (ACTORS["ann"].id,)
    assert "as a file" in friends.do("campaign export", by="ann")


def test_once_there_is_a_master_nobody_is_offered_it_and_an_older_request_lapses(friends):
    friends.do("become master", by="bob")
    bobs = button(friends.report, "Agree").call
    friends.do("become master", by="ann")
    friends.press("Agree", by="cat")
    assert "by now" in friends.refused(bobs.verb, by="cat", **bobs.options).message
    assert BECOME not in labels(friends.refused("campaign settings", by="bob", open_rolls=True))
    assert "by now" in friends.refused("become master", by="bob").message


@pytest.mark.parametrize("players", [["ann"], ["ann", "bob"]])
@pytest.mark.parametrize("secret", ["roll", "chapter"])
def test_players_cannot_make_a_master_who_would_see_a_waiting_secret(retinue, players, secret):
    for by in players:
        retinue.add(by.title(), "acolyte", by=by)
    if secret == "roll":
        retinue.do("roll", expression="d6", secret=True)
    else:
        retinue.do("adventure start", name="Descent")
        retinue.do("adventure prepare", title="The traitor")
    retinue.press(BECOME, retinue.refused("campaign export", by="ann"), by="ann")
    agree = button(retinue.report, "Agree").call
    assert "Manage Server" in retinue.refused(agree.verb, by="bob", **agree.options).message
    assert retinue.campaign.settings.masters == ()
    retinue.perform(agree, by="gm")
    assert retinue.campaign.settings.masters == (ACTORS["ann"].id,)


def test_a_master_role_counts_as_a_named_master(friends):
    friends.do("campaign settings", master_role=77)
    assert BECOME not in labels(friends.refused("campaign export", by="ann"))


def test_only_a_refusal_that_asks_for_a_master_offers_it(friends):
    assert BECOME in labels(friends.refused("roster edit", by="ann", name="Ishka", field="xp", value="9"))
    assert BECOME not in labels(
        friends.refused("roster edit", by="ann", name="Vex", field="xp", value="many")
    )


def take_charge(table, label, source):
    """Ann presses a button that is for a master, and Bob agrees that she is one."""
    with pytest.raises(Refusal) as refused:
        table.press(label, source, by="ann")
    table.press(BECOME, refused.value, by="ann")
    table.press("Agree", by="bob")
    return table.press(label, source, by="ann")


def test_the_button_that_redraws_the_enemy_leads_friends_to_a_master(friends):
    friends.do("scenario generate", by="ann")
    friends.do("enemy show", by="ann")
    assert "The enemy in" in take_charge(friends, "Redraw enemy", friends.report)


def test_the_button_for_a_house_rule_leads_friends_to_a_master():
    league = muster(Tabletop("battle-companies"), "Rangers", "Red Eye")
    league.do("scenario finish", by="ann", result="draw")
    off = league.refused("company bounty", by="ann", name="Gorbag", amount=2)
    assert "The bounty on Gorbag is 2" in take_charge(league, "Turn it on", off)
