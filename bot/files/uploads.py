"""An uploaded roster or table, as text or as a workbook's sheets."""

import asyncio
import math
from collections.abc import Callable
from typing import TypeVar

import aiohttp
import discord

from bot.files.workbook import MAX_UPLOAD, sheets_in
from rules.formats.grid import Grid
from rules.refusal import Refusal

T = TypeVar("T")

# A few names are too little to tell more code pages than these apart.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251"]
_OTHER_FILES = (b"\xd0\xcf\x11\xe0", b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"{\\rtf", b"\x1f\x8b")


async def read_upload(file: discord.Attachment, reader: Callable[[str | list[Grid]], T]) -> T:
    """What `reader` makes of a file. It works in a thread, so that other commands go on meanwhile."""
    if file.size > MAX_UPLOAD:
        raise Refusal(f"A roster or a table can be at most 2 MB, and that file is {file.size:,} bytes.")
    data = await download(file)
    return await asyncio.to_thread(lambda: reader(content_of(data)))


async def download(file: discord.Attachment) -> bytes:
    try:
        return await file.read()
    except (discord.HTTPException, aiohttp.ClientError, OSError):
        raise Refusal("Discord would not hand over that file. Attach it again.") from None


def content_of(data: bytes) -> str | list[Grid]:
    from charset_normalizer import from_bytes  # only an upload pays for loading it

    if data.startswith(b"PK\x03\x04"):
        return sheets_in(data)
    # Best first. The library counts emoji against a reading, but no code page is sound UTF-8 by chance.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    text = max(readings, key=lambda r: r.encoding == "utf_8" and r.multi_byte_usage > 0, default=None)
    if text is None or data.startswith(_OTHER_FILES) or "\0" in str(text):
        raise Refusal(
            "That file isn't text or an xlsx workbook. Save it as CSV UTF-8, or as xlsx with no password."
        )
    return str(text)
