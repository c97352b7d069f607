"""The writer's queue, in which servers take turns so that one's flood can't starve the others."""

import asyncio
from collections import OrderedDict, deque
from dataclasses import dataclass

from bot.store.requests import Answer, Request


@dataclass(frozen=True)
class Job:
    request: Request
    done: asyncio.Future[Answer]


class Turns:
    """Each server's own jobs keep their order."""

    def __init__(self) -> None:
        self._lines: OrderedDict[int, deque[Job]] = OrderedDict()

    def __bool__(self) -> bool:
        return bool(self._lines)

    def add(self, job: Job) -> None:
        self._lines.setdefault(job.request.guild_id, deque()).append(job)

    def take(self, most: int) -> list[Job]:
        taken: list[Job] = []
        while self._lines and len(taken) < most:
            guild_id, line = self._lines.popitem(last=False)
            taken.append(line.popleft())
            if line:
                self._lines[guild_id] = line
        return taken

    def give_back(self, jobs: list[Job]) -> None:
        """Jobs that were taken but not begun are the next to go."""
        for job in reversed(jobs):
            self._lines.setdefault(job.request.guild_id, deque()).appendleft(job)
            self._lines.move_to_end(job.request.guild_id, last=False)
