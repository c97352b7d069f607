"""Heavy work, done in another process under caps on time and memory, so that it stalls no other server.

    picture = await worker.run(draw, data)

The function, its arguments and its result are pickled, and whatever it raises is raised here. The worker has
to import the function's module, so a module that doesn't import discord.py starts quicker.
"""

import asyncio
import faulthandler
import gc
import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from typing import Any, TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

from rules.names import counted
from rules.refusal import Refusal

log = logging.getLogger(__name__)

T = TypeVar("T")
Args = TypeVarTuple("Args")

SECONDS = 10.0
MEMORY = 512 * 2**20  # bytes. Only Linux enforces it
IDLE = 120  # seconds, after which the process ends

_STOPPING = "The bot is restarting, so that was not done. Try again shortly."


class OverCap(Refusal):
    """A job ran out of time or memory. The message says which."""


class Worker:
    """One process, which does one job at a time. It starts on first use, and is replaced if it dies."""

    def __init__(self) -> None:
        # Jobs queue for this thread, which also keeps the starting of a process off the event loop.
        self._queue = ThreadPoolExecutor(1, "worker")
        self._lock = threading.Lock()  # guards the two fields below
        self._pool: Any = None
        self._stops = 0
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def guild_lock(self, guild_id: int) -> asyncio.Lock:
        """Held around a job, so that a server has only one in the queue and the others wait for no more."""
        return self._turns.setdefault(guild_id, asyncio.Lock())

    async def run(self, function: Callable[[*Args], T], *args: *Args, seconds: float | None = None) -> T:
        """Return what `function(*args)` does in the worker, or raise `OverCap`."""
        job = (self._stops, seconds or SECONDS, function, args)
        return await asyncio.get_running_loop().run_in_executor(self._queue, self._run, *job)

    def stop(self) -> None:
        """Kill the process, and refuse the jobs that are running or queued. A later job starts another."""
        with self._lock:
            self._stops += 1
        self._discard()

    def _run(self, stops: int, seconds: float, function: Callable[..., T], args: tuple[Any, ...]) -> T:
        started = time.monotonic()
        try:
            with self._lock:
                if stops != self._stops:
                    raise Refusal(_STOPPING)
                job = self._submit(seconds, function, args)
            result: T = job.result()
        except (BrokenExecutor, MemoryError, RuntimeError) as error:
            if stops != self._stops:
                raise Refusal(_STOPPING) from None
            if not isinstance(error, BrokenExecutor | MemoryError):
                raise
            self._discard()
            raise _refusal_for_death(error, seconds, time.monotonic() - started) from None
        return result

    def _submit(self, seconds: float, function: Callable[..., Any], args: tuple[Any, ...]) -> Any:
        # Unlike multiprocessing, loky doesn't run the program's main script again in the new process.
        from loky import ProcessPoolExecutor  # only a bot that has heavy work pays for loading it

        for _ in range(2):
            self._pool = self._pool or ProcessPoolExecutor(
                1, timeout=IDLE, initializer=_confine, initargs=(MEMORY,)
            )
            try:
                return self._pool.submit(_within, seconds, function, args)
            except BrokenExecutor:  # it was killed while idle, which is no fault of this job
                self._pool = None
        raise RuntimeError("the worker process does not start")

    def _discard(self) -> None:
        with self._lock:
            pool, self._pool = self._pool, None
        if pool:
            pool.shutdown(wait=False, kill_workers=True)


def _refusal_for_death(error: Exception, allowed: float, taken: float) -> Refusal:
    """Blame the job only if one of its caps ended it. loky gives the signal's name only in its message."""
    told = f"{error!r} {error.__cause__}"
    if "MemoryError" in told or "SIGABRT" in told:  # Native code that is denied memory aborts.
        return OverCap(f"That needs more memory than the bot's limit of {MEMORY >> 20} MB.")
    if taken >= allowed and "SIGKILL" not in told:
        return OverCap(f"That takes longer than the bot's limit of {counted(round(allowed), 'second')}.")
    log.warning("A worker process was killed or crashed. The machine may be short of memory: %s", told)
    return Refusal(
        "The bot's worker process stopped unexpectedly, so that was not done. Try again, and tell the bot's "
        "host if it keeps happening."
    )


def _confine(memory: int) -> None:
    # A terminal and systemd signal every process of the bot. The main one decides when this one ends.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    gc.set_threshold(100_000)  # The default would search all that is loaded in the middle of a short job.
    if sys.platform == "linux":
        import resource  # Windows has no such module

        _, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if hard == resource.RLIM_INFINITY or hard > memory:
            resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        os.nice(5)  # where the cores are busy, rolls come first


def _within(seconds: float, function: Callable[..., T], args: tuple[Any, ...]) -> T:
    # This watchdog ends the process even in the middle of native code, and even if the bot has been killed.
    with open(os.devnull, "w") as nowhere:  # noqa: PTH123
        faulthandler.dump_traceback_later(seconds, exit=True, file=nowhere)
        try:
            return function(*args)
        except BaseException as error:
            if isinstance(error, Exception):
                raise
            # A panic in a Rust library is no Exception, and would get past every handler in the bot.
            raise ValueError(f"the job failed with {error!r}") from None
        finally:
            faulthandler.cancel_dump_traceback_later()


# Each has a process of its own, so that no picture waits behind an upload, and no upload behind the import of
# a whole campaign, which may take minutes.
for_cards, for_uploads, for_campaigns = Worker(), Worker(), Worker()
run = for_cards.run


def stop() -> None:
    for each in (for_cards, for_uploads, for_campaigns):
        each.stop()
