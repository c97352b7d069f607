"""The `aftermath` command."""

import argparse
import asyncio
import contextlib
import logging
import signal
import sys
from importlib.metadata import version
from importlib.util import find_spec

import aiohttp
import discord
from pydantic import ValidationError
from sqlalchemy.exc import SQLAlchemyError

from bot.client import Aftermath
from bot.settings import Settings
from bot.store.store import Store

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
        settings = Settings()
    except ValidationError as error:
        return "; ".join(f"{str(fault['loc'][0]).upper()}: {fault['msg']}" for fault in error.errors())
    with contextlib.suppress(KeyboardInterrupt):
        if arguments.command == "demo":
            return _demo(arguments.port, open_browser=not arguments.no_browser)
        if settings.discord_token:
            return asyncio.run(_serve(settings, settings.discord_token.get_secret_value().strip()))
        if not (sys.stdin.isatty() or sys.stdout.isatty()):
            return _NO_TOKEN + "\nTo try it without a token, run: aftermath demo"
        print(_NO_TOKEN, "Meanwhile, here is the demo.", sep="\n\n")
        return _demo(None, open_browser=True)
    return 0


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
    return parser


def _demo(port: int | None, *, open_browser: bool) -> int | str:
    if not find_spec("simcord"):
        return 'The demo needs the demo extra. In a checkout: pip install ".[demo]"'
    from bot.demo import serve

    try:
        asyncio.run(serve(port, open_browser=open_browser))
    except OSError as error:
        return f"The demo could not start: {error}"
    return 0


async def _serve(settings: Settings, token: str) -> int | str:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # the bot has no use for voice
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s", level=logging.WARNING)
    logging.getLogger("bot").setLevel(settings.log_level)
    try:
        store = Store(settings.database_url.get_secret_value())
    except (ValueError, SQLAlchemyError) as error:
        return f"DATABASE_URL can't be used: {error}"
    async with Aftermath(store) as bot:
        running = asyncio.ensure_future(bot.start(token))
        with contextlib.suppress(NotImplementedError):  # Windows has only Ctrl+C
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, running.cancel)
        try:
            await running
        except asyncio.CancelledError:
            return 0
        except discord.LoginFailure:
            return "Discord refused DISCORD_TOKEN. Reset it on your application's Bot page, and set it again."
        except SQLAlchemyError as error:
            return f"The database can't be opened: {getattr(error, 'orig', error)}"
        except (aiohttp.ClientError, discord.HTTPException, discord.GatewayNotFound, OSError) as error:
            return f"Discord can't be reached: {error}"
    return 0
