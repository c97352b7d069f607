"""A consistent copy of a SQLite database, taken while the bot goes on writing to it."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path


class BackupFailed(Exception):
    """The message names the cause."""


def back_up(database: Path, copy: Path) -> None:
    """The copy is one self-contained file, and gets its name only once it is whole and checked."""
    if not database.is_file():
        raise BackupFailed(f"there is no database at {database}. Run this with the bot's DATABASE_URL")
    if copy.is_dir() or (copy.exists() and copy.stat().st_size):
        raise BackupFailed(f"{copy} already exists. Name a new file")
    if not copy.parent.is_dir():
        raise BackupFailed(f"the folder {copy.parent} doesn't exist")
    try:
        with tempfile.TemporaryDirectory(dir=copy.parent) as folder:
            partial = Path(folder, copy.name)
            partial.touch(mode=0o600)
            _copy(database, partial)
            with partial.open("r+b") as written:
                os.fsync(written.fileno())
            partial.replace(copy)
    except (sqlite3.Error, OSError) as error:
        raise BackupFailed(str(error)) from error


def _copy(database: Path, copy: Path) -> None:
    with closing(sqlite3.connect(database)) as source, closing(sqlite3.connect(copy)) as target:
        source.backup(target)  # in one step, so from one snapshot
        target.execute("PRAGMA journal_mode=DELETE")
        if target.execute("PRAGMA quick_check").fetchone() != ("ok",):
            raise BackupFailed(f"{database} is damaged")
        # The live bot shows these results. Restoring the copy next week must not post them again.
        if target.execute("SELECT 1 FROM sqlite_master WHERE name = 'outbox'").fetchone():
            with target:
                target.execute("DELETE FROM outbox")
