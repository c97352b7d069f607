"""DATABASE_URL, as hosts print it. No message here quotes it, since it may hold a password."""

from importlib.util import find_spec
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgres": "postgresql+asyncpg",
    "postgresql": "postgresql+asyncpg",
}
# Meant for other clients. asyncpg would hand them to the server, which refuses what it doesn't know.
_NOT_FOR_ASYNCPG = (
    *("channel_binding", "connect_timeout", "gssencmode", "pgbouncer", "supa"),
    *("keepalives", "keepalives_count", "keepalives_idle", "keepalives_interval"),
)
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


def dsn(url: URL) -> str:
    """A PostgreSQL URL for asyncpg to read itself, since it knows `sslmode` and the like only that way."""
    return url.set(drivername="postgresql").render_as_string(hide_password=False)


def _sqlite(url: URL) -> URL:
    if not url.database or url.database == ":memory:":
        raise BadURL("a SQLite database needs a file, as in sqlite:///aftermath.db")
    file = Path(url.database).expanduser().absolute()
    # Not made here: if a volume failed to mount, the bot would start afresh as if all were lost.
    if not file.parent.is_dir():
        raise BadURL(
            f"the folder {file.parent} doesn't exist. Three slashes start a relative path, four a full one"
        )
    return url.set(database=str(file))


def _postgresql(url: URL) -> URL:
    if "@" in f"{url.host}{url.database}":
        raise BadURL("write an @ in the password as %40")
    if not find_spec("asyncpg"):
        raise BadURL('PostgreSQL needs the postgres extra. In a checkout: pip install ".[postgres]"')
    if isinstance(ssl := url.query.get("ssl"), str):
        url = url.update_query_dict({"sslmode": {"true": "require", "false": "disable"}.get(ssl, ssl)})
    return url.difference_update_query(("ssl", *_NOT_FOR_ASYNCPG))
