import pytest

from rules.refusal import Refusal
from tests.support.tabletop import text_of


def test_a_secret_briefing_changes_and_shows_nothing_until_it_is_revealed_as_it_was_rolled(retinue):
    retinue.add("Vex", "acolyte", by="ann", dv=4)
    private = retinue.do("scenario generate", secret=True)
    title, mission = private.splitlines()[0], private.splitlines()[0].partition(": ")[2]
    for look in ("log", "campaign show", "tally"):
        assert mission not in retinue.do(look, by="ann")
    assert "A secret roll was made" in retinue.do("log", by="ann")
    assert not retinue.campaign.tally
    assert title in retinue.do("peek", entry=2)
    revealed = retinue.do("reveal")
    assert revealed.startswith(private.partition("Only you see this")[0])
    assert mission in retinue.do("campaign show", by="ann")
    assert "no secret roll" in retinue.refused("reveal").message


def test_only_a_master_rolls_in_secret_peeks_or_reveals(retinue):
    assert "Master" in retinue.refused("table roll", by="ann", table="loot", secret=True).message
    retinue.do("table roll", table="loot", dice="7 1", secret=True)
    assert "Meltagun" not in retinue.journal[-1].report.model_dump_json()
    assert "Master" in retinue.refused("peek", by="ann", entry=1).message
    assert "Master" in retinue.refused("reveal", by="ann").message
    assert "Meltagun" in retinue.do("reveal", entry="1: Loot: Meltagun")


def test_undoing_a_secret_roll_gives_nothing_away(retinue):
    retinue.do("table roll", table="loot", dice="7 1", secret=True)
    assert "Meltagun" not in retinue.do("undo") + retinue.do("log")
    retinue.refused("reveal")


def test_a_button_that_mends_a_forgotten_step_keeps_the_secret_and_the_dice(retinue):
    retinue.do("scenario generate", mission="Escort")
    retinue.do("loot")
    retinue.press("and generate", retinue.refused("scenario generate", secret=True))
    entry = retinue.journal[-1]
    title = retinue.do("peek", entry=entry.number).splitlines()[0]
    assert title not in text_of(entry.report)
    retinue.do("scenario generate", mission="Escort")
    retinue.do("loot")
    with pytest.raises(Refusal) as blocked:
        retinue.do("reveal")
    assert retinue.press("and generate", blocked.value).startswith(f"{title}\n")


def test_a_secrets_dice_are_tallied_once(retinue):
    retinue.do("table roll", table="pistols", secret=True)
    for verb in ("reveal", "undo", "reveal"):
        retinue.do(verb)
    assert "D6: 1 die" in retinue.do("tally")
