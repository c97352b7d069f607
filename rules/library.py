"""The tables in play in one campaign: its game's own, and the group's homebrew."""

from collections.abc import Mapping
from fractions import Fraction
from functools import partial

from rules.names import choose, slug
from rules.odds import table_odds
from rules.play import Play
from rules.records import Homebrew
from rules.refusal import Refusal
from rules.roller import Find
from rules.tables import Table


def tables(play: Play) -> Mapping[str, Table]:
    """Every table by its key. A homebrew table that stands in for a built-in one has that key too."""
    found = dict(play.game.tables)
    for homebrew in play.campaign.all(Homebrew):
        found[homebrew.table.key] = homebrew.table
        if homebrew.replaces:
            found[homebrew.replaces] = homebrew.table
    return found


def table(play: Play, key: str) -> Table:
    if found := tables(play).get(key):
        return found
    raise Refusal(f"That needs a table called {key}, which this campaign doesn't have.")


def of_kind(play: Play, kind: str) -> list[Table]:
    return list({found.key: found for found in tables(play).values() if found.kind == kind}.values())


def table_named(play: Play, typed: str, kind: str | None = None) -> Table:
    """A table by its key or its title."""
    known = {key: found for key, found in tables(play).items() if kind in (None, found.kind)}
    # A built-in table's title still leads to whatever stands in for it.
    titles = {play.game.tables.get(key, found).title: found for key, found in known.items()}
    return known.get(slug(typed)) or choose(typed, titles, kind or "table")


def roll_through(play: Play, start: Table) -> Find:
    """Roll on a table, on any that it leads to, and the dice in the result."""
    return play.follow(play.roll_on(start), partial(table, play))


def chances(play: Play, start: Table) -> dict[str, Fraction]:
    """The chance of each final row, by its name or by what it stands for just now."""
    return table_odds(start, partial(table, play), play.game.aliases(play.campaign))
