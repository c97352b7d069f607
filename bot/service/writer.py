"""The one writer. Actions that wait together are committed together, and so share one sync to disk."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass, field

from sqlalchemy.exc import SQLAlchemyError

from bot.service.execution import execute
from bot.service.fair_queue import FairQueue, Job
from bot.service.requests import Request, Response
from bot.store import journal
from bot.store.database import Unavailable
from bot.store.journal import Repeated
from bot.store.store import Store
from bot.store.transaction import Transaction
from rules.journal import Entry

BATCH = 100
SLICE = 0.05  # seconds of processor time, after which a batch takes on no more and the loop gets a turn


class Unconfirmed(Unavailable):
    """The database went away in the middle of a commit, so the action may or may not be saved."""


@dataclass
class _Batch:
    jobs: list[Job]
    results: list[Response | Exception] = field(default_factory=list)
    in_doubt: bool = False  # the commit was sent, and how it ended isn't known

    @property
    def guild_ids(self) -> set[int]:
        return {job.request.guild_id for job in self.jobs}

    @property
    def entries(self) -> dict[int, Entry]:
        done = zip(self.jobs, self.results, strict=False)
        return {job.request.id: got.entry for job, got in done if isinstance(got, Response) and got.entry}

    def settle(self) -> None:
        for job, result in zip(self.jobs, self.results, strict=True):
            if isinstance(result, Exception):
                job.done.set_exception(result)
            else:
                job.done.set_result(result)

    def fail(self, error: Exception) -> None:
        self.results = [Unconfirmed(str(error)) if self.in_doubt else error] * len(self.jobs)
        self.settle()


class Writer:
    def __init__(self, store: Store) -> None:
        self._database, self._cache, self._outbox = store.database, store.cache, store.outbox
        self._waiting = FairQueue()
        self._working: asyncio.Task[None] | None = None

    async def submit(self, request: Request) -> Response:
        """Carry out a request. By the time this returns, it is on disk."""
        job = Job(request, asyncio.get_running_loop().create_future())
        self._waiting.add(job)
        if self._working is None or self._working.done():
            self._working = asyncio.create_task(self._work())
        return await asyncio.shield(job.done)

    async def finish(self, within: float) -> None:
        """Wait that many seconds for the queue to empty, and then fail whatever is left in it."""
        if self._working:
            await asyncio.wait([self._working], timeout=within)
            self._working.cancel()
            await asyncio.wait([self._working], timeout=3)

    async def _work(self) -> None:
        while self._waiting:
            await self._run_batch(_Batch(self._waiting.take(BATCH)))

    async def _run_batch(self, batch: _Batch) -> None:
        try:
            await self._commit(batch)
        except asyncio.CancelledError:
            self._fail_all(batch, Unavailable("the bot had to stop before it answered"))
            raise
        except Unavailable as error:
            self._fail_all(batch, error)
        except Exception as error:
            if len(batch.jobs) == 1:
                batch.fail(error)
                return
            # The database rejected one action's data. The others shouldn't suffer for it.
            self._waiting.give_back(batch.jobs)
            for _ in batch.jobs:
                if self._waiting:
                    await self._run_batch(_Batch(self._waiting.take(1)))
        else:
            batch.settle()

    def _fail_all(self, batch: _Batch, error: Unavailable) -> None:
        """Fail the batch and the whole queue. Otherwise each job would wait for the time-outs before it."""
        batch.fail(error)
        while self._waiting:
            _Batch(self._waiting.take(BATCH)).fail(error)

    async def _commit(self, batch: _Batch) -> None:
        try:
            async with self._database.writing(batch.guild_ids, brief=True) as connection:
                transaction = Transaction(connection, self._cache, self._outbox.lease)
                await transaction.open(batch.guild_ids)
                seen = await journal.already_handled(connection, [job.request.id for job in batch.jobs])
                await self._perform(batch, transaction, seen)
                await transaction.flush()
                batch.in_doubt = bool(transaction.changed)
        except Exception:
            if not (batch.in_doubt and await self._was_saved(batch)):
                raise
        else:
            for campaign_id, campaign in transaction.changed.items():
                self._cache.put(campaign_id, campaign)

    async def _perform(self, batch: _Batch, transaction: Transaction, seen: set[int]) -> None:
        until = time.thread_time() + SLICE
        for job in batch.jobs:
            request = job.request
            if request.id in seen:
                batch.results.append(Repeated())
            else:
                batch.results.append(await _execute_or_fail(transaction, request))
            seen.add(request.id)
            if time.thread_time() > until:
                break
        self._waiting.give_back(batch.jobs[len(batch.results) :])
        del batch.jobs[len(batch.results) :]

    async def _was_saved(self, batch: _Batch) -> bool:
        """Look up a commit that got no answer. Its locks are taken first, so by then it has ended."""
        interaction_id, entry = next(iter(batch.entries.items()))
        deadline = time.monotonic() + self._database.patience
        while True:
            with suppress(Unavailable):
                async with self._database.writing(batch.guild_ids) as connection:
                    stored = await journal.entry_of(connection, interaction_id)
                batch.in_doubt = False
                # The reports are compared, since another process may have handled the same interaction.
                return bool(stored and stored.report.steps == entry.report.steps)
            if time.monotonic() > deadline:
                raise Unavailable("it went away during a commit")
            await asyncio.sleep(0.25)


async def _execute_or_fail(transaction: Transaction, request: Request) -> Response | Exception:
    try:
        return await execute(transaction, request)
    except (SQLAlchemyError, OSError):
        raise
    except Exception as error:  # It needs the past, or a rule has a fault. The others can go ahead.
        return error
