"""From a report to what the worker is asked to draw."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple, assert_never

from bot.pictures import alt_text
from bot.pictures.lettering import fit_sheet
from bot.pictures.typesetting import Job
from rules.names import percent, slug
from rules.pictures import BoardPlan, Datacard, Lineup, Memorial, Niche, Printout, Standings
from rules.report import Report

MOST_BARS = 11  # all of a Casualty Test; many more would shrink the picture past reading on a phone
_LONGEST_LABEL = 80


class Order(NamedTuple):
    filename: str
    alt_text: str
    job: Job
    portraits: frozenset[str] = frozenset()  # the keys of those that it shows


def order_for(report: Report, game: str) -> Order | None:
    """The report's picture or PDF in the look of a game, if it has one."""
    picture = report.picture
    if picture is None:
        return _order_odds(report, game) if report.chart else None
    sheet = _to_json(picture.model_dump())
    match picture:
        case Datacard():
            told = alt_text.describe_datacard(picture)
            return Order("datacard.png", told, Job("datacard", game, sheet), _portraits_of([picture]))
        case Lineup():
            return Order("company.png", alt_text.describe_lineup(picture), Job("lineup", game, sheet))
        case BoardPlan():
            return Order("board.png", alt_text.describe_board_plan(picture), Job("board_plan", game, sheet))
        case Standings():
            return Order("standings.png", alt_text.describe_standings(picture), Job("standings", game, sheet))
        case Memorial():
            told = alt_text.describe_memorial(picture)
            return Order("fallen.png", told, Job("memorial", game, sheet), _portraits_of(picture.fallen))
        case Printout(lineup=lineup):
            job = Job("printout", game, sheet, "pdf")
            told = f"The datacards of {lineup.name}, to print."
            return Order(f"{slug(lineup.name)}.pdf", told, job, _portraits_of(lineup.members))
        case _:
            assert_never(picture)


def _order_odds(report: Report, game: str) -> Order:
    shown = report.chart[:MOST_BARS]
    chances = [
        {
            "label": bar.label if len(bar.label) <= _LONGEST_LABEL else f"{bar.label[:_LONGEST_LABEL]}…",
            "share": bar.chance[0] / bar.chance[1],
            "percent": percent(*bar.chance),
        }
        for bar in shown
    ]
    sheet = _to_json({"name": report.title, "chances": chances, "more": len(report.chart) - len(shown)})
    told = "; ".join(f"{bar.label} {percent(*bar.chance)}" for bar in shown)
    return Order("odds.png", f"Bar chart. {report.title}. {told}.", Job("odds", game, sheet))


def _to_json(sheet: dict[str, Any]) -> str:
    return json.dumps(fit_sheet(sheet), ensure_ascii=False)


def _portraits_of(cards: Iterable[Datacard | Niche]) -> frozenset[str]:
    return frozenset(card.portrait for card in cards if card.portrait)
