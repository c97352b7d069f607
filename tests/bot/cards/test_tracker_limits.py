"""The ACOLYTE tracker stays one message, within Discord's limits, however large the battle."""

import pytest

from bot.cards.card import Setting, card
from rules.controls import Menu, call
from rules.perform import with_latest_count
from tests.support.battles import field, tracker
from tests.support.sweeps import share
from tests.support.tabletop import text_of


def units(text):
    return len(text.encode("utf-16-le")) // 2


def draw(table):
    """Draw the tracker as a press does, headed by the latest count, and check Discord's limits."""
    tracker(table)
    report = with_latest_count(table.report, table.journal[-1])
    drawn = card(report, Setting(1, again=call("live card", record=report.live)))
    rows = drawn.view.to_components()
    assert not drawn.embed.footer.text, "it has a second page"
    assert units(drawn.embed.description) <= 4096
    assert len(rows) <= 5
    for part in (part for row in rows for part in row["components"]):
        assert len(part["custom_id"]) <= 100
        assert units(part.get("label", "")) <= 80
        assert len(part.get("options", [])) <= 25
        assert all(units(option["label"]) <= 100 for option in part.get("options", []))
    return drawn.embed.description


@pytest.mark.parametrize("filler", share(["Wolfgang 💀", "Wolfgang ", "*_|", "a𝔄"], quick=1))
@pytest.mark.parametrize("started", [True, False])
def test_twenty_five_a_side_with_long_names_are_all_on_one_page(retinue, filler, started):
    def name(side, number):
        return f"{side}{(filler * 50)[:44]} {side}{number:02}"

    scars = "Lingering Ailment; Critical Impairment; Micro-motorics Disruption"
    for number in range(25):
        retinue.add(name("O", number), "acolyte", by="ann", move=6, hit=4, wounds=12, conditions=scars)
    retinue.do("scenario generate", mission="Stealth Offensive", environment="Subsidence")
    retinue.do("scenario investigate", dice="9 6")
    field(retinue, [])
    for number in range(25):
        retinue.do("enemy add", operative=name("E", number), dv=2)
    if started:
        retinue.do("scenario start")
    for number in range(25):
        retinue.do("damage", name=name("O", number), amount=12 if number > 20 else 7)
        retinue.do("damage", name=str(number + 1), amount=10)
        shown = draw(retinue) if number % 6 == 0 else ""
    assert shown.count("5/12, injured") == 21
    assert all(f"#{number} has lost 10 wounds" in shown for number in range(1, 26))
    retinue.do("enemy slain", enemy="1")
    assert "enemy 24 of 25" in draw(retinue)
    assert "Critical Impairment" in text_of(retinue.report)


def test_enemies_past_the_menus_twenty_five_are_behind_more(retinue):
    retinue.add("Vex", "acolyte", by="ann")
    retinue.do("scenario generate", environment="none")
    field(retinue, [])
    retinue.do("enemy add", operative="Cultist Fighter", count=30)
    retinue.do("scenario start")
    slaying = [c for c in retinue.report.foot.controls if isinstance(c, Menu) and "slain" in c.label]
    slaying.sort(key=lambda menu: menu.more)
    assert [(len(menu.picks), menu.more) for menu in slaying] == [(25, False), (5, True)]
    last = slaying[1].call.given(enemy=slaying[1].picks[-1].value)
    assert retinue.perform(last).startswith("#30 Cultist Fighter is slain")
