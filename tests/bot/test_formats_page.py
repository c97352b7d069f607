"""Each example in docs/formats.md can be imported."""

import io
import re
from pathlib import Path

from bot.files.campaign_file import read_campaign, read_journal
from rules.records import Homebrew, Model
from tests.support.uploads import roster_options

PAGE = (Path(__file__).parents[2] / "docs" / "formats.md").read_text(encoding="utf-8")
ROSTER, *TABLES, CAMPAIGN = re.findall(r"^```\w+\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE)


def test_the_roster_example(retinue):
    retinue.do("roster import", **roster_options(ROSTER))
    assert (retinue["Hob, the Quiet"].move, retinue["Sabine Orlo"].hit) == (6, 3)


def test_the_table_examples(retinue):
    for number, text in enumerate(TABLES):
        retinue.do("table import", text=text, name=f"Example {number}")
    tables = [held.table for held in retinue.campaign.all(Homebrew)]
    assert [table.rows[-1].then for table in tables] == [None, "pistols", None, "pistols", "grenades"]


def test_the_campaign_example():
    file = io.BytesIO(CAMPAIGN.encode())
    campaign = read_campaign(file)
    assert campaign.find(Model, "Vex")
    assert [entry.verb for batch in read_journal(file, campaign) for entry in batch] == ["roster add"]
