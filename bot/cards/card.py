"""One page of a report as a Discord message."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import discord
from discord import ui

from bot.cards.arrangement import ROW_WIDTH, ROWS, arrange, is_in_foot, next_step
from bot.cards.attachments import File
from bot.cards.components import Components, Item, Setting, view_of
from bot.cards.lines import count_elements, escape, lines, shorten
from bot.cards.presses import Press
from rules.controls import Call, Control, Offer, call
from rules.names import percent
from rules.report import Foot, Report, Step, note

PAGE = 3200  # characters: inside an embed's 4,096 however they are counted, and a few screens on a phone
_MOST_ELEMENTS = 180  # of formatting on a page. At about 200, Discord's clients drop the rest without a sign
_LONGEST_FOOT = 800  # characters, which every page has room for
_MOST_PINGS = 80  # whose mentions fit in a message's 2,000 characters
_LEAST_DISCORD_ID = 1 << 22  # a player whose id was erased has a small number instead, and can't be pinged
_COLOURS = {"plain": 0x5B7FA6, "good": 0x3BA55D, "bad": 0xE0932F, "grave": 0xC0392B}


@dataclass
class Card:
    embed: discord.Embed
    view: ui.View | None = None
    files: Sequence[File] = ()
    long_calls: dict[str, Call] = field(default_factory=dict)  # to be stored before it is sent
    summons: Sequence[int] = ()  # the players to ping

    def message(self) -> dict[str, Any]:
        """The arguments of a send."""
        arguments = {"embed": self.embed, **self._pings()}
        if self.view:
            arguments["view"] = self.view
        if self.files:
            arguments["files"] = self.attachments()
        return arguments

    def edit(self) -> dict[str, Any]:
        """The arguments of an edit that replaces all of a message."""
        return {
            "content": None,
            "embed": self.embed,
            "view": self.view,
            "attachments": self.attachments(),
        } | self._pings()

    def attachments(self) -> list[discord.File]:
        """The files, made anew each time, since discord.py closes one when it has sent it."""
        return [discord.File(io.BytesIO(content), name, description=alt) for name, content, alt in self.files]

    def _pings(self) -> dict[str, Any]:
        """Only a mention in a message's own text pings, and the client allows none but these."""
        if not self.summons:
            return {}
        users = [discord.Object(player) for player in self.summons]
        return {
            "content": " ".join(f"<@{player}>" for player in self.summons),
            "allowed_mentions": discord.AllowedMentions(users=users, everyone=False, roles=False),
        }


def card(report: Report, setting: Setting, page: int = 0, files: Sequence[File] = ()) -> Card:
    texts = _text_pages(report.card_steps, setting.names)
    count = len(texts) if setting.again else 1
    page = min(page, count - 1)
    status = (
        [line for step in report.foot.lines for line in lines(step, setting.names)] if report.foot else []
    )
    text = "\n\n".join(filter(None, (texts[page], shorten("\n".join(status), _LONGEST_FOOT))))
    components = Components(setting, report.live)
    rows = _front_rows(report, setting, components, page, count)
    summons = [player for player in report.summons if player >= _LEAST_DISCORD_ID]
    embed = _embed(report, text, setting.footer, page, count)
    return Card(embed, view_of(rows), files, components.long_calls, summons[:_MOST_PINGS])


def _front_rows(
    report: Report, setting: Setting, components: Components, page: int, count: int
) -> list[list[Item]]:
    """The menus, then the card's own buttons, and last the running scenario's row."""
    arranged = arrange(report, paged=count > 1, beside_row=report.foot is not None)
    asks = any(offer.primary for offer in arranged.buttons)
    blue = next_step(arranged.buttons if asks else arranged.row)

    def item(control: Control) -> Item:
        lasting = report.live is not None or is_in_foot(control, report)
        return components.control(control, blue=control is blue, lasting=lasting)

    # These are made first, so that they keep their labels if one of the card's own has the same.
    row, last = [item(offer) for offer in arranged.row], []
    if setting.again and count > 1:
        last += components.page_buttons(
            Press(setting.again, setting.campaign_id, stamp=setting.stamp), page, count
        )
    if arranged.has_more:
        last.append(_more_button(report, arranged.behind, setting, components))
    menus, own = [[item(menu)] for menu in arranged.menus], [*map(item, arranged.buttons), *last]
    if len(menus) + 2 <= ROWS and len(own) <= ROW_WIDTH:
        return [*menus, own, row]
    return [*menus, [*own, *row][:ROW_WIDTH], [*own, *row][ROW_WIDTH:]]


def _more_button(report: Report, behind: Sequence[Control], setting: Setting, components: Components) -> Item:
    named = setting.more
    if named is None:
        own = [control.but(more=True) for control in behind if not is_in_foot(control, report)]
        foot = report.foot and Foot(scenario=report.foot.scenario, lines=(), controls=())
        kept = Report(title=report.title, controls=own, more=report.more, foot=foot)
        named = call("card", report=kept.model_dump(mode="json", exclude_defaults=True))
    press = Press(
        named,
        setting.campaign_id,
        setting.source if report.live is None else None,
        stamp=components.stamp_for(Offer(label="More", call=named)),
        more=True,
        beside_row=report.foot is not None,
        settling=setting.settling,
    )
    return components.button("More", press)


def more_card(report: Report, setting: Setting, press: Press) -> Card:
    """The page that a press asks for of what is behind a card's More."""
    paged = len(_text_pages(report.card_steps, setting.names)) > 1
    behind = arrange(report, paged=paged, beside_row=press.beside_row).behind
    texts = _text_pages(
        report.more or [note("The rest of that card." if behind else "There is no more.")], setting.names
    )
    rows = _in_rows(behind)
    per_page = ROWS if len(texts) == 1 and len(rows) <= ROWS else ROWS - 1
    row_pages = [rows[start : start + per_page] for start in range(0, len(rows), per_page)] or [[]]
    count = max(len(texts), len(row_pages))
    page = min(press.page or 0, count - 1)
    components = Components(setting, card=press.card)
    items = [
        [components.control(control, lasting=is_in_foot(control, report)) for control in row]
        for row in row_pages[min(page, len(row_pages) - 1)]
    ]
    assert setting.again
    items.append(components.page_buttons(press._replace(call=setting.again), page, count))
    # A refusal's More has no title either, which is how its buttons are known to answer the same question.
    heading = Report(title=report.title and f"More: {report.title}", tone=report.tone)
    embed = _embed(heading, texts[min(page, len(texts) - 1)], setting.footer, page, count)
    return Card(embed, view_of(items), long_calls=components.long_calls)


def _embed(report: Report, text: str, footer: str, page: int, count: int) -> discord.Embed:
    parts = [footer, f"page {page + 1} of {count}" if count > 1 else ""]
    if report.chance and report.chance[0] != report.chance[1]:
        parts.insert(0, "Chance {}/{} ({})".format(*report.chance, percent(*report.chance)))
    embed = discord.Embed(
        title=title_of(report) or None, description=text or None, colour=_COLOURS[report.tone]
    )
    if any(parts):
        embed.set_footer(text=shorten(" · ".join(filter(None, parts)), 400))
    return embed


def title_of(report: Report) -> str:
    return escape(shorten(report.title, 128)).strip()


def _text_pages(steps: Sequence[Step], names: Mapping[int, str]) -> list[str]:
    pages: list[list[str]] = [[]]
    size = elements = 0
    for line in (line for step in steps for line in lines(step, names)):
        size, elements = size + _size_of(line), elements + count_elements(line)
        if (size > PAGE or elements > _MOST_ELEMENTS) and pages[-1]:
            stranded = [pages[-1].pop()] if len(pages[-1]) > 1 and pages[-1][-1].startswith("### ") else []
            pages.append([*stranded, line])
            size, elements = sum(map(_size_of, pages[-1])), sum(map(count_elements, pages[-1]))
        else:
            pages[-1].append(line)
    return ["\n".join(page) for page in pages]


def _size_of(line: str) -> int:
    """A line's characters as Discord counts them, with its line break."""
    return len(line.encode("utf-16-le")) // 2 + 1


def _in_rows(controls: Sequence[Control]) -> list[list[Control]]:
    """Buttons five to a row, and a row for each menu."""
    rows: list[list[Control]] = []
    for control in controls:
        if (
            isinstance(control, Offer)
            and rows
            and isinstance(rows[-1][0], Offer)
            and len(rows[-1]) < ROW_WIDTH
        ):
            rows[-1].append(control)
        else:
            rows.append([control])
    return rows
