"""The store leaves a campaign's past unread until an action needs it, and that changes no result."""

import itertools
from random import Random

import pytest

from bot.service.repeatable_dice import RepeatableDice
from bot.service.requests import Request
from bot.service.service import Service
from bot.store import campaigns
from bot.store.store import Store
from rules.controls import call
from rules.dice import D6, RandomDice
from rules.ledger import UNUSED, PastNeeded
from rules.perform import perform, query_for
from rules.records import Model, Scenario
from rules.refusal import Refusal
from tests.support import random_acolyte, random_league
from tests.support.dice import LoadedDice
from tests.support.sweeps import seeds
from tests.support.tabletop import ACTORS, Tabletop

STEPS = {"acolyte": random_acolyte.step, "battle-companies": random_league.step}
_ids = itertools.count(1)


class Recording(Tabletop):
    """Keeps each call that was made, with the title of its card, or None if it was refused."""

    def __init__(self, game, seed):
        super().__init__(game, seed)
        self.calls = []

    def perform(self, named, by="gm"):
        self.dice = RandomDice(len(self.calls))
        self.calls.append([named, by, None, None])
        try:
            text = super().perform(named, by)
        finally:
            self.calls[-1][2] = self.now
        self.calls[-1][3] = self.report.title
        return text


@pytest.fixture
async def store(database_url):
    opened = Store(database_url)
    await opened.open()
    yield opened
    await opened.close()


async def stored(store, since):
    store.cache = campaigns.Cache()
    async with store.reading(7) as transaction:
        (key,) = transaction.servers[7]
        return await transaction.campaign(key, since)


@pytest.mark.slow
@pytest.mark.parametrize("seed", seeds(6, quick=1))
@pytest.mark.parametrize("game", STEPS)
async def test_random_play_through_the_store_ends_as_it_does_with_the_whole_ledger_at_hand(
    store, game, seed, monkeypatch
):
    monkeypatch.setattr(campaigns, "_count_recent", lambda campaign: 2)
    table, rng = Recording(game, seed), Random(seed)
    table.do("campaign start", game=game)
    for _ in range(120):
        STEPS[game](table, rng)
        if rng.random() < 0.1:
            try:
                table.do("undo", entry=rng.choice(table.journal[-12:]).number)
                table.do("redo", entry=table.journal[-1].undoes)
            except Refusal:
                continue
    key = None
    for number, (named, by, now, title) in enumerate(table.calls):
        request = Request(next(_ids), 7, 1, ACTORS[by], named, now, campaign_id=key)
        response = await Service(store, RandomDice(number)).respond(request)
        assert (None if response.refused else response.report.title) == title, named
        key = key or response.campaign_id
    assert await stored(store, since=0) == table.campaign


async def test_a_new_game_reads_none_of_the_old_ones_and_a_report_for_the_first_reads_them_all(store):
    table, service = Tabletop("acolyte"), Service(store, LoadedDice())

    async def do(verb, /, **options):
        request = Request(next(_ids), 7, 1, ACTORS["gm"], call(verb, **options), table.now)
        return await service.respond(request)

    await do("roster add", name="Vex", kind="acolyte")
    for _ in range(90):
        await do("scenario start")
        await do("scenario finish", vp=2, slain_dv=1)
    await do("scenario start")
    recent = await stored(store, since=UNUSED)
    first = recent.all(Scenario)[0]
    assert recent.ledger.start > first.ended

    def run(named):
        assert query_for(recent, named, ACTORS["gm"], table.now) is None
        return perform(recent, named, ACTORS["gm"], table.dice, table.now)

    for usual in (
        call("casualty", name="Vex", dice="3"),
        call("scenario finish", vp=1),
        call("scenario show"),
    ):
        assert run(usual).campaign.ledger.start == recent.ledger.start
    with pytest.raises(PastNeeded):
        run(call("scenario finish", scenario=first.id, vp=4))
    corrected = await do("scenario finish", scenario=first.id, vp=4)
    assert corrected.campaign.find(Model, "Vex").xp == 89 * (1 + 3) + (1 + 6)
    assert (await stored(store, since=0)).find(Model, "Vex").xp == 363


def test_an_action_that_is_run_again_gets_the_same_dice():
    repeatable = RepeatableDice(RandomDice(1))

    def run():
        dice = repeatable.from_the_start()
        return [dice.roll(D6, "Casualty Test") for _ in range(20)], [dice.pick([1] * 9) for _ in range(20)]

    rolls, picks = run()
    assert len({roll.total for (roll,) in rolls}) > 1
    assert run() == (rolls, picks)
