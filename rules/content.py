"""A game's content that is more than a table, such as an army, and a group's own versions of it.

A group's own is stored as the TOML that they imported, so that an export gives their comments back.
"""

import re
import tomllib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Generic, TypeVar

from rules.campaign import Campaign
from rules.frozen import Frozen
from rules.names import slug
from rules.records import Named
from rules.report import Step

MAX_CONTENTS = 50  # in one campaign
MAX_TEXT = 40_000  # characters in one file
MAX_LINE = 2_000  # tomllib's time and memory grow with the square of a dotted key's length.

T = TypeVar("T", bound=Frozen)


class OwnContent(Named):
    """One file of a group's own. It wins over the built-in one of the same kind and key."""

    tag = "content"
    on_ledger = True  # A late report must find the armies and paths as they were at the time.

    kind: str
    key: str
    text: str


@dataclass(frozen=True)
class ContentKind(Generic[T]):
    """One kind of a game's content. Its schema has a `name` and a `key`, at the top of the file."""

    name: str
    plural: str
    schema: type[T]
    marker: re.Pattern[str]  # It is found in every file of this kind, and in no table.
    load_built_in: Callable[[], Mapping[str, T]]
    read_built_in: Callable[[str], str]  # Gives the text of a built-in file, by its key.
    describe: Callable[[T], Iterable[Step]]

    def list_own(self, campaign: Campaign) -> list[OwnContent]:
        return [own for own in campaign.all(OwnContent) if own.kind == self.name]

    def find_own(self, campaign: Campaign, key: str) -> OwnContent | None:
        return next((own for own in self.list_own(campaign) if own.key == key), None)

    def load(self, campaign: Campaign) -> Mapping[str, T]:
        """All that is in play in a campaign, by key, with the group's own first."""
        found: dict[str, T] = {
            own.key: parse_content(self.schema, own.text) for own in self.list_own(campaign)
        }
        if not found:
            return self.load_built_in()
        return found | {key: entry for key, entry in self.load_built_in().items() if key not in found}

    def load_names(self, campaign: Campaign) -> dict[str, str]:
        """The printed name of all that is in play, by key."""
        return {key: vars(entry)["name"] for key, entry in self.load(campaign).items()}

    def find_key(self, campaign: Campaign, typed: str) -> str | None:
        """The key that a typed name or key leads to. The group's own is tried first."""
        wanted = slug(typed)
        return next(
            (key for key, name in self.load_names(campaign).items() if wanted in (key, slug(name))), None
        )


@lru_cache(maxsize=128)
def parse_content(schema: type[Frozen], text: str) -> Any:
    """Read a file as its schema. A fault of any kind raises a ValueError."""
    return schema.model_validate(parse_toml(text))


def parse_toml(text: str) -> dict[str, Any]:
    if len(text) > MAX_TEXT:
        raise ValueError(f"It can have at most {MAX_TEXT:,} characters, and has {len(text):,}")
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > MAX_LINE:
            raise ValueError(f"A line can have at most {MAX_LINE:,} characters (at line {number})")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise ValueError("Its brackets are nested too deeply") from None


def find_content_violations(kinds: Sequence[ContentKind[Any]], campaign: Campaign) -> Iterator[str]:
    held = campaign.all(OwnContent)
    if len(held) > MAX_CONTENTS:
        yield f"there are more than {MAX_CONTENTS} files of the group's own"
        return
    schemas: dict[str, type[Frozen]] = {kind.name: kind.schema for kind in kinds}
    counts = Counter((own.kind, own.key) for own in held)
    for own in held:
        try:
            is_sound = own.kind in schemas and parse_content(schemas[own.kind], own.text).key == own.key
        except ValueError:
            is_sound = False
        if not is_sound:
            yield f"the group's own {own.name} can't be read"
        if counts[own.kind, own.key] > 1:
            yield f"the group's own {own.name} is there twice"
