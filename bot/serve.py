"""The bot as a process: its log, its signals, and one plain line for each way in which it can't start."""

import asyncio
import contextlib
import gc
import logging
import os
import signal
import sys
from collections.abc import Iterable
from urllib.parse import quote

import aiohttp
import discord
from sqlalchemy.exc import SQLAlchemyError

from bot import private_apis
from bot.client import Aftermath
from bot.settings import HostSettings
from bot.store.backup import BackupFailed
from bot.store.database import Unavailable
from bot.store.store import Store
from bot.store.upgrade import TooNew
from bot.store.urls import ignored_options, passwords
from bot.sync import CommandsRejected

log = logging.getLogger(__name__)

SPARE_LOGINS = 50  # of the day's allowance, left for reconnecting

_WRONG_TOKEN = "Discord refused DISCORD_TOKEN. Reset it on your application's Bot page, and set it again."
_CERTIFICATE_ADVICE = (
    "On macOS, run Install Certificates.command, in Python's folder under Applications. "
    "Elsewhere, install the system's root certificates and check the clock."
)
_CLOSE_CODES = {
    4004: _WRONG_TOKEN,
    4010: "Discord refused SHARD_COUNT or SHARD_IDS.",
    4011: "Discord needs more shards for this many servers. Raise SHARD_COUNT, or leave it unset.",
}


class RedactingFormatter(logging.Formatter):
    """Blanks out secrets, whichever library's message or traceback they turn up in."""

    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        spellings = {spelling for secret in secrets for spelling in (secret, quote(secret, safe=""))}
        self._secrets = sorted(spellings, key=len, reverse=True)

    def format(self, record: logging.LogRecord) -> str:
        return self.redact(super().format(record))

    def redact(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, "***")
        return text


async def serve(settings: HostSettings, token: str) -> int | str:
    """Returns 0 once told to stop, or the line that says what went wrong."""
    # While a thread runs a large import, the loop waits this long after each read, write and statement.
    sys.setswitchinterval(0.001)
    url = settings.database_url.get_secret_value()
    store = Store(url, patience=settings.database_timeout)
    formatter = RedactingFormatter(filter(None, [token, *passwords(url), os.environ.get("PGPASSWORD")]))
    handler = logging.StreamHandler()
    handler.setFormatter(formatter)
    logging.basicConfig(handlers=[handler], level=logging.WARNING)
    logging.getLogger("bot").setLevel(settings.log_level)
    if ignored := ignored_options(url):
        log.warning("These options of DATABASE_URL have no effect: %s", ", ".join(ignored))

    async with Aftermath(store, shard_count=settings.shard_count, shard_ids=settings.shard_ids) as bot:
        running = asyncio.create_task(_run(bot, token))
        for stop in (signal.SIGTERM, signal.SIGINT):
            with contextlib.suppress(NotImplementedError):  # Windows, where Ctrl+C cancels this task
                asyncio.get_running_loop().add_signal_handler(stop, running.cancel)
        try:
            failure = await running
        except asyncio.CancelledError:
            await bot.wind_down()
            return 0
    return " ".join(formatter.redact(failure).split()) if failure else 0


async def _run(bot: Aftermath, token: str) -> str | None:
    try:
        private_apis.check(bot)
        await bot.login(token)
        # Discord resets the token of a bot that uses up its logins, as one in a crash loop would.
        advised, logins = await private_apis.fetch_login_allowance(bot)
        if logins["remaining"] < len(bot.shard_ids or range(bot.shard_count or advised)) + SPARE_LOGINS:
            minutes = logins["reset_after"] // 60_000 + 1
            return f"Today's logins to Discord are nearly used up. They are renewed in {minutes} minutes."
        # What is loaded by now stays for good, and searching it for garbage would stall every burst.
        gc.collect()
        gc.freeze()
        # Most objects die with their command, so frequent collections find little, and slow a burst.
        # Survivors move on at the next one, so that no pause is long while a whole ledger is being read.
        gc.set_threshold(100_000, 0, 50)
        await bot.connect()
    except private_apis.UnsupportedDependency as error:
        return f"The bot can't run: {error}. Install Aftermath again, with the versions that it asks for."
    except discord.LoginFailure:
        return _WRONG_TOKEN
    except discord.ConnectionClosed as error:
        return _CLOSE_CODES.get(error.code, f"Discord closed the connection with code {error.code}.")
    except CommandsRejected as error:
        return f"Discord rejected the bot's commands: {str(error)[:600]}"
    except TooNew as error:
        return f"The database can't be used: {error}. Upgrade Aftermath, or restore a backup."
    except BackupFailed as error:
        return f"The database was not migrated, since it could not be backed up first: {error}"
    except (Unavailable, SQLAlchemyError) as error:
        return f"The database can't be opened: {getattr(error, 'orig', error)}"
    except aiohttp.ClientConnectorCertificateError as error:
        return f"Python doesn't trust Discord's certificate: {error.certificate_error}. {_CERTIFICATE_ADVICE}"
    except (aiohttp.ClientError, discord.HTTPException, discord.GatewayNotFound, OSError) as error:
        return f"Discord can't be reached: {str(error)[:300] or 'it did not answer in time'}"
    return None
