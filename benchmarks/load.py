"""The traffic that is sent, and how it is timed."""

import asyncio
import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from tests.support.payloads import guild_id
from tests.support.stand_in import Reply
from tests.support.wire import Wire, until

MODELS, SERVERS, BURST = 20, 10, 300
ROUND_TRIP = 0.08  # seconds
_PAUSE = 0.02  # seconds between a bystander's rolls
COPY_ENTRY = (
    "INSERT INTO journal SELECT campaign_id, :n, :n, origin, actor, verb, undoable, undoes, "
    "json_set(entry, '$.number', :n) FROM journal WHERE campaign_id = :key AND number = :last"
)


def name(number: int) -> str:
    return f"Model {number}"


async def muster(wire: Wire, servers: Sequence[int], kind: str = "acolyte", models: int = MODELS) -> None:
    """Add the models. Those that a server already has are refused, which does no harm."""
    if not any(command["name"] == "roster" for command in wire.commands):
        return  # the floor keeps nothing
    for number in range(models):
        replies = await asyncio.gather(
            *(wire.slash("roster add", guild=g, name=name(number), kind=kind) for g in servers)
        )
        assert all(reply.shown for reply in replies), f"the bot did not answer: {wire.faults}"


async def roll(wire: Wire, server: int, model: int) -> float:
    """Seconds from sending one command to seeing its result."""
    reply = await wire.slash("casualty", guild=server, name=name(model))
    assert reply.shown, f"the bot did not answer: {wire.faults}"
    assert not reply.private, f"a refusal is no measure of a roll: {reply.text}"
    return reply.shown


async def send_burst(wire: Wire, servers: Sequence[int]) -> list[Reply]:
    return [
        await wire.slash(
            "casualty", guild=servers[n % len(servers)], name=name(n // len(servers) % MODELS), wait=0
        )
        for n in range(BURST)
    ]


async def cleared(replies: list[Reply]) -> float:
    """Commands a second, from the first sent to the last result shown."""
    await until(lambda: all(reply.shown for reply in replies))
    return len(replies) / (max(reply.sent + reply.shown for reply in replies) - replies[0].sent)


async def typing_until_cleared(wire: Wire, replies: list[Reply], server: int) -> list[float]:
    """How long each autocomplete took, of those asked for one after another while a burst lasted."""
    waits, deadline = [], time.monotonic() + 10
    while not all(reply.shown for reply in replies) and time.monotonic() < deadline:
        waits.append((await wire.slash("casualty", guild=server, typing="name", name="Mod")).shown)
    return waits


async def rolling_until_done(wire: Wire, work: asyncio.Future[Any], server: int) -> list[float]:
    """How long each /roll took, of those that another server made while some work lasted."""
    waits = []
    while not work.done():
        waits.append((await wire.slash("roll", guild=server, expression="2d6")).shown)
        await asyncio.sleep(_PAUSE)
    return waits


def peak_memory(pid: int) -> float:
    """In MB of 1,000,000 bytes, as Linux counts a process's resident set."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def swell(database: Path, campaigns: int, entries: int) -> None:
    """Copy the first server's campaign to many other servers, and lengthen its own journal."""
    with closing(sqlite3.connect(database)) as db, db:
        key, length = db.execute(
            "SELECT id, entries FROM campaigns WHERE guild_id = ?", [guild_id(0)]
        ).fetchone()
        copies = [{"n": n, "key": key} for n in range(1, campaigns + 1)]
        db.executemany(
            "INSERT INTO campaigns SELECT :n, :n, settings, next_id, entries, tally, players, outdated "
            "FROM campaigns WHERE id = :key",
            copies,
        )
        db.executemany(
            "INSERT INTO records SELECT :n, id, tag, data, moment FROM records WHERE campaign_id = :key",
            copies,
        )
        later = [{"n": n, "key": key, "last": length} for n in range(length + 1, entries + 1)]
        db.executemany(COPY_ENTRY, later)
        db.executemany(f"INSERT INTO journal_subjects VALUES (:key, 1 + :n % {MODELS}, :n)", later)
        db.execute("UPDATE campaigns SET entries = ? WHERE id = ?", [entries, key])
