import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.cards.card import Setting, card, more_card
from bot.cards.lines import lines
from bot.cards.presses import PATTERN, Press
from rules.controls import Menu, Offer, Pick, call
from rules.names import tidy
from rules.report import Report, fact, heading, note
from tests.support.limits import broken_limits

MARKDOWN = MarkdownIt("commonmark").enable("strikethrough")


@given(st.text("ab1 .\\*_~|`[]()<>@#:-+/", min_size=1, max_size=20).map(tidy).filter(bool))
def test_any_text_reads_as_it_was_typed(text):
    (line,) = lines(fact("Name", text))
    inline = MARKDOWN.parse(line)[1].children
    assert "".join(token.content for token in inline) == f"Name: {text}"
    assert [token.type for token in inline if token.type != "text"] == ["strong_open", "strong_close"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "sent"),
    [
        ("Grim\\", "Grim\\\\"),
        ("*Ash*", "\\*Ash\\*"),
        ("<@&123>", "\\<@&123>"),
        ("||x||", "\\|\\|x\\|\\|"),
        ("# Big", "\\# Big"),
        ("https://a.example", "https\\://a.example"),
    ],
)
async def test_a_name_is_shown_literally(club, name, sent):
    await club.run("/roster add kind:acolyte", name=name)
    assert f"📝 **{sent}:** gains" in (await club.run('/casualty dice:"1 5"', name=name)).raw


async def test_nobody_is_pinged_in_results_or_refusals(club):
    for name in ("@everyone", club.members["ann"].mention):
        await club.run("/casualty", name=name)
        await club.run("/roster add kind:acolyte", name=name)
    sent = club.env.backend.messages[club.table.id].values()
    assert len(sent) == 4
    assert not any(message.ping_user_ids or message.mention_everyone for message in sent)


@pytest.mark.slow
async def test_a_long_roster_is_paged_and_nothing_is_dropped(club):
    names = [f"{number:02} {'*' * 47}" for number in range(40)]
    for name in names:
        await club.run(
            "/roster add kind:acolyte conditions:'Micro-motorics Disruption; Maimed Leg'", name=name
        )
    page = await club.run("/roster show")
    shown = page.raw
    await club.restart()
    while "Next page" in page.buttons:
        page = await club.click(page, "Next page", by="bob")
        shown += page.raw
    assert "Previous page" in page.buttons
    assert all(shown.count(name.replace("*", "\\*")) == 1 for name in names)


async def test_every_page_of_a_long_result_names_its_roller_and_its_entry(club):
    for number in range(40):
        await club.run("/roster add kind:acolyte dv:1", name=f"{number:02} {'*' * 47}", by="ann")
    await club.run("/scenario generate")
    first = await club.run("/scenario finish vp:1 slain_dv:0", by="ann")
    second = await club.click(first, "Next page", by="bob")
    assert second.text.splitlines()[-1].startswith("ann · log 42 · ACOLYTE campaign · page 2 of")


async def test_any_amount_of_text_and_controls_is_paged_within_discords_limits():
    picks = [Pick(label="x" * 200, value=number) for number in range(60)]
    report = Report(
        title="*" * 300,
        steps=[note("*😀 " * 3000)],
        controls=[
            *(Offer(label="😀" * 90, call=call("roster show", name=number)) for number in range(30)),
            Menu(label="Who?", call=call("loot"), option="name", picks=picks),
        ],
    )
    pages = [card(report, Setting(again=call("roster show")), page) for page in range(20)]
    pages = list({page.embed.footer.text: page for page in pages}.values())
    assert sum(page.embed.description.count("😀") for page in pages) == 3000
    for page in pages:
        assert len(page.embed.title) <= 256
        assert len(page.embed.description.encode("utf-16-le")) <= 2 * 4096
        assert len(page.view.to_components()) <= 5
    press = Press(call("card"), more=True, card=1)
    mores = [more_card(report, Setting(again=call("card")), press._replace(page=page)) for page in range(5)]
    assert all(len(more.view.to_components()) <= 5 for more in mores)
    rows = [row for drawn in [*pages, *mores] for row in drawn.view.to_components()]
    items = [item for row in rows for item in row["components"] if "|o" in item["custom_id"]]
    assert len({item["custom_id"].rpartition("|")[2] for item in items}) == 31
    assert len({option["value"] for item in items for option in item.get("options", ())}) == 60


@pytest.mark.parametrize("name", ["Vex", "a|b", "Ишка" * 12])
def test_a_press_fits_its_id_and_comes_back_the_same(name):
    named = call("roster add", name=name).before(call("loot"))
    long_calls = {}
    custom_id = Press(named, 2**62, 12345, once=True).encode(24, long_calls)
    back = Press.decode(PATTERN.fullmatch(custom_id))
    assert len(custom_id) <= 100
    assert (long_calls[back.call] if long_calls else back.call) == named
    assert (back.campaign_id, back.source, back.once) == (2**62, 12345, True)


@pytest.mark.slow
async def test_a_table_of_many_short_rows_is_paged_before_discords_clients_would_cut_it(club):
    rows = "\n".join(f"{number} ⭐x{number}" for number in range(1, 301))
    await club.run("/table import name:Stars", file=("stars.txt", rows.encode()))
    pages = [await club.run("/table show table:Stars")]
    texts = [pages[0].raw]
    while "Next page" in pages[-1].buttons:
        pages.append(await club.click(pages[-1], "Next page", by="bob"))
        texts.append(pages[-1].raw)
    assert re.findall(r"⭐x(\d+)", "".join(texts)) == [str(number) for number in range(1, 301)]
    assert all(text.count("**") // 2 + text.count("⭐") < 200 for text in texts)


@pytest.mark.parametrize(
    "steps",
    [[note("😀" * 1000)], [heading("A"), fact("B", "c")] * 300, [fact("B", players=[1, 2, 3])] * 300],
    ids=["emoji", "headings", "mentions"],
)
async def test_no_page_has_more_formatting_than_discords_clients_show(steps):
    for page in range(15):
        drawn = card(Report(title="Long", steps=steps), Setting(again=call("roster show")), page)
        assert broken_limits({"embeds": [drawn.embed.to_dict()]}) == []
