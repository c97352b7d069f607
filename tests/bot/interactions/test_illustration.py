"""Pictures on cards, and portraits from the upload to the erasure, as players meet them."""

import asyncio
import base64
import json

import discord
import pytest
from sqlalchemy import select

from bot import worker
from bot.interactions import illustration, portrait_upload
from bot.store import portraits
from bot.store.schema import journal
from bot.store.schema import portraits as portrait_rows
from tests.support.club import Club
from tests.support.photos import open_picture, phone_photo, plain_photo

pytestmark = pytest.mark.slow


@pytest.fixture
async def vex(club):
    await club.run("/roster add name:Vex kind:acolyte move:6 wounds:8", by="ann")
    return club


async def portray(club, photo, by="ann", name="Vex", **options):
    return await club.run(f"/roster portrait name:{name}", by=by, file=("IMG_1.jpg", photo), **options)


async def stored_photos(club):
    async with club.store.database.reading() as connection:
        return list(await connection.scalars(select(portrait_rows.c.photo).order_by(portrait_rows.c.number)))


async def read_datacard(club):
    return await club.download(await club.run("/roster show name:Vex"))


def newest(club, channel=None):
    return (channel or club.table).history(viewer=club.members["cat"])[-1]


async def test_odds_come_with_a_chart_that_has_alt_text(vex):
    odds = await vex.run("/odds name:Vex", by="bob")
    assert "Slain: 1/216 (0.46%)" in odds.text
    assert "Full Recovery 66.7%" in odds.message.attachments[0].description
    assert open_picture(await vex.download(odds)).format == "PNG"


@pytest.mark.smoke
async def test_a_datacard_comes_as_text_and_as_a_picture(vex):
    shown = await vex.run("/roster show name:Vex", by="bob")
    assert 'Move 6"' in shown.text
    assert 'Datacard of Vex. Acolyte · Level 0. Move 6", Wounds 8' in shown.message.attachments[0].description
    assert open_picture(await vex.download(shown)).format == "PNG"


async def test_without_attach_files_the_text_card_is_sent_alone(club):
    denied = {club.env.bot.user: discord.PermissionOverwrite(attach_files=False)}
    bare = club.guild.create_text_channel("bare", overwrites=denied)
    await club.run("/roster add name:Vex kind:acolyte", by="ann", where=bare)
    await portray(club, plain_photo(), where=bare)
    for line, where in (("/roster show name:Vex", bare), ("/casualty name:Vex dice:3", club.lounge)):
        await club.run(line, by="ann", where=where)
        card = newest(club, bare)
        assert "Vex" in card.embeds[0].title
        assert (card.attachments, card.embeds[0].thumbnail.url) == ([], None)


@pytest.mark.parametrize("fault", [ValueError("no such glyph"), worker.OverCap("Too slow.")])
async def test_if_drawing_fails_the_text_card_stays_alone(vex, monkeypatch, fault):
    async def fail(*_):
        raise fault

    monkeypatch.setattr(worker, "run", fail)
    shown = await vex.run("/roster show name:Vex")
    assert 'Move 6"' in shown.text
    assert shown.message.attachments == []


@pytest.mark.parametrize("line", ["/odds name:Vex", "/roster show name:Vex"])
async def test_a_card_can_be_read_before_its_picture_is_drawn(vex, monkeypatch, line):
    shown_by_then = []

    async def draw(*job):
        shown_by_then.append(newest(vex).id)
        return await worker.for_cards.run(*job)

    monkeypatch.setattr(worker, "run", draw)
    shown = await vex.run(line)
    assert (shown_by_then, len(shown.message.attachments)) == ([shown.message.id], 1)


async def test_a_late_picture_keeps_off_a_later_page_and_comes_with_the_first(club, monkeypatch):
    async def draw_late(*_):
        await club.env.external_wait(drawn.wait(), reason="the worker is starting")
        return plain_photo()

    drawn = asyncio.Event()
    rows = "".join(f"{number:02} {'*' * 47},acolyte,Maimed Leg\n" for number in range(30))
    await club.run("/roster import", file=("retinue.csv", f"name,kind,conditions\n{rows}".encode()))
    monkeypatch.setattr(worker, "run", draw_late)
    second = await club.click(await club.run("/roster show"), "Next page", by="bob")
    drawn.set()
    await club.env.settle()
    assert ("page 2 of" in second.text, second.message.attachments) == (True, [])
    first = await club.click(second, "Previous page", by="bob")
    assert ("page 1 of" in first.text, len(first.message.attachments)) == (True, 1)


async def test_a_briefing_gains_its_plan_however_long_the_worker_takes_to_start(club, monkeypatch):
    async def draw_late(*_):
        await club.env.external_wait(started.wait(), reason="the worker is starting")
        return plain_photo()

    started = asyncio.Event()
    await club.run('/company add name:Wardens army:"Minas Tirith"', by="ann")
    monkeypatch.setattr(worker, "run", draw_late)
    briefing = await club.run('/scenario generate mission:"Defend the Gate"', by="ann")
    await club.env.advance_time(12)
    started.set()
    await club.env.settle()
    assert [file.filename for file in briefing.message.attachments] == ["board.png"]


async def test_a_card_does_not_join_a_long_queue_for_pictures(vex, monkeypatch):
    monkeypatch.setattr(illustration, "MOST_WAITING", 1)
    with monkeypatch.context() as patch:
        vex.dispatch_in_pairs(patch)
        for by in ("ann", "bob"):
            await vex.members[by].slash(vex.table, "roster show", name="Vex")
    cards = vex.table.history(viewer=vex.members["cat"])[-2:]
    assert sorted(len(card.attachments) for card in cards) == [0, 1]
    assert all('Move 6"' in card.embeds[0].description for card in cards)
    assert (await vex.run("/roster show name:Vex")).message.attachments


async def test_the_retinue_prints_as_a_pdf_for_the_caller_alone(vex):
    printed = await vex.run("/roster print", by="bob")
    assert printed.private
    assert (await vex.download(printed)).startswith(b"%PDF")


@pytest.mark.parametrize("channel", ["table", "lounge"])
async def test_a_casualty_is_posted_first_and_then_gains_the_models_portrait(vex, monkeypatch, channel):
    await portray(vex, phone_photo())
    posted_by_then = []

    async def load(*arguments):
        posted_by_then.append(newest(vex).embeds[0].description)
        return await portraits.load_portraits(*arguments)

    monkeypatch.setattr(illustration, "load_portraits", load)
    await vex.run("/casualty name:Vex dice:3", by="ann", where=getattr(vex, channel))
    card = newest(vex)
    assert posted_by_then == [card.embeds[0].description]
    assert "Casualty Test" in card.embeds[0].description
    assert "portrait.jpg" in card.embeds[0].thumbnail.url
    assert card.attachments[0].description == "Portrait of Vex."
    assert card.components


async def test_a_briefing_is_posted_with_its_buttons_and_gains_its_board_plan(club):
    await club.run('/company add name:Wardens army:"Minas Tirith"', by="ann")
    await club.run('/scenario generate mission:"Defend the Gate"', by="ann")
    card = newest(club)
    assert card.components
    assert card.attachments[0].description.startswith("Plan of the board for Defend the Gate")


async def test_a_portrait_is_replaced_removed_and_undone(vex):
    plain = await read_datacard(vex)
    await portray(vex, plain_photo("red"))
    red = await read_datacard(vex)
    await portray(vex, plain_photo("blue"))
    blue = await read_datacard(vex)
    assert len({plain, red, blue}) == 3
    await vex.run("/roster portrait name:Vex", by="ann")
    assert await read_datacard(vex) == plain
    assert "no portrait to remove" in (await vex.run("/roster portrait name:Vex", by="ann")).text
    for earlier in (blue, red, plain):
        await vex.run("/undo", by="ann")
        assert await read_datacard(vex) == earlier


async def test_the_journal_holds_neither_photo_nor_sheet(vex):
    await portray(vex, phone_photo())
    async with vex.store.database.reading() as connection:
        entry = await connection.scalar(select(journal.c.entry).where(journal.c.verb == "roster portrait"))
    assert len(entry) < 1000
    assert not {"picture", "portrait"} & json.loads(entry)["report"].keys()


async def test_rights_name_size_and_type_are_checked_before_the_file_is_fetched(vex, monkeypatch):
    monkeypatch.setattr(portrait_upload, "download", None)
    assert "another player's" in (await portray(vex, plain_photo(), by="bob")).text
    assert "Vex" in (await portray(vex, plain_photo(), name="Vexx")).buttons
    assert "at most 20 MB" in (await portray(vex, bytes(20 * 2**20 + 1))).text
    film = await vex.run("/roster portrait name:Vex", by="ann", file=("turntable.mp4", b"film"))
    assert "isn't a JPEG" in film.text


async def test_a_file_that_is_no_picture_is_refused_and_nothing_is_stored(vex):
    refused = await portray(vex, b"name,kind\n")
    assert (refused.private, "isn't a JPEG" in refused.text) == (True, True)
    assert await stored_photos(vex) == []


async def test_only_the_latest_replaced_portraits_are_kept_and_never_at_the_cost_of_one_in_use(
    vex, monkeypatch
):
    monkeypatch.setattr(portraits, "KEPT_FOR_UNDO", 1)
    await vex.run("/roster add name:Kel kind:follower", by="ann")
    await portray(vex, plain_photo("#000"), name="Kel")
    for grey in ("#222", "#444", "#666", "#888"):
        await portray(vex, plain_photo(grey))
    assert [open_picture(photo).getpixel((0, 0))[0] for photo in await stored_photos(vex)] == [
        0,
        0x44,
        0x66,
        0x88,
    ]


async def test_portraits_are_exported_erased_and_imported_with_their_campaign(vex):
    await portray(vex, plain_photo("red"))
    red = await read_datacard(vex)
    await portray(vex, plain_photo("blue"))
    photos = await stored_photos(vex)
    asked = await vex.run("/campaign delete")
    exported = await vex.download(asked)
    await vex.click(asked, "for good")
    assert await stored_photos(vex) == []

    abroad = Club(vex.env, vex.url, vex.dice, "Abroad")
    await abroad.run("/campaign import", file=("ours.json", exported))
    assert await stored_photos(abroad) == photos
    await abroad.run("/undo entry:3")
    assert await read_datacard(abroad) == red


@pytest.mark.parametrize(
    "photo", [7, "not base64!", base64.b64encode(phone_photo()).decode()], ids=["number", "text", "large"]
)
async def test_an_export_with_a_bad_portrait_is_refused_whole(vex, photo):
    exported = json.loads(await vex.download(await vex.run("/campaign export")))
    file = json.dumps(exported | {"portraits": [photo]}).encode()
    refused = await vex.run("/campaign import", where=vex.lounge, file=("ours.json", file))
    assert "portrait 1 isn't" in refused.text
    assert len(await vex.campaigns()) == 1
