import logging
from datetime import UTC, datetime

import pytest

from bot.interactions.reply import DEFER_AFTER
from bot.service.requests import Request
from bot.store import outbox
from rules.controls import call
from tests.support.audit import unposted
from tests.support.club import text_of, walk
from tests.support.tabletop import ACTORS


async def roll_unseen(club, where=None):
    club.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await club.members["gm"].slash(where or club.table, "casualty", name="Vex", dice="1 5")


async def test_a_result_whose_reply_failed_is_posted_later_and_once(club):
    await club.run("/roster add name:Vex kind:acolyte")
    await roll_unseen(club)
    assert len(club.table.history()) == 1
    await club.env.advance_time(10)
    await club.restart()
    await club.env.advance_time(10)
    assert len(club.table.history()) == 2
    assert "Lingering Ailment" in text_of(club.table.last_message)


async def test_a_start_that_is_posted_late_has_the_games_controls(club):
    await club.run("/roster add name:Vex kind:acolyte")
    await club.run("/scenario generate")
    club.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await club.members["gm"].slash(club.table, "scenario start")
    await club.env.advance_time(10)
    late = club.table.last_message
    (button,) = [
        part for part in walk(row.to_dict() for row in late.components) if part.get("label") == "+1 VP"
    ]
    counted = await club.members["gm"].click(late, custom_id=button["custom_id"])
    assert "1 VP · 0 DV slain" in text_of(counted.response)


async def test_a_missed_result_goes_where_it_was_rolled_if_the_group_channel_is_closed(club):
    await club.run("/roster add name:Vex kind:acolyte")
    club.env.inject_error("POST", f"/channels/{club.table.id}/messages", status=403, code=50013, times=9)
    await roll_unseen(club, club.lounge)
    await club.env.advance_time(10)
    assert "Lingering Ailment" in text_of(club.lounge.last_message)
    assert await unposted(club.url) == 0


async def test_a_result_that_can_never_be_posted_is_given_up_and_stays_in_the_log(club, caplog, monkeypatch):
    monkeypatch.setattr(outbox, "MOST_ATTEMPTS", 3)
    await club.run("/roster add name:Vex kind:acolyte")
    club.env.inject_error("POST", "/channels/*", status=403, code=50013, times=99)
    await roll_unseen(club)
    await club.env.advance_time(9)
    assert await unposted(club.url) == 1
    await club.env.advance_time(9)
    assert await unposted(club.url) == 0
    said = [record.message for record in caplog.records if record.levelno == logging.WARNING]
    assert sum("Gave up on posting log 2" in line for line in said) == 1
    assert "Lingering Ailment" in (await club.run("/log")).text


async def test_a_player_whose_card_is_rejected_is_told_not_to_roll_again(club):
    await club.run("/roster add name:Vex kind:acolyte")
    club.env.inject_error("POST", "/interactions/*", status=400, code=50035)
    told = await club.run("/casualty name:Vex dice:'1 5'")
    assert ("saved as log 2" in told.text, told.private) == (True, True)
    await club.env.advance_time(10)
    assert "Lingering Ailment" in text_of(club.table.last_message)


async def test_no_result_is_posted_in_another_servers_channel(club):
    await club.run("/roster add name:Vex kind:acolyte")
    abroad = club.env.create_guild("Rivals").create_text_channel("table")
    # No command can name such a channel, but a button in an imported file can.
    move = call("campaign settings", channel=abroad.id)
    await club.env.bot.service.respond(
        Request(1, club.guild.id, club.table.id, ACTORS["gm"], move, datetime.now(UTC))
    )
    assert "group channel is gone" in (await club.run("/casualty name:Vex dice:6")).text
    await club.env.advance_time(10)
    assert not abroad.history()


def test_deferring_leaves_a_round_trip_of_discords_three_seconds():
    # The stand-in's own deadline is off in tests, since a busy machine would miss it.
    assert DEFER_AFTER + 0.5 <= 3


@pytest.mark.parametrize(
    ("menu", "pick"), [(0, "Vex searches"), (1, "#1")], ids=["a roll with the same title", "a count"]
)
async def test_the_card_that_was_picked_from_is_not_taken_for_the_result(club, menu, pick):
    await club.run("/roster add name:Vex kind:acolyte dv:3")
    await club.run("/scenario generate mission:Escort environment:none")
    await club.run("/scenario start")
    found = await club.run("/loot name:Vex dice:14")
    club.dice.rolls.append(14)
    club.env.inject_error("POST", "/webhooks/*", status=404, code=10015)
    await club.pick(found, pick, menu=menu)
    await club.env.advance_time(10)
    assert "could not be shown then" in text_of(club.table.last_message)
