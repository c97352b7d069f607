"""What takes the place of a player who has had their id and name erased."""

import json
import re
from collections.abc import Mapping
from itertools import count
from typing import Any

from rules import bylines
from rules.names import MAX_NAME, tidy


class Pseudonym:
    """Replaces one player with a former player, wherever a campaign's JSON holds them.

    The id is replaced in any field at all, since nothing else has a Discord id's digits. A name could also be
    a model's or a word of the rules, so it is replaced only in the phrases that the bot writes with it.
    """

    def __init__(self, player: int, players: Mapping[int, str]) -> None:
        """`players` has the campaign's display names, by their ids."""
        self.player = player
        self.id = next(number for number in count(1) if number not in players)
        self.name = f"Former player {self.id}"
        self._digits = re.compile(rf"(?<!\d){player}(?!\d)")
        self._phrases: dict[str, str] = {}
        self._names: set[str] = set()
        self._others = [name for each, name in players.items() if each != player]
        self._pattern: re.Pattern[str] | None = None

    def learn_name(self, name: str) -> None:
        """Add a display name that the player has had."""
        if name in self._names or not tidy(name):
            return
        self._names.add(name)
        self._phrases |= self._list_phrases(name)
        # Others' phrases are matched too, and left as they are: "Mary Ann's Company" isn't Ann's.
        theirs = (phrase for other in self._others if name in other for phrase in self._list_phrases(other))
        longest_first = sorted({*self._phrases, *theirs}, key=len, reverse=True)
        self._pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})")

    def _list_phrases(self, name: str) -> dict[str, str]:
        """Each phrase that the bot writes with a display name, and what takes its place."""
        company = bylines.company_of(name)
        # A namesake of a rival's model has its company in brackets, perhaps cut short. What replaces that is
        # shorter still, so that the model's name stays within its limit.
        cuts = [company, *(company[:length].strip() for length in range(MAX_NAME // 3, len(company)))]
        return {
            **{byline(name): byline(self.name) for byline in bylines.ALL},
            f"({company} ": f"(Player {self.id} ",
            **{f"({cut})": f"(Player {self.id})" for cut in cuts},
        }

    def is_named_in(self, text: str) -> bool:
        """Whether the text has the player's id or any of their names, in whatever phrase."""
        named = (re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text, re.IGNORECASE) for name in self._names)
        return bool(self._digits.search(text)) or any(named)

    def rewrite(self, stored: str) -> str | None:
        """A record or a journal entry without the player, or None if it never had them.

        Entries must come oldest first, so that a name is known before a later entry quotes it.
        """
        # Most hold nothing of theirs, and a search of the text is much quicker than taking it apart.
        starts = (
            _as_json(form[: MAX_NAME // 3 - 1])[1:-1] for name in self._names for form in (name, tidy(name))
        )
        if not any(trace in stored for trace in (str(self.player), *starts)):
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
        if self._pattern:
            value = self._pattern.sub(lambda found: self._phrases.get(found[0], found[0]), value)
        return self._digits.sub(str(self.id), value)


def _as_json(value: Any) -> str:
    """As pydantic writes it."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
