"""What takes the place of a player who has had their id and name erased."""

import json
import re
from collections.abc import Collection
from itertools import count
from typing import Any

from rules.names import MAX_NAME, tidy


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

    def rewrite(self, stored: str) -> str | None:
        """A record or a journal entry without the player, or None if it never had them.

        Entries must come oldest first, so that a name is known before a later entry quotes it.
        """
        # Most hold nothing of theirs, and a search of the text is much quicker than taking it apart.
        traces = (str(self.player), *(_as_json(phrase)[1:-1] for phrase in self._phrases))
        if not any(trace in stored for trace in traces):
            return None
        before = after = json.loads(stored)
        if before.get("actor") == self.player:
            self.learn_name(before["actor_name"])
            after = before | {"actor_name": self.name}
        after = self.replace_in(after)
        return None if after == before else _as_json(after)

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


def _as_json(value: Any) -> str:
    """As pydantic writes it."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
