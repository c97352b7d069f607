"""Commands that arrive late, and hosts whose clocks are wrong."""

from datetime import UTC, datetime, timedelta
from unittest.mock import Mock

import discord
import pytest

from bot.interactions.expiry import Expiry
from tests.support.audit import balanced, enlist, lesson
from tests.support.wire import until


@pytest.mark.parametrize("clock_behind", [0, 600, -600], ids=["a right clock", "a fast one", "a slow one"])
async def test_a_command_replayed_after_its_time_is_dropped_and_its_retry_counts(wire, clock_behind):
    await wire.start_bot()
    wire.clock_behind = clock_behind
    await enlist(wire)
    wire.held_up = wire.deadline + 5
    late = await lesson(wire, wait=0)
    wire.held_up = 0
    await until(lambda: wire.faults)
    assert wire.faults.pop() == "first response after more than 3 s"
    assert "Lesson Learnt" in (await lesson(wire)).text
    assert (await balanced(wire), late.messages, wire.posts) == (2, [], [])


async def test_on_a_host_whose_clock_is_ahead_commands_work_and_forms_still_open(wire):
    await wire.start_bot()
    wire.clock_behind = 600
    first = await wire.slash("roster add", name="Vex", kind="follower")
    assert (first.callback, "Vex" in first.text) == (5, True), "it is deferred before it is carried out"
    assert (await wire.slash("table import")).form
    assert not wire.faults


@pytest.mark.parametrize(("age", "wait"), [(0, 2), (1.25, 0.75), (1.9, 0.5)])
async def test_a_command_that_was_slow_to_arrive_is_deferred_that_much_sooner(age, wait, monkeypatch):
    now, reply = datetime(2026, 1, 1, tzinfo=UTC), Mock()
    monkeypatch.setattr(discord.utils, "utcnow", lambda: now)
    reply.interaction.created_at = now - timedelta(seconds=age)
    assert await Expiry().is_in_time(reply)
    reply.defer_after.assert_called_once_with(wait)
