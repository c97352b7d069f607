"""The figures that a card is held to, so that it can be used on a phone."""

import re
from textwrap import wrap

from bot.cards.card import card
from bot.cards.components import Setting
from rules.controls import Offer, call
from tests.support.tabletop import controls_of

MOST_BUTTONS, WIDTH = 7, 42
TRACKER, BRIEFING, DEBRIEF, LEAGUE_FINISH = 16, 20, 20, 24  # lines, for a usual game
_SETTING = Setting(1, again=call("roster show"))


def draw(report):
    """The first page of a report's card. A test must be async, since a view needs an event loop."""
    return card(report, _SETTING)


def buttons_on(report):
    view = draw(report).view
    rows = view.to_components() if view else []
    return [part for row in rows for part in row["components"] if part["type"] == 2]


def labels_on(report):
    """The buttons that are in view, without opening More."""
    return [button["label"] for button in buttons_on(report)]


def blue_on(report):
    return [button["label"] for button in buttons_on(report) if button["style"] == 1]


def lines_on(report):
    """A card's title and text as a phone wraps them."""
    embed = draw(report).embed
    text = "\n".join(filter(None, (embed.title, embed.description)))
    plain = re.sub(r"\\(.)|\*\*|~~|^### ", r"\1", text, flags=re.MULTILINE)
    return [part for line in plain.splitlines() for part in wrap(line, WIDTH)]


def too_many_buttons(report):
    """What the cards' own mechanism rules out, whatever a rule offers."""
    labels, blue = labels_on(report), blue_on(report)
    faults = [f"{len(labels)} buttons: {labels}"] if len(labels) > MOST_BUTTONS else []
    faults += [f"a label is repeated: {labels}"] if len(set(labels)) < len(labels) else []
    return faults + ([f"several are blue: {blue}"] if len(blue) > 1 else [])


def phone_faults(report, most_lines=None):
    """Every way in which a card is hard to use on a phone, among them those that only its rule can mend."""
    faults = too_many_buttons(report)
    offers = [control for control in controls_of(report) if isinstance(control, Offer)]
    calls = {}
    for offer in offers:
        if calls.setdefault(offer.label, offer.call) != offer.call or offer.label == "More":
            faults.append(f"two buttons are called {offer.label!r}, so the card has to number one")
    row = (
        [c.label for c in report.foot.controls if isinstance(c, Offer) and not c.more] if report.foot else []
    )
    # Only a card that is full may leave the end of a row to More, and never any of its first three.
    labels = labels_on(report)
    is_full = len(labels) >= MOST_BUTTONS - (report.live is not None)  # A live card keeps a place for Undo.
    least = min(len(row), 3) if is_full else len(row)
    if row and all(labels[-kept:] != row[:kept] for kept in range(least, len(row) + 1)):
        faults.append(f"it doesn't end with the row {row}: {labels}")
    if most_lines and len(shown := lines_on(report)) > most_lines:
        faults.append(f"{len(shown)} lines, and not {most_lines}:\n" + "\n".join(shown))
    return [f"{report.title}: {fault}" for fault in faults]
