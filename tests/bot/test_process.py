"""The real process, against the loopback stand-in for Discord."""

import asyncio
import os
import subprocess
import sys

import aiohttp

from tests.support.wire import serve

AFTERMATH = [sys.executable, "-c", "import sys; from bot.cli import main; sys.exit(main())"]


async def test_start_up_restart_and_a_double_click():
    async with serve() as wire:
        await wire.start_bot()
        await wire.slash("roster add", name="Beren", kind="hero")
        scratch = await wire.slash("injury", name="Beren", dice="9")
        await wire.stop_bots()
        await wire.start_bot()
        clicks = await asyncio.gather(wire.click(scratch, "Roll again"), wire.click(scratch, "Roll again"))
        assert sorted(("settled" in click.text, click.private) for click in clicks) == [
            (False, False),
            (True, True),
        ]
        assert wire.syncs == 1
        # View Channel, Send Messages, Embed Links, Attach Files, Send Messages in Threads
        assert f"permissions={1 << 10 | 1 << 11 | 1 << 14 | 1 << 15 | 1 << 38}" in wire.log
        assert not wire.faults


def test_with_no_token_and_no_terminal_it_explains_and_fails(tmp_path):
    ended = subprocess.run(
        AFTERMATH,
        cwd=tmp_path,
        env={**os.environ, "DISCORD_TOKEN": ""},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    assert ended.returncode == 1
    assert "Reset Token" in ended.stderr


async def test_the_demo_serves_a_page(tmp_path):
    demo = await asyncio.create_subprocess_exec(
        *AFTERMATH, "demo", "--no-browser", cwd=tmp_path, stdout=subprocess.PIPE
    )
    try:
        address = (await demo.stdout.readline()).decode().split()[-1]
        async with aiohttp.ClientSession() as session, session.get(address) as page:
            assert page.status == 200
    finally:
        demo.terminate()
        await demo.wait()
