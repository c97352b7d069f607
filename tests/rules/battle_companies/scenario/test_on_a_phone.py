"""Every card of seeded random games is held to the figures for a phone."""

from random import Random

import pytest

from bot.service.requests import Response
from rules.battle_companies.data.scenarios import load_scenarios
from rules.battle_companies.scenario.state import Scenario
from rules.controls import Menu, Offer
from rules.perform import with_latest_count
from rules.refusal import FormNeeded, Refusal
from tests.support import random_league
from tests.support.armies import models_of, muster_army
from tests.support.phone import BRIEFING, LEAGUE_FINISH, TRACKER, blue_on, labels_on, phone_faults
from tests.support.sweeps import seeds
from tests.support.tabletop import Tabletop, controls_of

COMPANIES = {"ann": "The Tower Watch", "bob": "The Red Eye"}
ARMIES = ("Minas Tirith", "Mordor", "Rohan", "Isengard", "Moria", "The Shire")


def check(report):
    assert phone_faults(report) == []


class PhoneTabletop(Tabletop):
    def perform(self, named, by="gm"):
        try:
            text = super().perform(named, by)
        except FormNeeded:
            raise
        except Refusal as refusal:
            check(Response.refusing(refusal).report)
            raise
        check(self.report)
        return text


def muster(seed):
    league, rng = PhoneTabletop("battle-companies", seed), Random(seed)
    for (by, name), army in zip(COMPANIES.items(), rng.sample(ARMIES, 2), strict=True):
        muster_army(league, army, name=name, by=by)
    return league, rng


def count_something(league, rng):
    """One player reports a kill, spends a point or ends the turn, with what is on the newest card."""
    by, rival = rng.sample(list(COMPANIES), 2)
    menus = [each for each in controls_of(league.report) if isinstance(each, Menu) and not each.more]
    own = next(menu for menu in menus if menu.label.startswith(COMPANIES[by]))
    spends = [pick.value for pick in own.picks if " spends " in pick.label]
    if (chance := rng.random()) < 0.2 and "End turn" in labels_on(league.report):
        league.press("End turn", by=by)
    elif chance < 0.5 and spends:
        league.perform(own.call.given(pick=rng.choice(spends)), by)
    elif kills := next((menu for menu in menus if menu.many), None):
        sides = ([p.value for p in kills.picks if COMPANIES[player] in p.label] for player in (by, rival))
        league.perform(kills.call.given(ticked=[rng.choice(side) for side in sides]), by)


def settle(league, rng, by):
    """Answer whatever Settle asks, until it has nothing left."""
    for _ in range(40):
        if league.do("settle", by=by).startswith("All settled"):
            return
        answers = [each for each in league.report.controls if isinstance(each, Offer) and each.primary]
        press = rng.choice(answers).call
        while press:
            try:
                league.perform(press, by)
                press = None
            except FormNeeded as needed:
                asked = [blank for blank in needed.form.blanks if blank.picks]
                picked = {blank.option: (blank, rng.choice(blank.picks).value) for blank in asked[:2]}
                press = needed.form.call.given(**{k: [v] if b.many else v for k, (b, v) in picked.items()})
            except Refusal as refusal:
                press = refusal.controls[0].call if refusal.controls else None
    raise AssertionError(f"Settle never ends: {league.report}")


@pytest.mark.parametrize("seed", seeds(20, quick=1))
async def test_four_usual_games_fit_a_phone_and_settle_leaves_nothing_waiting(seed):
    league, rng = muster(seed)
    for _ in range(4):
        league.do("scenario generate", by="ann")
        assert (phone_faults(league.report, BRIEFING), blue_on(league.report)) == ([], ["Start"])
        league.press("Start", by="bob")
        scenario = league.campaign.all(Scenario)[-1]
        for _ in range(12):
            count_something(league, rng)
            tracker = league.live_card(scenario.id)
            assert tracker.foot == league.report.foot
            assert phone_faults(with_latest_count(tracker, league.journal[-1]), TRACKER) == []
        league.do("scenario finish", by="ann", result=rng.choice(["win", "draw", "loss"]))
        assert phone_faults(league.report, LEAGUE_FINISH) == []
        assert blue_on(league.report) in ([], ["Settle"])
        for by, name in COMPANIES.items():
            settle(league, rng, by)
            waiting = [one for one in models_of(league, name) if one.owed or one.unsettled]
            assert [one.name for one in waiting if one.status != "dead"] == []


@pytest.mark.parametrize("mission", [scenario.name for scenario in load_scenarios().values()])
async def test_every_briefing_fits_and_keeps_finish_away_from_start(mission):
    league, _ = muster(0)
    league.do("scenario generate", by="ann", mission=mission)
    assert phone_faults(league.report, BRIEFING) == []
    labels = labels_on(league.report)
    assert (labels[:2], "Finish" in labels) == (["Start", "Play in a thread"], False)


@pytest.mark.slow
@pytest.mark.parametrize("seed", seeds(10, quick=2))
async def test_no_card_of_a_league_played_at_random_is_hard_to_use(seed):
    league, rng = muster(seed)
    for _ in range(200):
        random_league.step(league, rng)
    assert any(entry.verb == "scenario finish" for entry in league.journal)
