"""DATABASE_URL, as hosts print it. No message here quotes it, since it may hold a password."""

import os
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgres": "postgresql+asyncpg",
    "postgresql": "postgresql+asyncpg",
}
# Meant for other clients. asyncpg would hand them to the server, which refuses what it doesn't know.
_IGNORED = (
    *("channel_binding", "connect_timeout", "gssencmode", "sslcompression", "sslsni", "load_balance_hosts"),
    *("keepalives", "keepalives_count", "keepalives_idle", "keepalives_interval"),
    *("connection_limit", "pool_timeout", "fallback_application_name"),
)
_POOLER_OPTIONS = ("pgbouncer", "supa")
_FILE_OPTIONS = ("sslrootcert", "sslcert", "sslkey", "sslcrl")
_TLS_DETAILS = ("sslcert", "sslkey", "sslcrl", "ssl_min_protocol_version", "ssl_max_protocol_version")
_EXAMPLES = "sqlite:///aftermath.db or postgresql://user:password@host/database"


class BadURL(Exception):
    """The message says what to change."""


def async_url(written: str) -> URL:
    """The URL with its async driver filled in, once it is known to be usable."""
    try:
        url = make_url(written.strip())
    except (ArgumentError, ValueError):
        raise BadURL(f"it should read like {_EXAMPLES}") from None
    if url.get_backend_name() not in _DRIVERS:
        raise BadURL(f"the database must be SQLite or PostgreSQL, as in {_EXAMPLES}")
    url = url.set(drivername=_DRIVERS[url.get_backend_name()])
    return _sqlite(url) if url.get_backend_name() == "sqlite" else _postgresql(url)


def sqlite_file(url: URL) -> Path | None:
    return Path(url.database) if url.get_backend_name() == "sqlite" and url.database else None


def passwords(written: str) -> list[str]:
    url = async_url(written)
    in_query = (url.normalized_query.get(key, ()) for key in ("password", "sslpassword"))
    return [password for given in ([url.password], *in_query) for password in given if password]


def ignored_options(written: str) -> list[str]:
    """The options that have no effect. Hosts print them in their URLs, so they don't stop the bot."""
    url = make_url(written.strip())
    return [key for key in url.query if key in _IGNORED or url.get_backend_name() == "sqlite"]


def asyncpg_arguments(url: URL) -> dict[str, Any]:
    """How to connect to PostgreSQL. asyncpg reads the URL itself, since it knows `sslmode` only that way."""
    arguments: dict[str, Any] = {}
    if _is_pooled(url):
        # Each transaction may get another of the server's connections, so no statement is kept prepared.
        arguments |= {
            "statement_cache_size": 0,
            "prepared_statement_cache_size": 0,
            "prepared_statement_name_func": lambda: "",
        }
    if url.query.get("sslrootcert") == "system":
        arguments["ssl"] = True  # asyncpg's way to say verify-full against the system's certificates
        url = url.difference_update_query(("sslrootcert", "sslmode"))
    url = url.difference_update_query(_POOLER_OPTIONS).set(drivername="postgresql")
    return arguments | {"dsn": url.render_as_string(hide_password=False)}


def _is_pooled(url: URL) -> bool:
    """Supabase marks its pooled URLs with `supa=base-pooler.x`."""
    said = str(url.query.get("pgbouncer", "false")).lower()
    return said not in ("false", "0", "no", "off") or "pooler" in url.query.get("supa", "")


def _sqlite(url: URL) -> URL:
    if not url.database or url.database == ":memory:":
        raise BadURL("a SQLite database needs a file, as in sqlite:///aftermath.db")
    file = Path(url.database).expanduser().absolute()
    # Not made here: if a volume failed to mount, the bot would start afresh as if all were lost.
    if not file.parent.is_dir():
        raise BadURL(
            f"the folder {file.parent} doesn't exist. Three slashes start a relative path, four a full one"
        )
    return url.set(database=str(file), query={})


def _postgresql(url: URL) -> URL:
    if "@" in f"{url.host}{url.database}":
        raise BadURL("write an @ in the password as %40")
    if not find_spec("asyncpg"):
        raise BadURL('PostgreSQL needs the postgres extra. In a checkout: pip install ".[postgres]"')
    if isinstance(ssl := url.query.get("ssl"), str):
        url = url.update_query_dict({"sslmode": {"true": "require", "false": "disable"}.get(ssl, ssl)})
    _check_tls(url)
    return url.difference_update_query(("ssl", *_IGNORED))


def _check_tls(url: URL) -> None:
    options = {key: values[-1] for key, values in url.normalized_query.items()}
    if options.get("sslrootcert") == "system":
        del options["sslrootcert"]
        # As in psql: anyone can get a certificate that the system trusts, so only the host's name protects.
        if options.get("sslmode", "verify-full") != "verify-full":
            raise BadURL("with sslrootcert=system, sslmode must be verify-full or left out")
        for key in _TLS_DETAILS:
            if key in options:
                raise BadURL(f"with {key}, sslrootcert must name a file and can't be system")
    if options.get("sslmode") not in ("require", "verify-ca", "verify-full"):
        return
    for key in _FILE_OPTIONS:
        if key in options and not os.access(options[key], os.R_OK):
            raise BadURL(f"the file that {key} names is missing, or the bot may not read it")
