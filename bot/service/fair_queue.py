"""The writer's queue, in which servers take turns so that one's flood can't starve the others."""

import asyncio
from collections import OrderedDict, deque
from typing import NamedTuple

from bot.service.requests import Request, Response


class Job(NamedTuple):
    request: Request
    done: asyncio.Future[Response]


class FairQueue:
    """Each server's own jobs keep their order."""

    def __init__(self) -> None:
        self._queues: OrderedDict[int, deque[Job]] = OrderedDict()

    def __bool__(self) -> bool:
        return bool(self._queues)

    def add(self, job: Job) -> None:
        self._queues.setdefault(job.request.guild_id, deque()).append(job)

    def take(self, most: int) -> list[Job]:
        taken: list[Job] = []
        while self._queues and len(taken) < most:
            guild_id, queue = self._queues.popitem(last=False)
            taken.append(queue.popleft())
            if queue:
                self._queues[guild_id] = queue
        return taken

    def give_back(self, jobs: list[Job]) -> None:
        """Jobs that were taken but not begun are the next to go."""
        for job in reversed(jobs):
            self._queues.setdefault(job.request.guild_id, deque()).appendleft(job)
            self._queues.move_to_end(job.request.guild_id, last=False)
