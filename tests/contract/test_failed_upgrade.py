"""A group whose campaign can't be upgraded can still take a copy of it, delete it and start again."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.support.releases import RELEASES, sheets_of
from tests.support.sheets import narrow_to


@pytest.fixture
def release():
    return RELEASES[2]


@pytest.fixture
def club_url(club_url):
    """Bree's leaders are given a rank that no version knows."""
    with closing(sqlite3.connect(club_url.removeprefix("sqlite:///"))) as database, database:
        database.execute("""UPDATE records SET data = replace(data, '"rank":"leader"', '"rank":"emperor"')""")
    return club_url


@pytest.mark.slow
async def test_it_is_exported_as_it_was_and_deleted_and_the_mended_file_is_imported(old_club, release):
    club, here = old_club, {"where": old_club.lounge}
    assert "/campaign export" in (await club.run("/roster show", **here)).text
    assert "Only a Campaign Master" in (await club.run("/campaign delete", by="bob", **here)).text

    sent = await club.run("/campaign export", **here)
    assert "could not upgrade it" in sent.text
    file = await club.download(sent)
    mended = file.replace(b'"emperor"', b'"leader"')
    assert json.loads(mended) == json.loads(release.unpack("bree-export.json"))
    assert "never overwrites" in (await club.run("/campaign import", file=("b.json", mended), **here)).text

    question = await club.run("/campaign delete", **here)
    assert await club.download(question) == file
    await club.click(question, "for good")
    assert [campaign.settings.name for campaign in await club.campaigns()] == ["Sarum"]

    assert "can't be imported" in (await club.run("/campaign import", file=("b.json", file), **here)).text
    assert "Bree is imported" in (await club.run("/campaign import", file=("b.json", mended), **here)).text
    expected = release.read("bree-sheets")
    assert narrow_to(expected, await sheets_of(club, "Bree")) == expected
