import logging

import pytest
import simcord
from hypothesis import settings

from bot.client import Aftermath
from bot.store.store import Store
from tests.support.club import Club
from tests.support.dice import LoadedDice
from tests.support.tabletop import Tabletop

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture
def retinue():
    return Tabletop("acolyte")


@pytest.fixture
def league():
    return Tabletop("battle-companies")


@pytest.fixture
async def club(tmp_path, caplog):
    url, dice = f"sqlite:///{tmp_path}/club.db", LoadedDice()
    env = simcord.Env(Aftermath(Store(url, dice), shard_count=1), settle_timeout=30)
    await env.start()
    yield Club(env, url, dice)
    await env.shutdown()
    await env.bot.store.close()
    env.raise_errors()
    # discord.py only logs what goes wrong in a button or an autocomplete.
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
