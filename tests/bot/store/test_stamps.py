"""After a restore, log numbers and ids are given out again, and no button may take the new for the old."""

from datetime import UTC, datetime

from bot.store.backup import back_up
from bot.store.stamps import stamp_of
from rules.journal import Entry
from rules.report import Report
from tests.support.audit import enlist, lesson

LOST = "restored from a backup"


async def test_buttons_newer_than_a_restored_backup_are_refused_and_older_ones_work(wire):
    await wire.start_bot()
    await enlist(wire)
    kept = await lesson(wire)
    back_up(wire.folder / "bot.db", wire.folder / "copy.db")
    added = await wire.slash("roster add", name="Mara", kind="follower")
    sheet = await wire.slash("roster show", name="Mara")
    question = await wire.slash("campaign delete")
    await wire.stop_bots()

    await wire.start_bot(DATABASE_URL=f"sqlite:///{wire.folder}/copy.db")
    assert LOST in (await wire.click(added, "Undo")).text
    await wire.slash("roster add", name="Pell", kind="follower")  # with Mara's id and log number
    assert sheet.buttons
    for card in (added, sheet, question):
        for label in card.buttons:
            assert LOST in (await wire.click(card, label)).text
    assert "Pell" in (await wire.slash("roster show")).text
    assert "Undone" in (await wire.click(kept, "Undo")).text
    assert not wire.faults


async def test_a_live_card_and_an_open_form_know_their_entry_too(wire):
    await wire.start_bot()
    older = await wire.slash("company add", name="Rangers", army="Minas Tirith")
    back_up(wire.folder / "bot.db", wire.folder / "copy.db")
    newer = await wire.slash("company add", name="Wardens", army="Minas Tirith")
    form = await wire.click(newer, "Rename everyone")
    await wire.stop_bots()

    await wire.start_bot(DATABASE_URL=f"sqlite:///{wire.folder}/copy.db")
    await wire.slash("company add", name="Guards", army="Minas Tirith")
    assert LOST in (await wire.submit(form, {})).text
    assert LOST in (await wire.choose(newer, "leads", menu="leader")).text

    heir = older.menus[1][1]["options"][1]["label"]
    redrawn = await wire.choose(older, heir, menu="leader")
    assert (redrawn.callback, redrawn.messages[0]["id"]) == (7, older.messages[0]["id"])
    assert f"{heir.removesuffix(' leads')}:** Leader" in older.text
    assert not wire.faults


def test_the_stamp_that_posted_buttons_hold_never_changes():
    at = datetime(2026, 1, 31, 20, 15, 7, 123000, UTC)
    entry = Entry(number=12, at=at, actor=1, actor_name="Ann", verb="loot", report=Report(title="Loot"))
    assert stamp_of(entry) == "NR3412"


async def test_a_tracker_that_a_lost_count_redrew_is_refused(wire):
    await wire.start_bot()
    await wire.slash("company add", name="Rangers", army="Minas Tirith")
    await wire.slash("scenario generate", mission="Seize Ground")
    tracker = await wire.slash("scenario start")
    back_up(wire.folder / "bot.db", wire.folder / "copy.db")
    counted = await wire.choose(tracker, "causes a Wound")
    await wire.stop_bots()

    await wire.start_bot(DATABASE_URL=f"sqlite:///{wire.folder}/copy.db")
    await wire.click(await wire.slash("scenario show"), "End turn")  # with the lost count's log number
    assert LOST in (await wire.choose(counted, "causes a Wound")).text
