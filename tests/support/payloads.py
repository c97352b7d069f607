"""Discord's JSON, as far as the loopback stand-in needs it."""

import hashlib
import itertools
import time
from collections.abc import Iterable, Iterator
from pathlib import PurePath
from typing import Any

Json = dict[str, Any]

APP_ID = 900_000_000_000_000_001
ADMIN, PLAYER = str((1 << 51) - 1), str(0x400 | 0x800 | 0x4000 | 0x8000 | 1 << 31 | 1 << 38)
EPHEMERAL, LOADING = 64, 128
WITHOUT_BOT = str(0x4000 | 0x8000)  # what an app may do where it has commands and no bot user
PUBLIC_THREAD, PRIVATE_THREAD = 3, 4  # the rooms that are threads, both under room 1
STAMP = "2026-01-01T00:00:00+00:00"

_serial = itertools.count()


def snowflake(seconds_ago: float = 0) -> int:
    return (int((time.time() - seconds_ago) * 1000) - 1_420_070_400_000) << 22 | next(_serial) % (1 << 22)


def guild_id(number: int) -> int:
    """Consecutive numbers fall on consecutive shards. A guild's channels are its id + 1 and + 2."""
    return (10**11 + number) << 22


def user(name: str) -> Json:
    uid = APP_ID if name == "bot" else 10**17 + int.from_bytes(name.encode()[:6], "big")
    return {"id": str(uid), "username": name, "discriminator": "0", "avatar": None, "bot": name == "bot"}


def member(name: str) -> Json:
    """The user called 'gm' owns every guild; anyone else is a plain member."""
    rights = ADMIN if name == "gm" else PLAYER
    return {"user": user(name), "roles": [], "joined_at": STAMP, "flags": 0, "permissions": rights}


def channel(gid: int, number: int) -> Json:
    plain = {
        "id": str(gid + number),
        "guild_id": str(gid),
        "type": 0,
        "name": f"table-{number}",
        "position": number,
        "permission_overwrites": [],
        "nsfw": False,
        "parent_id": None,
    }
    if number not in (PUBLIC_THREAD, PRIVATE_THREAD):
        return plain
    return plain | {
        "type": 11 if number == PUBLIC_THREAD else 12,
        "parent_id": str(gid + 1),
        "owner_id": user("gm")["id"],
        "message_count": 0,
        "member_count": 1,
        "thread_metadata": {"archived": False, "auto_archive_duration": 60, "archive_timestamp": STAMP},
    }


def role(gid: int, number: int) -> Json:
    """Role 0 is everyone's."""
    name = f"role-{number}" if number else "@everyone"
    return {
        "id": str(gid + 100 * number),
        "name": name,
        "permissions": PLAYER,
        "position": number,
        "color": 0,
    }


def attachment(key: str, name: str, size: int, url: str) -> Json:
    """Discord replaces a name outside ASCII, and keeps it, without its extension, as the title."""
    file = {"id": key, "filename": name.replace(" ", "_"), "size": size, "url": url, "proxy_url": url}
    if name.isascii():
        return file
    replaced = hashlib.sha256(name.encode()).hexdigest()[:16] + PurePath(name).suffix
    return file | {"filename": replaced, "title": PurePath(name).stem}


def guild(gid: int) -> Json:
    return {
        "id": str(gid),
        "name": "Club",
        "unavailable": False,
        "owner_id": user("gm")["id"],
        "member_count": 5,
        "roles": [role(gid, 0), role(gid, 1)],
        "members": [member("bot")],
        "channels": [channel(gid, 1), channel(gid, 2)],
    }


def application() -> Json:
    return {
        "id": str(APP_ID),
        "name": "bot",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user("gm"),
        "verify_key": "",
        "flags": 0,
    }


def interaction(kind: int, data: Json, by: str, gid: int, room: int, seconds_ago: float = 0) -> Json:
    key = str(snowflake(seconds_ago))
    return {
        "id": key,
        "token": f"t{key}",
        "application_id": str(APP_ID),
        "type": kind,
        "version": 1,
        "data": data,
        "guild_id": str(gid),
        "guild": {"id": str(gid), "locale": "en-US", "features": []},
        "channel_id": str(gid + room),
        "channel": channel(gid, room),
        "member": member(by),
        "app_permissions": PLAYER,
        "locale": "en-US",
        "guild_locale": "en-US",
        "entitlements": [],
        "context": 0,
        "authorizing_integration_owners": {"0": str(gid)},
        "attachment_size_limit": 10 << 20,
    }


def message(room: str, body: Json) -> Json:
    blank = {"content": "", "embeds": [], "components": [], "flags": 0}
    return (
        blank
        | {k: v for k, v in body.items() if v is not None}
        | {
            "id": str(snowflake()),
            "channel_id": room,
            "author": user("bot"),
            "type": 0,
            "timestamp": STAMP,
            "edited_timestamp": None,
            "tts": False,
            "pinned": False,
            "mention_everyone": False,
            "mentions": [],
            "mention_roles": [],
            "attachments": [],
        }
    )


def nodes(tree: Any) -> Iterator[Json]:
    if isinstance(tree, dict):
        yield tree
        tree = list(tree.values())
    if isinstance(tree, list):
        for child in tree:
            yield from nodes(child)


def text_of(
    body: Any, keys: tuple[str, ...] = ("content", "title", "description", "name", "value", "text")
) -> str:
    return "\n".join(n[k] for n in nodes(body) for k in keys if isinstance(n.get(k), str))


def picked(menu: Json, labels: Iterable[str]) -> list[str]:
    """The values of a menu's options whose labels contain these, or none unless it has them all."""
    found = [
        [
            option["value"]
            for option in menu["options"]
            if label.strip().casefold() in option["label"].casefold()
        ]
        for label in labels
    ]
    return [values[0] for values in found] if all(found) else []
