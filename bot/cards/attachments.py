"""The files that go with a report. Making them takes a while, so it is done off the event loop."""

import asyncio
from typing import NamedTuple

from bot.cards.lines import escape, lines, shorten
from rules.names import percent
from rules.report import Download, Report

CHART = "odds.png"


class File(NamedTuple):
    name: str
    content: bytes
    alt_text: str | None = None


async def files_for(report: Report) -> list[File]:
    return await asyncio.to_thread(_make, report) if report.download or report.chart else []


def _make(report: Report) -> list[File]:
    made = [File(report.download.filename, _text(report.download).encode())] if report.download else []
    if report.chart:
        from bot.pictures.chart import MOST_BARS, bar_chart  # Pillow is loaded by the first chart

        told = "; ".join(f"{bar.label} {percent(*bar.chance)}" for bar in report.chart[:MOST_BARS])
        made.append(
            File(CHART, bar_chart(report.chart), shorten(f"Bar chart. {report.title}. {told}.", 1024))
        )
    return made


def _text(download: Download) -> str:
    if not download.steps:
        return download.text
    written = (line for step in download.steps for line in lines(step))
    body = (f"\n{line[1:]}\n" if line.startswith("### ") else f"- {line}" for line in written)
    return "\n".join([f"# {escape(download.title)}", *body, ""])
