"""What /table show and export do with a game's other content, such as an army."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from rules import library
from rules.content import ContentKind, OwnContent
from rules.names import slug
from rules.play import Play
from rules.report import Download, fact, note


@dataclass(frozen=True)
class Listing:
    """One entry of a game's content, as it is in this campaign."""

    kind: ContentKind[Any]
    key: str
    name: str
    own: OwnContent | None

    @property
    def title(self) -> str:
        """A table may have the same name, so autocomplete adds the kind."""
        return f"{self.name} ({self.kind.name})"


def list_content(play: Play) -> Iterator[Listing]:
    for game in play.games_own_first:
        for kind in game.content:
            own = {each.key: each for each in kind.list_own(play.campaign)}
            for key, name in kind.load_names(play.campaign).items():
                yield Listing(kind, key, name, own.get(key))


def find_content(play: Play, typed: str) -> Listing | None:
    """The content that a name leads to. Where a table has that name, the content needs its kind added."""
    table = library.find_table(typed, library.every_table(play).values())
    if table and not table.homebrew:
        return None
    wanted = slug(typed)
    for listing in list_content(play):
        if wanted == slug(listing.title):
            return listing
        if wanted in (slug(listing.name), listing.key) and table is None:
            return listing
    return None


def say_content(play: Play, kind: ContentKind[Any], key: str) -> None:
    play.say(*kind.describe(kind.load(play.campaign)[key]))


def say_content_names(play: Play, kinds: tuple[ContentKind[Any], ...]) -> None:
    for kind in kinds:
        play.say(
            fact(kind.plural.capitalize(), " · ".join(one.name for one in kind.load_built_in().values()))
        )


def show_content(play: Play, listing: Listing) -> None:
    say_content(play, listing.kind, listing.key)
    play.result(f"{listing.name} (homebrew)" if listing.own else listing.name)


def export_content(play: Play, listing: Listing) -> None:
    kind = listing.kind
    play.say(
        note(
            f"Edit it in any text editor, and /table import makes it your own {listing.name}. "
            f"For a new {kind.name} beside this one, change both its name and its key."
        )
    )
    play.result(f"{listing.name} as a file")
    text = listing.own.text if listing.own else kind.read_built_in(listing.key)
    play.attach(Download(filename=f"{slug(listing.name)}.toml", text=text))
