"""Herbs and Waybread at random, in planned games and off the books, with marks, moves and undos."""

from contextlib import suppress
from datetime import timedelta
from random import Random

import pytest

from bot.upgrade.refold import refold
from rules.battle_companies.events import Injury
from rules.battle_companies.scenario.outing import outings_in
from rules.battle_companies.scenario.state import OFF_THE_BOOKS, Scenario
from rules.controls import Offer, call
from rules.refusal import Refusal
from tests.support.armies import muster_army
from tests.support.sweeps import seeds
from tests.support.tabletop import Tabletop

HEROES, WARRIORS = ["Beren", "Mablung", "Damrod"], ["Hal", "Tom", "Ned"]
HERBS = "Healing Herbs"


def invent_call(league, rng):
    hero, anyone = rng.choice(HEROES), rng.choice(HEROES + WARRIORS)
    cards = [offer for entry in league.journal[-10:] for offer in entry.report.controls]
    buttons = [offer.call for offer in cards if isinstance(offer, Offer)] or [call("company show")]
    weighted = [
        (4, call("company buy", name=hero, item=HERBS)),
        (1, call("company buy", name=anyone, item="Elvish Waybread")),
        (4, call("item use", name=hero, item=HERBS)),
        (1, call("item give", name=hero, item=HERBS, to=rng.choice(HEROES))),
        (5, call("injury", name=anyone, dice=str(rng.choice([3, 5, 5, 6, 8, 10])))),
        (3, call("company mark", name=hero, status=rng.choice(["down", "fled", "absent", "fighting"]))),
        (1, call("roster edit", name=anyone, field="status", value=rng.choice(["ready", "resting"]))),
        (1, call("scenario generate", company="Rangers", opponent="Strangers")),
        (2, call("scenario finish", company="Rangers", result="draw")),
        (6, rng.choice(buttons)),
    ]
    return rng.choices([named for _, named in weighted], [weight for weight, _ in weighted])[0]


def take_a_step(league, rng):
    league.now += timedelta(hours=rng.choice([0] * 12 + [15, 30]))
    try:
        league.perform(invent_call(league, rng), "ann")
    except Refusal as refusal:
        if offers := [each for each in refusal.controls if isinstance(each, Offer)]:
            with suppress(Refusal):
                league.perform(rng.choice(offers).call, "ann")


@pytest.mark.parametrize("seed", seeds(30, quick=1))
def test_herbs_count_only_where_a_standing_hero_used_them_and_the_sheets_match_a_fresh_fold(seed):
    league, rng = Tabletop("battle-companies", seed), Random(seed)
    muster_army(league, "Minas Tirith", name="Rangers", influence=200, names=HEROES + WARRIORS)
    for _ in range(80):
        take_a_step(league, rng)
        campaign = league.campaign
        assert refold(campaign) == campaign, league.report.title
        for game in campaign.all(Scenario):
            healers = [outing for outing in outings_in(campaign, game) if outing.herbs]
            assert len(healers) <= 1
            assert all(healer.is_standing and not healer.absent for healer in healers), league.report.title
            rolls = [injury for injury in campaign.ledger.during(game, Injury) if not injury.dormant]
            # Off the books, a roll from before the Herbs were bought may have been for another game.
            bonuses = {len(healers), 0} if game.name == OFF_THE_BOOKS else {len(healers)}
            assert {injury.herbs for injury in rolls} <= bonuses, league.report.title
    assert any(entry.verb == "injury" for entry in league.journal)
