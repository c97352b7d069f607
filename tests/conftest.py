import asyncio
import gc
import logging
import os
import shutil
import sys

import pytest
import simcord
from hypothesis import settings

from bot.client import Aftermath
from bot.store.store import Store
from tests.support import sweeps
from tests.support.club import Club
from tests.support.databases import KINDS, empty_database
from tests.support.dice import LoadedDice
from tests.support.limits import broken_limits
from tests.support.tabletop import Tabletop
from tests.support.wire import serve

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--club-on", choices=KINDS, default="sqlite", help="the database behind the club fixture"
    )
    parser.addoption("--full", action="store_true", help="also run the slow tests, and every seed of a sweep")
    parser.addoption("--seeds", type=int, help="run this many seeds of each sweep")


def pytest_configure(config):
    config.addinivalue_line("markers", "club: uses the club fixture")
    config.addinivalue_line("markers", "process: runs the bot as a process of its own, and so is slow")
    config.addinivalue_line("markers", "slow: runs only with --full, or when its file or folder is named")
    config.addinivalue_line("markers", "smoke: always runs, although it is slow")
    sweeps.is_full, sweeps.asked_for = config.getoption("full"), config.getoption("seeds")
    # Otherwise each process that the tests start would compile the bot and all its libraries again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_xdist_auto_num_workers(config):
    """More workers than cores, because the simulated Discord often waits, and the process tests mostly do."""
    cores = os.cpu_count() or 1
    return min(2 * cores if config.getoption("full") else cores + 1, 8)


def pytest_itemcollected(item):
    if "club" in item.fixturenames:
        item.add_marker("club")
    if {"wire", "aftermath_command"} & set(item.fixturenames):
        item.add_marker("process")


def pytest_collection_modifyitems(config, items):
    if sweeps.is_full or config.args_source is pytest.Config.ArgsSource.ARGS:
        return
    items[:] = [item for item in items if not is_slow(item)]


def is_slow(item):
    marks = {mark.name for mark in item.iter_markers()}
    return bool(marks & {"slow", "process"}) and "smoke" not in marks


def pytest_collection_finish():
    # What is loaded by now stays for good, and searching it for garbage again and again is costly.
    gc.collect()
    gc.freeze()
    gc.set_threshold(100_000)


def pytest_terminal_summary(terminalreporter):
    if not sweeps.is_full:
        terminalreporter.write_line("This was a quick run. --full runs every test, and all of each sweep.")


@pytest.fixture
def retinue():
    return Tabletop("acolyte")


@pytest.fixture
def league():
    return Tabletop("battle-companies")


@pytest.fixture(scope="session")
def new_sqlite_file(tmp_path_factory):
    """A database with its tables made, which is quicker to copy than to make again for each test."""
    file = tmp_path_factory.mktemp("new") / "new.db"

    async def make():
        store = Store(f"sqlite:///{file}")
        await store.open()
        await store.close()

    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:  # which leaves pytest's loop in place
        runner.run(make())
    return file


@pytest.fixture
async def club_url(tmp_path, pytestconfig, new_sqlite_file):
    shutil.copy(new_sqlite_file, tmp_path / "club.db")
    async with empty_database(pytestconfig.getoption("club_on"), tmp_path / "club.db") as url:
        yield url


@pytest.fixture
async def club(club_url, caplog):
    url, dice = club_url, LoadedDice()
    env = simcord.Env(Aftermath(Store(url), dice, shard_count=1), settle_timeout=120)
    await env.start()
    yield Club(env, url, dice)
    await env.shutdown()
    await env.bot.service.close()
    env.raise_errors()
    bodies = [request.json for request in env.http_requests if isinstance(request.json, dict)]
    assert not [fault for body in bodies for fault in broken_limits(body.get("data") or body)]
    # discord.py only logs what goes wrong in an event's handler or an autocomplete.
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


@pytest.fixture(params=KINDS)
async def database_url(request, tmp_path):
    """An empty database of each kind in turn."""
    async with empty_database(request.param, tmp_path / "test.db") as url:
        yield url


@pytest.fixture
async def postgres_url():
    async with empty_database("postgresql") as url:
        yield url


@pytest.fixture
def aftermath_command():
    """The arguments that start `aftermath`, for a test that needs no stand-in for Discord."""
    return [sys.executable, "-c", "import sys; from bot.cli import main; sys.exit(main())"]


@pytest.fixture
async def wire():
    """The stand-in for Discord, with no bot started yet."""
    if sys.platform == "win32":
        pytest.skip("it stops the bot with signals that Windows lacks")
    async with serve() as served:
        served.deadline = 60  # so that a busy machine fails no test
        yield served
        print(served.log)  # which pytest shows if the test failed
