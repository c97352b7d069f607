"""The manual, held to the product."""

import re
from pathlib import Path

import pytest
from discord.app_commands import Command

ROOT = Path(__file__).parent.parent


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


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda p: p.name)
def test_links_and_pictures_lead_somewhere(page):
    targets = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]+)', page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
