"""The one writer. Actions that wait together are committed together, and so share one sync to disk."""

import asyncio
import logging
from collections import deque
from dataclasses import dataclass

from sqlalchemy import bindparam, delete, select
from sqlalchemy.exc import SQLAlchemyError

from bot.store.campaigns import Cache
from bot.store.database import Database
from bot.store.requests import Answer, Repeated, Request
from bot.store.schema import journal, outbox
from bot.store.transaction import Transaction
from rules.dice import Dice

log = logging.getLogger(__name__)

BATCH = 100

_SEEN = select(journal.c.interaction_id).where(journal.c.interaction_id.in_(bindparam("ids", expanding=True)))
_MARK_POSTED = delete(outbox).where(outbox.c.interaction_id == bindparam("id"))


@dataclass(frozen=True)
class _Job:
    request: Request
    done: asyncio.Future[Answer]


class Writer:
    def __init__(self, database: Database, cache: Cache, dice: Dice) -> None:
        self._database, self._cache, self._dice = database, cache, dice
        self._waiting: deque[_Job] = deque()
        self._working: asyncio.Task[None] | None = None
        self.posted: set[int] = set()  # results that were shown, and are still to leave the outbox

    async def submit(self, request: Request) -> Answer:
        """Carry out a request. By the time this returns, it is on disk."""
        job = _Job(request, asyncio.get_running_loop().create_future())
        self._waiting.append(job)
        self._wake()
        return await asyncio.shield(job.done)

    def mark_posted(self, interaction_id: int) -> None:
        self.posted.add(interaction_id)
        self._wake()

    async def finish(self) -> None:
        if self._working:
            await self._working

    def _wake(self) -> None:
        if self._working is None or self._working.done():
            self._working = asyncio.create_task(self._work())

    async def _work(self) -> None:
        while self._waiting or self.posted:
            jobs = [self._waiting.popleft() for _ in range(min(BATCH, len(self._waiting)))]
            try:
                results = await self._commit([job.request for job in jobs])
            except Exception as error:
                if not jobs and not self._waiting:
                    log.warning("Could not note results as posted; the next action will: %s", error)
                    return
                results = [error] * len(jobs)
            for job, result in zip(jobs, results, strict=True):
                if isinstance(result, Exception):
                    job.done.set_exception(result)
                else:
                    job.done.set_result(result)

    async def _commit(self, requests: list[Request]) -> list[Answer | Exception]:
        guild_ids, posted = {request.guild_id for request in requests}, list(self.posted)
        results: list[Answer | Exception] = []
        async with self._database.writing(guild_ids) as connection:
            transaction = Transaction(connection, self._cache, self._dice)
            if requests:
                await transaction.open(guild_ids)
                seen = set(await connection.scalars(_SEEN, {"ids": [request.id for request in requests]}))
                for request in requests:
                    results.append(Repeated() if request.id in seen else await _answer(transaction, request))
                    seen.add(request.id)
                await transaction.flush()
            if posted:
                await connection.execute(_MARK_POSTED, [{"id": key} for key in posted])
        self.posted.difference_update(posted)
        for campaign_id, campaign in transaction.changed.items():
            self._cache.put(campaign_id, campaign)
        return results


async def _answer(transaction: Transaction, request: Request) -> Answer | Exception:
    try:
        return await transaction.answer(request)
    except (SQLAlchemyError, OSError):
        raise
    except Exception as error:  # a rule's own fault: it changed nothing, so the others go ahead
        return error
