import threading

import aiosqlite
import discord
import pytest

from bot import private_apis


async def test_a_dependency_that_has_lost_a_private_part_stops_the_start(monkeypatch):
    client = discord.Client(intents=discord.Intents.none())
    private_apis.check(client)
    monkeypatch.delattr(aiosqlite.Connection, "_execute")
    with pytest.raises(private_apis.UnsupportedDependency, match="aiosqlite has no _execute"):
        private_apis.check(client)


async def test_statements_skip_aiosqlites_thread_only_while_they_are_asked_to():
    async with aiosqlite.connect(":memory:", check_same_thread=False) as driver:
        await driver.create_function("thread", 0, lambda: threading.current_thread().name)
        with private_apis.without_its_thread(driver):
            assert await driver.execute_fetchall("SELECT thread()") == [(threading.current_thread().name,)]
        assert await driver.execute_fetchall("SELECT thread()") != [(threading.current_thread().name,)]
