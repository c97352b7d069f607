"""What one server's heaviest legal requests cost everybody else."""

import asyncio
import signal
import sqlite3
import time
from collections.abc import Awaitable
from contextlib import closing
from pathlib import Path

import psutil

from benchmarks import load
from benchmarks.target import Target
from rules.formats.table_file import MAX_TABLES
from rules.records import MAX_HOMEBREW_ROWS, MAX_MODELS
from tests.support import costly
from tests.support.payloads import guild_id
from tests.support.stand_in import Reply
from tests.support.wire import Wire, serve

BYSTANDER, COSTLY, FULL, LONG, ABROAD = range(5)  # servers
IMPORTS, ENTRIES = 8, 6500


class Bench:
    """Runs commands while another server keeps rolling, and notes that server's slowest answer."""

    def __init__(self, wire: Wire) -> None:
        self.wire = wire
        self.slowest = self.peak = 0.0

    def file(self, name: str, content: bytes) -> Path:
        path = self.wire.folder / name
        path.write_bytes(content)
        return path

    async def case(self, label: str, command: Awaitable[Reply], expected: str) -> Reply:
        running = asyncio.ensure_future(command)
        waits = await load.rolling_until_done(self.wire, running, BYSTANDER)
        reply = running.result()
        assert expected in reply.text, f"{label}: {reply.text[:500]}"
        memory = load.peak_memory(self.wire.processes[0].pid)
        self.slowest, self.peak = max(self.slowest, *waits), max(self.peak, memory)
        print(f"{label:44} {reply.shown:8.2f} {1000 * max(waits):16.0f} {memory:9.0f}")
        return reply


def roster(round_: int) -> bytes:
    """As many models as a campaign holds. Each round changes every one of them."""
    rows = (
        f"{load.name(n)},acolyte,{round_ + 1},{4 + round_ % 2},{3 + round_ % 2},{8 + round_},Find {round_}"
        for n in range(MAX_MODELS)
    )
    return "\n".join(["name,kind,xp,move,hit,wounds,items", *rows]).encode()


def tables() -> bytes:
    """As many tables and rows as a campaign holds."""
    size = MAX_HOMEBREW_ROWS // MAX_TABLES
    rows = ",".join(
        f'{{roll="{n}",name="Find {n}",effect="It is worth {n} XP."}}' for n in range(1, size + 1)
    )
    return "\n".join(
        f'[t{n}]\ntitle="t{n}"\ndie="D{size}"\nrows=[{rows}]' for n in range(MAX_TABLES)
    ).encode()


async def too_costly(bench: Bench) -> None:
    def slash(path: str, **options: object) -> Awaitable[Reply]:
        return bench.wire.slash(path, guild=COSTLY, **options)

    tree = bench.file("tree.toml", costly.tree_of_large_dice())
    await bench.case("import a tree of large dice", slash("table import", file=tree), "151 tables")
    await bench.case("roll on it", slash("table roll", table="top"), "top: ")
    await bench.case("its odds", slash("odds", table="top"), "Odds: top")
    sheet = bench.file("shared.xlsx", costly.shared_sheet())
    await bench.case("a workbook of one vast sheet, 2,000 times", slash("roster import", file=sheet), "cells")
    for label, padded, refusal in (
        ("an export with 60 MB under an unknown key", costly.padded_export(), "can't be imported"),
        (
            "an export with 60 MB in one record",
            costly.padded_export(b'"records": [[', b"]]"),
            "more memory",
        ),
    ):
        await bench.case(label, slash("campaign import", file=bench.file("padded.gz", padded)), refusal)


async def a_long_journal(bench: Bench) -> None:
    for by, refusal in (("bob", "Only a Campaign Master"), ("gm", "can't be undone")):
        undo = bench.wire.slash("undo", guild=LONG, by=by, entry=1)
        await bench.case(f"/undo entry:1 of {ENTRIES:,}, by {by}", undo, refusal)
    await bench.case("its chronicle", bench.wire.slash("log", guild=LONG, download=True), "2,000")


async def at_the_limits(bench: Bench) -> None:
    def slash(path: str, **options: object) -> Awaitable[Reply]:
        return bench.wire.slash(path, guild=FULL, **options)

    for number in range(IMPORTS):
        models = bench.file("roster.csv", roster(number))
        await bench.case("import 1,000 models", slash("roster import", file=models), "Roster imported")
    await bench.case("/undo that", slash("undo"), "Undone")
    many = bench.file("tables.toml", tables())
    await bench.case("import 200 tables of 10,000 rows", slash("table import", file=many), "200 tables")
    await bench.case("/log", slash("log"), "Log")
    await bench.case("its chronicle", slash("log", download=True), "Chronicle")
    export = await bench.case("/campaign export", slash("campaign export"), "as a file")
    (content,) = export.files.values()
    bringing = bench.wire.slash("campaign import", guild=ABROAD, file=bench.file("export.json", content))
    await bench.case("/campaign import", bringing, "is imported")
    await bench.case("/undo its tables there", bench.wire.slash("undo", guild=ABROAD), "Undone")


async def stopping(bench: Bench) -> tuple[float, int]:
    """The seconds that SIGTERM takes while the worker is busy, and how many processes outlive the bot."""
    process = bench.wire.processes[0]
    padded = bench.file("padded.gz", costly.slow_export())
    await bench.wire.slash("campaign import", guild=COSTLY, file=padded, wait=3)
    children, started = psutil.Process(process.pid).children(), time.monotonic()
    process.send_signal(signal.SIGTERM)
    await process.wait()
    seconds = time.monotonic() - started
    await asyncio.sleep(1)
    return seconds, sum(each.is_running() and each.status() != psutil.STATUS_ZOMBIE for each in children)


def lengthen_journal(database: Path) -> None:
    """Repeat the server's last entry, which changed the model that its first entry added."""
    with closing(sqlite3.connect(database)) as db, db:
        key, length = db.execute(
            "SELECT id, entries FROM campaigns WHERE guild_id = ?", [guild_id(LONG)]
        ).fetchone()
        later = [{"n": n, "key": key, "last": length} for n in range(length + 1, ENTRIES + 1)]
        db.executemany(load.COPY_ENTRY, later)
        db.executemany(
            "INSERT INTO journal_subjects SELECT campaign_id, record_id, :n FROM journal_subjects "
            "WHERE campaign_id = :key AND number = :last",
            later,
        )
        db.execute("UPDATE campaigns SET entries = ? WHERE id = ?", [ENTRIES, key])


async def measure() -> list[Target]:
    async with serve(guilds=5) as wire:
        wire.env["LOG_LEVEL"] = "INFO"
        await wire.start_bot()
        await load.muster(wire, [BYSTANDER, LONG], models=1)
        await wire.slash("casualty", guild=LONG, name=load.name(0), dice="6")
        await wire.stop_bots()
        lengthen_journal(wire.folder / "bot.db")
        await wire.start_bot()
        bench = Bench(wire)
        print(f"{'':44} {'took, s':>8} {'other roll, ms':>16} {'peak, MB':>9}")
        for cases in (too_costly, a_long_journal, at_the_limits):
            await cases(bench)
        seconds, left = await stopping(bench)
    return [
        Target("another server's slowest /roll during heavy work, ms", 1000 * bench.slowest, most=250),
        Target("the main process's peak memory during heavy work, MB", bench.peak, most=200),
        Target("SIGTERM during heavy work, seconds", seconds, most=20),
        Target("processes left after it", left, most=0),
    ]
