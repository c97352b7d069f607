"""The `aftermath` command."""

import argparse
import asyncio
import contextlib
import signal
import sys
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from pydantic import ValidationError

from bot.serve import serve
from bot.settings import HostSettings
from bot.store.backup import BackupFailed, back_up
from bot.store.urls import BadURL, async_url, sqlite_file

_NO_TOKEN = """\
DISCORD_TOKEN is not set. To get a token:
  1. Open https://discord.com/developers/applications and choose New Application.
  2. On its Bot page, choose Reset Token and copy the token.
  3. Put DISCORD_TOKEN=<the token> in a file called .env here, or in the environment.
The bot then logs the link that invites it to your server."""


def main() -> int | str:
    """Returns the exit status, or one plain line that says what went wrong."""
    arguments = _parser().parse_args()
    try:
        with contextlib.suppress(KeyboardInterrupt):
            return _run(arguments)
    except BadURL as error:
        return f"DATABASE_URL can't be used: {error}"
    except BackupFailed as error:
        return f"No backup was made: {error}"
    return 0


def _run(arguments: argparse.Namespace) -> int | str:
    if arguments.command == "demo":
        return _demo(arguments.port, open_browser=not arguments.no_browser)
    try:
        settings = HostSettings()
    except ValidationError as error:
        faults = (f"{str(fault['loc'][0]).upper()}: {fault['msg']}" for fault in error.errors())
        return "; ".join(faults).replace("Value error, ", "")
    except (UnicodeError, OSError) as error:
        return f".env can't be read as UTF-8 text: {error}"
    if arguments.command == "backup":
        return _backup(settings, arguments.file)
    if settings.discord_token:
        return asyncio.run(serve(settings, settings.discord_token.get_secret_value()))
    if not (sys.stdin.isatty() or sys.stdout.isatty()):
        return _NO_TOKEN + "\nTo try it without a token, run: aftermath demo"
    print(_NO_TOKEN, "Meanwhile, here is the demo.", sep="\n\n")
    return _demo(None, open_browser=True)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="aftermath",
        description="A Discord campaign keeper. With no command, runs the bot with DISCORD_TOKEN.",
    )
    parser.add_argument("--version", action="version", version=version("aftermath-bot"))
    commands = parser.add_subparsers(dest="command")
    demo = commands.add_parser("demo", help="try the bot in a simulated Discord, in the browser")
    demo.add_argument("--port", type=int, help="the loopback port to serve on (default: any free one)")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    backup = commands.add_parser("backup", help="copy the SQLite database, even while the bot is running")
    backup.add_argument("file", type=Path, metavar="FILE", help="the copy to make; it must not exist yet")
    return parser


def _backup(settings: HostSettings, copy: Path) -> int | str:
    database = sqlite_file(async_url(settings.database_url.get_secret_value()))
    if database is None:
        return "This command copies a SQLite database. Back PostgreSQL up with pg_dump."
    back_up(database, copy.expanduser())
    print(f"Backed {database} up to {copy}")
    return 0


def _demo(port: int | None, *, open_browser: bool) -> int | str:
    if not find_spec("simcord"):
        return 'The demo needs the demo extra. In a checkout: pip install ".[demo]"'
    from bot import demo

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it tidies up, as on Ctrl+C
    try:
        asyncio.run(demo.serve(port, open_browser=open_browser))
    except OSError as error:
        return f"The demo could not start: {error}"
    return 0
