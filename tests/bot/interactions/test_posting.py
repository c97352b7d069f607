"""Where a result is shown, with the real process."""

from tests.support.audit import balanced, enlist, lesson
from tests.support.databases import locked
from tests.support.payloads import PRIVATE_THREAD, PUBLIC_THREAD, guild_id, text_of, user
from tests.support.photos import plain_photo
from tests.support.wire import until


async def test_a_roll_in_a_private_thread_is_posted_in_the_group_channel(wire):
    await wire.start_bot()
    await enlist(wire)
    in_the_open = await lesson(wire, room=PUBLIC_THREAD)
    assert (in_the_open.private, wire.posts) == (False, [])
    hidden = await lesson(wire, room=PRIVATE_THREAD)
    (post,) = wire.posts
    assert (int(post["channel_id"]), "Lesson Learnt" in text_of(post)) == (guild_id(0) + 1, True)
    assert "Posted in the group channel" in hidden.text
    assert await balanced(wire) == 3


async def test_a_server_without_the_bot_is_told_why_a_roll_from_elsewhere_shows_in_place(wire):
    wire.without_bot = {guild_id(0)}
    await wire.start_bot()
    await enlist(wire)
    reply = await lesson(wire, room=2)
    assert ("Lesson Learnt" in reply.text, "without its bot" in reply.text, reply.private) == (
        True,
        True,
        False,
    )


async def test_a_late_refusal_is_private_and_leaves_no_placeholder(wire):
    await wire.start_bot()
    await wire.slash("roster add", by="ann", name="Vex", kind="follower")
    async with locked(wire.env["DATABASE_URL"]):
        reply = await lesson(wire, by="bob", wait=0)
        await until(lambda: reply.placeholder)
    await until(lambda: wire.faults or (reply.messages and reply.original is None))
    assert (wire.faults, "another player's" in reply.text, reply.private) == ([], True, True)


async def test_a_late_result_still_pings_the_player_who_must_act(wire):
    await wire.start_bot()
    await wire.slash("roster add", by="ann", name="Beren", kind="hero")
    async with locked(wire.env["DATABASE_URL"]):
        reply = await wire.slash("injury", name="Beren", dice="9", wait=0)
        await until(lambda: reply.placeholder)
    await until(lambda: reply.messages)
    assert (reply.pinged, reply.private) == ([user("ann")["id"]], False)
    await until(lambda: reply.original is None)  # the placeholder is deleted
    assert not wire.faults


async def test_a_result_gets_its_picture_in_a_server_without_the_bot(wire, tmp_path):
    wire.without_bot = {guild_id(0)}
    await wire.start_bot()
    await enlist(wire)
    (tmp_path / "vex.jpg").write_bytes(plain_photo())
    await wire.slash("roster portrait", name="Vex", file=tmp_path / "vex.jpg")
    reply = await lesson(wire)
    await until(lambda: reply.files)
    assert reply.messages[0]["embeds"][0]["thumbnail"]["url"] == "attachment://portrait.jpg"
    assert (list(reply.files), wire.faults) == (["portrait.jpg"], [])
