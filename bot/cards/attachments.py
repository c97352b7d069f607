"""The text file that goes with a report. Writing it takes a while, so it is done off the event loop."""

import asyncio
from typing import NamedTuple

from bot.cards.lines import escape, lines
from rules.report import Download, Report


class File(NamedTuple):
    name: str
    content: bytes
    alt_text: str | None = None


async def files_for(report: Report) -> list[File]:
    if report.download is None:
        return []
    text = await asyncio.to_thread(_text, report.download)
    return [File(report.download.filename, text.encode())]


def _text(download: Download) -> str:
    if not download.steps:
        return download.text
    written = (line for step in download.steps for line in lines(step))
    if download.prose:
        paragraphs = (line[1:] if line.startswith("### ") else line for line in written)
        return "\n\n".join([f"# {escape(download.title)}", *paragraphs]) + "\n"
    body = (f"\n{line[1:]}\n" if line.startswith("### ") else f"- {line}" for line in written)
    return "\n".join([f"# {escape(download.title)}", *body, ""])
