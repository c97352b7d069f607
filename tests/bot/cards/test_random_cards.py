"""Whatever a seeded run of either game shows is within Discord's limits, and none of it is cut off."""

import random

import pytest

from bot.cards.card import Setting, card, more_card
from bot.cards.forms import modal
from bot.cards.presses import Press
from bot.service.requests import Response
from rules.controls import MAX_PICKS, Blank, Form, call
from rules.refusal import FormNeeded, Refusal
from tests.support import random_acolyte, random_league
from tests.support.limits import broken_limits
from tests.support.phone import too_many_buttons
from tests.support.sweeps import share
from tests.support.tabletop import Tabletop

pytestmark = pytest.mark.slow

STEPS = 200
SETTING = Setting(campaign_id=2**62, source=99_999, again=call("recall", number=99_999), stamp="Abcd99999")


def check_pages(report):
    """Check each page of a report and of its More, and return how many the report has."""
    more = Press(SETTING.again, SETTING.campaign_id, more=True, beside_row=bool(report.foot), card=2**62)
    count_pages(lambda page: more_card(report, SETTING, more._replace(page=page)))
    assert too_many_buttons(report) == []
    return count_pages(lambda page: card(report, SETTING, page))


def count_pages(draw):
    for page in range(100):
        drawn = draw(page)
        rows = drawn.view.to_components() if drawn.view else []
        assert broken_limits({"embeds": [drawn.embed.to_dict()], "components": rows}) == []
        if not any(part.get("label") == "Next page" for row in rows for part in row["components"]):
            break
    return page + 1


def check_refusal(refusal):
    assert check_pages(Response.refusing(refusal).report) == 1, "a refusal has no button for a next page"


def check_form(form):
    assert broken_limits(modal(form, "id").to_dict()) == []
    assert all(len(blank.picks) <= MAX_PICKS for blank in form.blanks), "the rest would be left out"


class CheckedTabletop(Tabletop):
    forms = 0

    def perform(self, named, by="gm"):
        try:
            text = super().perform(named, by)
        except FormNeeded as needed:
            check_form(needed.form)
            self.forms += 1
            raise
        except Refusal as refusal:
            check_refusal(refusal)
            raise
        check_pages(self.report)
        return text


def long_names():
    """More than a menu holds. Each character is two once it is escaped, or counted as Discord does."""
    return [f"{number:02} {'*💀' * 23}" for number in range(MAX_PICKS + 2)]


@pytest.mark.parametrize("crowded", share([False, True], quick=1))
async def test_a_retinues_cards_and_forms(crowded):
    table, rng = CheckedTabletop("acolyte"), random.Random(1)
    for name in long_names() if crowded else ():
        table.add(name, "acolyte", by="ann", dv=1)
    for _ in range(STEPS):
        random_acolyte.step(table, rng)
    assert table.forms


@pytest.mark.parametrize("crowded", share([False, True], quick=1))
async def test_a_leagues_cards_and_forms(crowded):
    table, rng = CheckedTabletop("battle-companies"), random.Random(1)
    armies = ["Minas Tirith", "Mordor", "The Shire", "Moria"]
    for (company, player), army in zip(random_league.COMPANIES.items(), armies, strict=True):
        table.do("company add", by=player, name=company, army=army)
    for name in long_names() if crowded else ():
        table.add(name, "hero", company="Rangers", points=8)
    for _ in range(STEPS):
        random_league.step(table, rng)
    assert table.forms


async def test_a_form_opens_however_long_its_texts_are():
    text = "💀" * 3000
    form = Form(
        title=text, call=call("roll"), blanks=[Blank(option="a", label=text, hint=text, default=text)]
    )
    assert broken_limits(modal(form, "id").to_dict()) == []
