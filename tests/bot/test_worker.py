import asyncio
import os
import signal
import sys
import time

import psutil
import pytest

from bot import worker
from bot.files.uploads import content_of
from rules.refusal import Refusal
from tests.support.costly import slow_export
from tests.support.uploads import SAMPLES
from tests.support.wire import until

pytestmark = pytest.mark.slow


@pytest.fixture
def own():
    started = worker.Worker()
    yield started
    started.stop()


async def ended(pid):
    async with asyncio.timeout(60):
        while psutil.pid_exists(pid) and psutil.Process(pid).status() != psutil.STATUS_ZOMBIE:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    return True


@pytest.mark.smoke
async def test_jobs_share_one_other_process_and_their_refusals_come_back(own):
    pid = await own.run(os.getpid)
    with pytest.raises(Refusal, match="isn't text"):
        await own.run(content_of, b"%PDF-1.4")
    assert await own.run(os.getpid) == pid != os.getpid()


async def test_a_job_past_the_time_cap_is_refused_and_the_next_has_a_new_process(own):
    pid = await own.run(os.getpid)
    late, following = await asyncio.gather(
        own.run(sum, range(10**12), seconds=1), own.run(os.getpid), return_exceptions=True
    )
    assert "longer than the bot's limit of 1 second." in late.message
    assert isinstance(following, int)
    assert following != pid


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the cap")
async def test_a_job_past_the_memory_cap_is_refused_and_its_process_replaced(own):
    pid = await own.run(os.getpid)
    with pytest.raises(worker.OverCap, match="limit of 512 MB"):
        await own.run(bytearray, 2**30)
    assert await ended(pid)
    assert await own.run(abs, -1) == 1


async def test_an_idle_worker_ends_and_the_next_job_starts_another(own, monkeypatch):
    monkeypatch.setattr(worker, "IDLE", 0.5)
    assert await ended(await own.run(os.getpid))
    assert await own.run(abs, -1) == 1


async def test_a_worker_that_was_killed_while_idle_fails_no_job(own):
    pid = await own.run(os.getpid)
    psutil.Process(pid).kill()
    await ended(pid)
    await asyncio.sleep(0.5)
    assert await own.run(abs, -1) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGKILL")
async def test_a_worker_that_is_killed_in_a_job_does_not_blame_the_job(own):
    with pytest.raises(Refusal, match="stopped unexpectedly") as refused:
        await own.run(os.kill, await own.run(os.getpid), signal.SIGKILL)
    assert not isinstance(refused.value, worker.OverCap)
    assert await own.run(abs, -1) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the cap")
async def test_native_code_that_aborts_is_taken_to_be_out_of_memory(own):
    with pytest.raises(worker.OverCap, match="limit of 512 MB"):
        await own.run(os.abort)


async def test_stopping_kills_the_process_and_tells_all_who_were_waiting(own):
    pid = await own.run(os.getpid)
    jobs = asyncio.gather(*(own.run(time.sleep, 600, seconds=900) for _ in range(2)), return_exceptions=True)
    await asyncio.sleep(0.1)
    own.stop()
    assert ["restarting" in refusal.message for refusal in await jobs] == [True, True]
    assert await ended(pid)


async def test_a_long_import_holds_up_no_upload_and_sigterm_ends_it_and_tells_the_player(wire):
    bot = await wire.start_bot()
    endless = wire.folder / "export.gz"
    endless.write_bytes(slow_export())
    reply = await wire.slash("campaign import", guild=1, file=endless, wait=0)
    await until(lambda: reply.acknowledged)
    assert "Roster imported" in (await wire.slash("roster import", file=SAMPLES / "retinue.csv")).text
    assert not reply.messages
    children = psutil.Process(bot.pid).children()
    await wire.stop_bots()
    assert (bot.returncode, wire.faults) == (0, [])
    assert "restarting" in reply.text
    assert children
    assert all([await ended(child.pid) for child in children])
