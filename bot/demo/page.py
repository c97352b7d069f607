"""`aftermath demo`: the page, served on loopback."""

import asyncio
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

import simcord

from bot.demo.club import Club, empty_club
from bot.demo.guide import Guide
from bot.demo.visitor import Visitor

_ADVICE = "Press a button on the welcome card there. Nothing is kept. Press Ctrl+C here to stop."


@asynccontextmanager
async def open_page(club: Club, port: int | None = None) -> AsyncIterator[simcord.Preview]:
    guide = Guide(club)
    await guide.open()
    viewers = [Visitor(club, guide, name) for name in ("You", "Rival")]
    async with club.env.preview(club.channel, viewers=viewers, layout="channel", port=port) as page:
        guide.scroll_to = partial(_scroll_to, page)
        yield page


def _scroll_to(page: simcord.Preview, message_id: int) -> None:
    """Bring a message into view in every open tab. `Preview.show` would move none of them."""
    for tab in page._pages.values():
        tab.target_id, tab.window_end_id = message_id, None


async def serve(port: int | None, *, open_browser: bool) -> None:
    async with empty_club() as club, open_page(club, port) as page:
        print(f"The demo is at {page.url}", _ADVICE, sep="\n\n", flush=True)
        if open_browser:
            await asyncio.to_thread(webbrowser.open, page.url)
        await page.wait_closed()
