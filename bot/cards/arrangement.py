"""Which of a report's controls are on its card, and which are behind More."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from bot.cards.lines import shorten
from rules.controls import MAX_PICKS, Control, Menu, Offer
from rules.report import Report

MOST_BUTTONS = 7
ROWS, ROW_WIDTH = 5, 5
# What a card may show of its own beside a running scenario's row, Undo included. It doesn't depend on that
# row, so More still has the rest when the row has changed or gone.
_BUTTONS_BESIDE_ROW, _MENUS_BESIDE_ROW = 3, 3


class Arrangement(NamedTuple):
    menus: list[Menu]
    buttons: list[Offer]  # the card's own
    row: list[Offer]  # the running scenario's
    behind: list[Control]
    has_more: bool


def arrange(report: Report, *, paged: bool, beside_row: bool) -> Arrangement:
    """`paged` leaves room for the page buttons, and `beside_row` for a running scenario's row."""
    has_undo = any(map(is_undo, report.controls))
    # A live card keeps a place for Undo, so that a count moves nothing behind More.
    reserved = (2 if paged else 0) + (report.live is not None and not has_undo)
    arranged = _fit(report, reserved, beside_row=beside_row, has_more=beside_row or bool(report.more))
    if arranged.behind and not arranged.has_more:
        return _fit(report, reserved, beside_row=beside_row, has_more=True)
    return arranged


def _fit(report: Report, reserved: int, *, beside_row: bool, has_more: bool) -> Arrangement:
    own = list(_split_menus(report.controls))
    foot = list(_split_menus(report.foot.controls)) if report.foot and beside_row else []
    in_view = [control for control in foot if not control.more]
    room = MOST_BUTTONS - reserved - has_more
    offers = sorted((c for c in own if isinstance(c, Offer) and not c.more), key=_rank)
    buttons = offers[: _BUTTONS_BESIDE_ROW - reserved if beside_row else room]
    buttons = [c for c in own if isinstance(c, Offer) and c in buttons and not _is_among(c, in_view)]
    row = [c for c in foot if isinstance(c, Offer) and not c.more][: min(room - len(buttons), ROW_WIDTH)]

    menu_rows = ROWS - (1 if reserved + has_more + len(buttons) + len(row) <= ROW_WIDTH else 2)
    menus = [c for c in own if isinstance(c, Menu) and not c.more]
    menus = menus[: _MENUS_BESIDE_ROW if beside_row and report.live is None else menu_rows]
    menus = [menu for menu in menus if not _is_among(menu, in_view)]
    menus = [*menus, *(c for c in foot if isinstance(c, Menu) and not c.more)][:menu_rows]

    shown: list[Control] = [*menus, *buttons, *row]
    behind = [c for c in own if not _is_among(c, (*shown, *foot))]
    behind += [c for c in foot if not _is_among(c, shown)]
    return Arrangement(menus, buttons, row, behind, has_more)


def is_undo(control: Control) -> bool:
    return control.call.verb in ("undo", "redo") and control.call.then is None and not control.more


def is_in_foot(control: Control, report: Report) -> bool:
    """A part of a long menu is in it too, though its label ends with the numbers of its picks."""
    foot = report.foot.controls if report.foot else ()
    return any(control.label.startswith(other.label) and control.call == other.call for other in foot)


def _rank(offer: Offer) -> int:
    """The lowest are the last to go behind More."""
    return 0 if is_undo(offer) or offer.turns else 1 if offer.primary else 2


def _is_among(control: Control, others: Sequence[Control]) -> bool:
    return any(control.label == other.label and control.call == other.call for other in others)


def _split_menus(controls: Iterable[Control]) -> Iterator[Control]:
    """The controls, with a menu for each 25 picks of a longer one."""
    for control in controls:
        if isinstance(control, Offer) or 0 < len(control.picks) <= MAX_PICKS:
            yield control
            continue
        for start in range(0, len(control.picks), MAX_PICKS):
            picks = control.picks[start : start + MAX_PICKS]
            yield control.but(label=f"{control.label} ({start + 1}-{start + len(picks)})", picks=picks)


def next_step(offers: Sequence[Offer]) -> Offer | None:
    """The one button that is blue. Several with the same verb are equal answers, so none of them is."""
    primary = [offer for offer in offers if offer.primary]
    if primary and all(other.call.verb != primary[0].call.verb for other in primary[1:]):
        return primary[0]
    return None


class Labels:
    """The labels of one message's buttons. One that would repeat another is numbered."""

    def __init__(self) -> None:
        self._used: Counter[str] = Counter()

    def unique(self, wanted: str) -> str:
        label = shorten(wanted, 80)
        self._used[label] += 1
        return label if self._used[label] == 1 else self.unique(f"{shorten(label, 72)} ({self._used[label]})")
