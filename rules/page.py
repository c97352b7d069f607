"""Whether a live card's text stays on one page. On a longer card, the controls are pushed off the first."""

import re
from collections.abc import Iterable

from rules.report import Fact, Heading, Step

# A card's page holds 3,200 characters, and the latest count is written above a live card.
_ROOM = 2850
_TAKES_TWO = re.compile(r"[\\*_~|`\[\]<:\U00010000-\U0010ffff]")  # what may be escaped, and emoji


def fits_one_page(steps: Iterable[Step]) -> bool:
    return sum(map(_measure, steps)) <= _ROOM


def _measure(step: Step) -> int:
    """Return the most room that a line can take once it is marked up and escaped."""
    text = step.text if isinstance(step, Heading) else ""
    if isinstance(step, Fact):
        text = step.label + step.text
    return 8 + len(text) + len(_TAKES_TWO.findall(text))
