"""What a button, menu or form carries in its 100-character id, so that it outlives a restart.

The format is `am|campaign|source|slot|mode|call`. Posted buttons hold it, so it can only be added to.
The mode is a letter, perhaps a number, and the option that a menu fills in:

    o, r    it acts once, or it is repeatable
    p3      it turns its own message to that page
    k7, l7  as o and r, on the live card of the record with that id
    m0, n0  it shows that page of what is behind More; n if the card had a running scenario's row

The slot may be followed by `~` and a stamp, which `bot/store/stamps.py` explains, then by `@` and
`Press.card`, and then by `+` and `Press.settling`.

A menu's value is JSON, perhaps followed by `~` and a mark. A client sends nothing for an unchanged pick, so a
menu gets a new mark each time that it is picked from.
"""

import hashlib
import json
import re
import secrets
from typing import Any, NamedTuple

from rules.controls import Call, Control, Menu

MAX_ID = 100
_MOST_STEADY = 200  # controls, which is several times what the cards of a league's games hold
PATTERN = re.compile(
    r"am\|(?P<campaign>[0-9a-f]*)\|(?P<source>[0-9]*)\|(?P<slot>[0-9]+)(?:~(?P<stamp>[\w-]{4}[0-9]+))?"
    r"(?:@(?P<card>[0-9a-f]+))?(?:\+(?P<settling>[0-9]+))?"
    r"\|(?P<mode>[orpklmn])(?P<number>-?[0-9]*)(?P<option>[a-z_]*)(?P<many>\*?)\|(?P<call>.+)",
    re.DOTALL,
)
_as_json = json.JSONEncoder(separators=(",", ":")).encode


class Press(NamedTuple):
    call: Call | str  # a call too long for the id is kept in the store, and this is its key
    campaign_id: int | None = None
    source: int | None = None  # the journal entry whose card this is
    once: bool = False
    page: int | None = None  # it turns its own message to this page of the call's report
    option: str = ""  # which option a menu fills in
    many: bool = False
    live: int | None = None  # the id of the record whose live card it is on
    stamp: str = ""  # of the latest journal entry that its card knew of
    more: bool = False  # it shows what is behind More in the call's report
    beside_row: bool = False  # that More is on a card with a running scenario's row
    card: int | None = None  # behind a More, the id of the message that has that More
    settling: int | None = None  # under Settle, how many matters the player has left for later

    @property
    def opens_more(self) -> bool:
        return self.more and self.card is None

    def encode(self, slot: int, long_calls: dict[str, Call]) -> str:
        """The id. `slot` keeps a message's ids apart, and a call that doesn't fit goes into `long_calls`."""
        assert isinstance(self.call, Call)
        campaign = "" if self.campaign_id is None else f"{self.campaign_id:x}"
        stamp = f"~{self.stamp}" if self.stamp else ""
        card = f"@{self.card:x}" if self.card else ""
        settling = "" if self.settling is None else f"+{self.settling}"
        head = f"am|{campaign}|{self.source or ''}|{slot}{stamp}{card}{settling}|{self._mode()}|"
        written = _as_json(_flat(self.call))
        if len(head) + len(written) <= MAX_ID:
            return head + written
        key = hashlib.sha256(f"{campaign}{written}".encode()).hexdigest()[:24]
        long_calls[key] = self.call
        return head + key

    def _mode(self) -> str:
        if self.more:
            mode = f"{'n' if self.beside_row else 'm'}{self.page or 0}"
        elif self.page is not None:
            mode = f"p{self.page}"
        elif self.live is not None:
            mode = f"{'k' if self.once else 'l'}{self.live}"
        else:
            mode = "o" if self.once else "r"
        return f"{mode}{self.option}{'*' if self.many else ''}"

    @staticmethod
    def decode(found: re.Match[str]) -> "Press":
        written = _nested(json.loads(found["call"])) if found["call"].startswith("[") else None
        if written and not found["stamp"]:
            written = _upgrade(written)
        return Press(
            written or found["call"],
            int(found["campaign"], 16) if found["campaign"] else None,
            int(found["source"]) if found["source"] else None,
            found["mode"] in "ok",
            int(found["number"]) if found["mode"] in "pmn" else None,
            found["option"],
            bool(found["many"]),
            int(found["number"]) if found["mode"] in "kl" else None,
            found["stamp"] or "",
            found["mode"] in "mn",
            found["mode"] == "n",
            int(found["card"], 16) if found["card"] else None,
            int(found["settling"]) if found["settling"] else None,
        )


class SteadyStamps:
    """The stamp that each control of a campaign's live cards had when it was first drawn.

    Discord rejects a press whose id is no longer on the message. So a control keeps its stamp, and with it
    its id, or else one player's press would fail whenever it crossed the redrawing for another's. For the
    same reason a menu keeps its mark until it is itself picked from.
    """

    def __init__(self) -> None:
        self._known: dict[int, tuple[frozenset[int | str], str]] = {}  # a menu's values, and the stamp
        self._marks: dict[int, str] = {}

    def __contains__(self, stamp: str) -> bool:
        return any(stamp == held for _, held in self._known.values())

    def stamp_for(self, control: Control, latest: str) -> str:
        """A menu that gains a pick gets the latest stamp, since the pick may name a newer record."""
        key = _key_of(control.call)
        values = frozenset(pick.value for pick in control.picks) if isinstance(control, Menu) else frozenset()
        known_values, stamp = self._known.pop(key, (values, latest))
        self._known[key] = known_values | values, stamp if values <= known_values else latest
        if len(self._known) > _MOST_STEADY:
            oldest = next(iter(self._known))
            del self._known[oldest]
            self._marks.pop(oldest, None)
        return self._known[key][1]

    def mark_for(self, menu: Menu) -> str:
        return self._marks.setdefault(_key_of(menu.call), new_mark())

    def renew(self, picked: Call) -> None:
        """Give the menu with that call a new mark when it is next drawn."""
        self._marks.pop(_key_of(picked), None)


def _key_of(named: Call) -> int:
    return hash(_as_json(_flat(named)))


def new_mark() -> str:
    return secrets.token_urlsafe(4)


def marked(value: str, mark: str) -> str:
    return f"{value}~{mark}" if mark else value


def without_mark(value: str) -> str:
    return value[: json.JSONDecoder().raw_decode(value)[1]]


def without_stamp(custom_id: str) -> str:
    """What stays the same of a button's id when its card is redrawn."""
    found = PATTERN.fullmatch(custom_id)
    return custom_id.replace(f"~{found['stamp']}", "", 1) if found and found["stamp"] else custom_id


def _upgrade(call: Call) -> Call:
    """Bring up to date the call of a button from the first release, whose ids had no stamp.

    Its "Next scenario" gave only the difficulty, just as a typed command may. `after` marks it as a debrief's
    button, which asks before it replaces a mission.
    """
    is_next_scenario = call.verb == "scenario generate" and call.options.keys() == {"difficulty"}
    return call.given(after=0) if is_next_scenario else call


def _flat(call: Call) -> list[Any]:
    return [call.verb, call.options, *(_flat(call.then) if call.then else ())]


def _nested(flat: list[Any]) -> Call:
    verb, options, *rest = flat
    return Call(verb=verb, options=options, then=_nested(rest) if rest else None)
