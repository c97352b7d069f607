"""Discord's JSON, as far as the loopback stand-in needs it, and the limits that Discord puts on ours."""

import itertools
import time
from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]

APP_ID = 900_000_000_000_000_001
ADMIN, PLAYER = str((1 << 51) - 1), str(0x400 | 0x800 | 0x4000 | 0x8000 | 1 << 31 | 1 << 38)
EPHEMERAL, LOADING = 64, 128
STAMP = "2026-01-01T00:00:00+00:00"

_serial = itertools.count()


def snowflake() -> int:
    return (int(time.time() * 1000) - 1_420_070_400_000) << 22 | next(_serial) % (1 << 22)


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
    return {
        "id": str(gid + number),
        "guild_id": str(gid),
        "type": 0,
        "name": f"table-{number}",
        "position": number,
        "permission_overwrites": [],
        "nsfw": False,
        "parent_id": None,
    }


def guild(gid: int) -> Json:
    everyone = {"id": str(gid), "name": "@everyone", "permissions": PLAYER, "position": 0, "color": 0}
    return {
        "id": str(gid),
        "name": "Club",
        "unavailable": False,
        "owner_id": user("gm")["id"],
        "member_count": 5,
        "roles": [everyone],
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


def interaction(kind: int, data: Json, by: str, gid: int, room: int) -> Json:
    key = str(snowflake())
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


def broken_limits(body: Json) -> list[str]:
    embeds, parts = body.get("embeds") or [], list(nodes(body.get("components") or []))
    fields = [f for e in embeds for f in e.get("fields", [])]
    embed_text = text_of(embeds).replace("\n", "")
    sizes = {
        "content": ([len(body.get("content") or "")], 2000),
        "embeds": ([len(embeds)], 10),
        "embed total": ([len(embed_text)], 6000),
        "embed title": ([len(e.get("title", "")) for e in embeds], 256),
        "embed description": ([len(e.get("description", "")) for e in embeds], 4096),
        "embed fields": ([len(e.get("fields", [])) for e in embeds], 25),
        "field value": ([len(f["value"]) for f in fields], 1024),
        "custom_id": ([len(p.get("custom_id", "")) for p in parts], 100),
        "button label": ([len(p.get("label") or "") for p in parts if p.get("type") == 2], 80),
        "select options": ([len(p.get("options", [])) for p in parts], 25),
        "component text": ([sum(len(p.get("content", "")) for p in parts)], 4000),
        "choices": ([len(body.get("choices", []))], 25),
        "choice name": ([len(c["name"]) for c in body.get("choices", [])], 100),
    }
    return [
        f"{what} {max(found)} > {most}"
        for what, (found, most) in sizes.items()
        if found and max(found) > most
    ]
