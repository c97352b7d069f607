"""The manual, held to the product."""

import re
from pathlib import Path

import pytest
from discord.app_commands import Command

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def test_the_command_reference_has_every_command_and_option_and_no_others(club):
    rows = re.findall(
        r"^\| `/([a-z]+(?: [a-z_]+)*)(.*)", (ROOT / "docs/commands.md").read_text("utf-8"), re.M
    )
    documented = {lead: set(re.findall(r"\[([a-z_]+)\](?!\()", rest)) for lead, rest in rows}
    real = {
        " ".join([command.qualified_name, *(p.display_name for p in command.parameters if p.required)]): {
            p.display_name for p in command.parameters if not p.required
        }
        for command in club.env.bot.tree.walk_commands()
        if isinstance(command, Command)
    }
    assert documented == real


def list_links(page):
    """Each link or picture within the repository, as its file and its anchor."""
    targets = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]*)#?([^)"]*)', page.read_text("utf-8"))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in targets]


def list_anchors(page):
    """The anchors that GitHub gives a page's headings."""
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_pictures_lead_somewhere(page):
    links = list_links(page)
    assert [file for file, _ in links if not file.exists()] == []
    assert [
        (file.name, anchor) for file, anchor in links if anchor and anchor not in list_anchors(file)
    ] == []


def test_every_page_and_picture_is_linked():
    linked = {file for page in PAGES for file, _ in list_links(page) if file != page}
    assert {*PAGES[1:], *ROOT.glob("docs/images/*.png"), *ROOT.glob("docs/images/*.jpg")} - linked == set()
