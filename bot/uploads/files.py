"""An uploaded roster or table, as text or as a workbook's sheets."""

import asyncio
import math
from collections.abc import Callable
from typing import TypeVar

import aiohttp
import discord

from bot.uploads.workbook import MAX_UPLOAD, sheets_in
from rules.homebrew.grid import Grid
from rules.refusal import Refusal

T = TypeVar("T")

_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
# A few names are too little to tell code pages apart, but Windows picks one by its user's language.
_CODE_PAGES = {
    **dict.fromkeys(("cs", "hr", "hu", "pl", "ro"), "cp1250"),
    **dict.fromkeys(("bg", "ru", "uk"), "cp1251"),
    "el": "cp1253",
    "tr": "cp1254",
    "lt": "cp1257",
    "vi": "cp1258",
    "th": "cp874",
    "ja": "cp932",
    "ko": "cp949",
    "zh-CN": "gb18030",
    "zh-TW": "cp950",
}
_OTHER_FILES = (b"\xd0\xcf\x11\xe0", b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"{\\rtf", b"\x1f\x8b")


async def read_upload(file: discord.Attachment, locale: str, reader: Callable[[str | list[Grid]], T]) -> T:
    """What `reader` makes of a file. It works in a thread, so that other commands go on meanwhile."""
    if file.size > MAX_UPLOAD:
        raise Refusal(f"A roster or a table can be at most 2 MB, and that file is {file.size:,} bytes.")
    data = await download(file)
    return await asyncio.to_thread(lambda: reader(content_of(data, locale)))


async def download(file: discord.Attachment) -> bytes:
    try:
        return await file.read()
    except (discord.HTTPException, aiohttp.ClientError, OSError):
        raise Refusal("Discord would not hand over that file. Attach it again.") from None


def content_of(data: bytes, locale: str = "") -> str | list[Grid]:
    from charset_normalizer import from_bytes  # only an upload pays for loading it

    if data.startswith(b"PK\x03\x04"):
        return sheets_in(data)
    likely = _UNICODE + ([_CODE_PAGES[locale]] if locale in _CODE_PAGES else ["cp1252", "cp1251"])
    readings = from_bytes(data, cp_isolation=likely, threshold=math.inf)
    # The library counts emoji against a reading, but no code page is sound UTF-8 by chance.
    text = next((r for r in readings if r.encoding == "utf_8" and r.multi_byte_usage), readings.best())
    if text is None or data.startswith(_OTHER_FILES) or "\0" in str(text):
        raise Refusal(
            "That file isn't text or an xlsx workbook. Save it as CSV UTF-8, or as xlsx with no password."
        )
    return str(text)
