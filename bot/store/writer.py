"""The one writer. Actions that wait together are committed together, and so share one sync to disk."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass, field

from sqlalchemy import bindparam, select
from sqlalchemy.exc import SQLAlchemyError

from bot.store.campaigns import Cache
from bot.store.database import Database, Unavailable
from bot.store.outbox import Outbox
from bot.store.requests import Answer, Repeated, Request
from bot.store.schema import journal
from bot.store.transaction import Transaction
from bot.store.turns import Job, Turns
from rules.dice import Dice
from rules.journal import Entry

BATCH = 100
SLICE = 0.02  # seconds of processor time, after which a batch takes on no more and the loop gets a turn

_SEEN = select(journal.c.interaction_id).where(journal.c.interaction_id.in_(bindparam("ids", expanding=True)))
_ENTRY = select(journal.c.entry).where(journal.c.interaction_id == bindparam("id"))


class Unconfirmed(Unavailable):
    """The database went away in the middle of a commit, so the action may or may not be saved."""


@dataclass
class _Batch:
    jobs: list[Job]
    results: list[Answer | Exception] = field(default_factory=list)
    in_doubt: bool = False  # the commit was sent, and how it ended isn't known

    @property
    def guild_ids(self) -> set[int]:
        return {job.request.guild_id for job in self.jobs}

    @property
    def entries(self) -> dict[int, Entry]:
        done = zip(self.jobs, self.results, strict=False)
        return {job.request.id: got.entry for job, got in done if isinstance(got, Answer) and got.entry}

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
    def __init__(self, database: Database, cache: Cache, outbox: Outbox, dice: Dice) -> None:
        self._database, self._cache, self._outbox, self._dice = database, cache, outbox, dice
        self._waiting = Turns()
        self._working: asyncio.Task[None] | None = None

    async def submit(self, request: Request) -> Answer:
        """Carry out a request. By the time this returns, it is on disk."""
        job = Job(request, asyncio.get_running_loop().create_future())
        self._waiting.add(job)
        if self._working is None or self._working.done():
            self._working = asyncio.create_task(self._work())
        return await asyncio.shield(job.done)

    async def finish(self, within: float) -> None:
        """Let what is waiting be done. If the database takes longer than that, turn it away."""
        if self._working:
            await asyncio.wait([self._working], timeout=within)
            self._working.cancel()
            await asyncio.wait([self._working], timeout=3)

    async def _work(self) -> None:
        while self._waiting:
            await self._carry_out(_Batch(self._waiting.take(BATCH)))

    async def _carry_out(self, batch: _Batch) -> None:
        try:
            await self._commit(batch)
        except asyncio.CancelledError:
            self._turn_away(batch, Unavailable("the bot had to stop before it answered"))
            raise
        except Unavailable as error:
            self._turn_away(batch, error)
        except Exception as error:
            if len(batch.jobs) == 1:
                batch.fail(error)
                return
            # The database rejected one action's data. The others shouldn't suffer for it.
            self._waiting.give_back(batch.jobs)
            for _ in batch.jobs:
                if self._waiting:
                    await self._carry_out(_Batch(self._waiting.take(1)))
        else:
            batch.settle()

    def _turn_away(self, batch: _Batch, error: Unavailable) -> None:
        """Those behind the batch are told too, or each would wait out the time-outs of all before it."""
        batch.fail(error)
        while self._waiting:
            _Batch(self._waiting.take(BATCH)).fail(error)

    async def _commit(self, batch: _Batch) -> None:
        try:
            async with self._database.writing(batch.guild_ids, brief=True) as connection:
                transaction = Transaction(connection, self._cache, self._dice, self._outbox.lease)
                await transaction.open(batch.guild_ids)
                seen = await connection.scalars(_SEEN, {"ids": [job.request.id for job in batch.jobs]})
                await self._perform(batch, transaction, set(seen))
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
            batch.results.append(Repeated() if request.id in seen else await _answer(transaction, request))
            seen.add(request.id)
            if time.thread_time() > until:
                break
        self._waiting.give_back(batch.jobs[len(batch.results) :])
        del batch.jobs[len(batch.results) :]

    async def _was_saved(self, batch: _Batch) -> bool:
        """Find out how a commit ended. Taking its locks again waits until it has."""
        interaction_id, entry = next(iter(batch.entries.items()))
        deadline = time.monotonic() + self._database.patience
        while True:
            with suppress(Unavailable):
                async with self._database.writing(batch.guild_ids) as connection:
                    stored = await connection.scalar(_ENTRY, {"id": interaction_id})
                batch.in_doubt = False
                # The dice too, since a process with the same shard may have rolled it meanwhile.
                return bool(stored and Entry.model_validate_json(stored).report.steps == entry.report.steps)
            if time.monotonic() > deadline:
                raise Unavailable("it went away during a commit")
            await asyncio.sleep(0.25)


async def _answer(transaction: Transaction, request: Request) -> Answer | Exception:
    try:
        return await transaction.answer(request)
    except (SQLAlchemyError, OSError):
        raise
    except Exception as error:  # a rule's own fault: it changed nothing, so the others go ahead
        return error
