"""Screenshots of the real bot's output in the demo's simulated Discord. Needs Chromium on the PATH.

Each script beside this one takes a page's pictures:

    uv run python docs/images/readme.py
"""

import io
import shutil
from pathlib import Path

from PIL import Image
from playwright.async_api import async_playwright

from bot.demo import Club

_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def save(picture: Image.Image, name: str) -> None:
    """Write NAME.png in this folder, with a palette to keep the file small."""
    small = picture.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1)
    small.save(Path(__file__).with_name(f"{name}.png"), optimize=True)


async def shoot(club: Club, name: str, *, last: int = 1, width: int, viewer: str = "You") -> None:
    save(await capture(club, last=last, width=width, viewer=viewer), name)


async def capture(club: Club, *, last: int = 1, width: int, viewer: str = "You") -> Image.Image:
    """A picture of the channel's last few messages. A phone is about 420 wide."""
    async with (
        club.env.preview(club.channel, viewers=[club.members[viewer]], layout="channel") as preview,
        async_playwright() as playwright,
    ):
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"), args=_OFFLINE)
        page = await browser.new_page(viewport={"width": width, "height": 3000}, device_scale_factor=1.5)
        await page.goto(preview.url)
        messages = page.locator("#channel-message-list > *")
        await messages.last.wait_for()
        # The page is ready once it has its fonts and pictures, which move the messages as they arrive.
        await page.wait_for_function("() => window.simcordPreview.ready", timeout=120_000)
        await messages.last.evaluate("message => message.style.paddingBottom = '12px'")
        await messages.last.evaluate("message => message.scrollIntoView({block: 'end'})")
        top = await messages.nth(max(0, await messages.count() - last)).bounding_box()
        bottom = await messages.last.bounding_box()
        clip = {**top, "height": bottom["y"] + bottom["height"] - top["y"]}
        png = await page.screenshot(clip=clip)
        await browser.close()
    return Image.open(io.BytesIO(png))
