"""/campaign forget: what a player is asked, and what takes the place of their id and name."""

import re
from collections.abc import Collection
from datetime import datetime
from itertools import count
from typing import Any

from rules.actions import action
from rules.controls import Offer, call
from rules.journal import Entry
from rules.names import MAX_NAME, tidy
from rules.play import Play
from rules.refusal import Refusal
from rules.report import Report, note, warning

_LEAST_DISCORD_ID = 1 << 22  # an id has its time above these bits, and a pseudonym's is far below


@action("campaign forget", read_only=True, private=True)
def forget(play: Play, *, confirmed: bool = False) -> None:
    """The store does the erasing, since it rewrites the journal. `confirmed` comes from the button."""
    if not play.campaign.entries:
        raise Refusal("There is no campaign here yet.")
    name = play.campaign.settings.name
    play.say(
        note(
            "Your models and results stay, as those of a former player. A Campaign Master can give the "
            "models to someone with /roster edit."
        ),
        note("Names and notes that were typed in stay, and so do the cards already posted in Discord."),
    )
    if confirmed:
        play.say(note("If you play here again, the bot stores your id and name for what you do from then."))
        play.result(f"Your id and name are erased from {name}")
        return
    play.say(warning("This can't be undone. To keep things as they are, dismiss this message."))
    play.offer(
        Offer(label="Erase my id and name", call=call("campaign forget", confirmed=True), repeatable=True)
    )
    play.result(f"Erase your id and name from {name}?", "grave")


def is_former_player(player: int) -> bool:
    return player < _LEAST_DISCORD_ID


class Pseudonym:
    """Replaces one player with a former player, wherever a campaign's JSON holds them.

    The id is replaced in any field at all, since nothing else has a Discord id's digits. A name could also be
    a model's or a word of the rules, so it is replaced only in the phrases that the bot writes with it.
    """

    def __init__(self, player: int, taken: Collection[int]) -> None:
        self.player = player
        self.id = next(number for number in count(1) if number not in taken)
        self.name = f"Former player {self.id}"
        self._digits = re.compile(rf"(?<!\d){player}(?!\d)")
        self._phrases: dict[str, str] = {}
        self._names: set[str] = set()

    def learn_name(self, name: str) -> None:
        """Add a display name that the player has had."""
        if name not in self._names and tidy(name):
            self._names.add(name)
            self._phrases[f"By {name}."] = f"By {self.name}."
            self._phrases[f"{tidy(name)[: MAX_NAME - 15]}'s Company"] = f"{self.name}'s Company"

    def is_named_in(self, text: str) -> bool:
        """Whether the text has the player's id or any of their names, in whatever phrase."""
        named = (re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text, re.IGNORECASE) for name in self._names)
        return bool(self._digits.search(text)) or any(named)

    def replace_in_entry(self, entry: dict[str, Any]) -> Any:
        """Entries must come oldest first, so that a name is known before a later entry quotes it."""
        if entry["actor"] == self.player:
            self.learn_name(entry["actor_name"])
            entry = entry | {"actor_name": self.name}
        return self.replace_in(entry)

    def replace_in(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {self.replace_in(key): self.replace_in(each) for key, each in value.items()}
        if isinstance(value, list):
            return [self.replace_in(each) for each in value]
        if not isinstance(value, str):
            return self.id if value == self.player else value
        for phrase, replacement in self._phrases.items():
            if phrase in value:
                value = re.sub(rf"(?<!\w){re.escape(phrase)}", replacement, value)
        return self._digits.sub(str(self.id), value)

    def entry_for_log(self, number: int, at: datetime) -> Entry:
        return Entry(
            number=number,
            at=at,
            actor=self.id,
            actor_name=self.name,
            verb="campaign forget",
            report=Report(title="A player's id and name are erased"),
            kinds=("campaign",),
            undoable=False,
        )
