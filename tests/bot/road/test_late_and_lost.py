import asyncio
import sqlite3
from contextlib import closing

from tests.support.club import text_of
from tests.support.wire import serve


async def test_a_stalled_database_defers_the_replies_and_each_has_its_effect_once():
    async with serve() as wire:
        await wire.start_bot()
        await wire.slash("roster add", by="ann", name="Beren", kind="hero")
        with closing(sqlite3.connect(wire.folder / "bot.db", isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            asyncio.get_running_loop().call_later(4, other.execute, "COMMIT")
            rolled, refused, looked = await asyncio.gather(
                wire.slash("injury", by="ann", name="Beren", dice="10"),
                wire.slash("injury", by="bob", name="Beren"),
                wire.slash("roster show", name="Beren"),
            )
        assert ("Old Battle Wound" in rolled.text, rolled.private, rolled.calls) == (True, False, 2)
        assert ("another player's" in refused.text, refused.private) == (True, True)
        assert looked.calls == 1, "reads don't queue behind the writer"
        assert (await wire.slash("roster show")).text.count("Old Battle Wound") == 1
        assert not wire.faults


async def test_a_result_whose_reply_failed_is_posted_later_and_once(club):
    await club.run("/roster add name:Vex kind:acolyte")
    club.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await club.members["gm"].slash(club.table, "casualty", name="Vex", dice="1 5")
    assert len(club.table.history()) == 1
    await club.env.advance_time(60)
    await club.restart()
    await club.env.advance_time(60)
    assert len(club.table.history()) == 2
    assert "Lingering Ailment" in text_of(club.table.last_message)
