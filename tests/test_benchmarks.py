"""The benchmark's baselines and its set-up must go on working. Nothing here is timed."""

from pathlib import Path

import pytest

from benchmarks import load
from tests.support.wire import serve

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("baseline", ["floor.py", "textbook.py"])
async def test_a_baseline_answers_the_benchmarks_commands(baseline):
    async with serve(str(Path(load.__file__).with_name(baseline))) as wire:
        await wire.start_bot()
        await load.muster(wire, [0], models=1)
        assert load.name(0) in (await wire.slash("casualty", name=load.name(0))).text
        assert wire.faults == []


async def test_the_bot_plays_on_in_a_database_that_the_benchmark_has_swollen(wire):
    await wire.start_bot()
    await load.muster(wire, [0], models=1)
    await wire.stop_bots()
    load.swell(wire.folder / "bot.db", campaigns=3, entries=30)
    await wire.start_bot()
    assert "log 31" in (await wire.slash("casualty", name=load.name(0))).text
