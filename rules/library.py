"""The tables in play in one campaign: its game's own, and the group's homebrew."""

from collections.abc import Mapping
from fractions import Fraction
from functools import partial

from rules.campaign import Campaign
from rules.enumeration import table_odds
from rules.names import choose, slug
from rules.play import Game, Play
from rules.records import Homebrew
from rules.refusal import Refusal
from rules.roller import Find
from rules.tables import Table


def tables(play: Play) -> Mapping[str, Table]:
    """Every table by its key. A homebrew table that stands in for a built-in one has that key too."""
    return tables_of(play.game, play.campaign)


def tables_of(game: Game, campaign: Campaign) -> Mapping[str, Table]:
    found = dict(game.tables)
    for homebrew in campaign.all(Homebrew):
        found[homebrew.table.key] = homebrew.table
        if homebrew.replaces:
            found[homebrew.replaces] = homebrew.table
    return found


def printed_tables(play: Play) -> Mapping[str, Table]:
    """The built-in tables of every game. Where two games have the same key, the other's says whose it is."""
    found = dict(play.game.tables)
    for game in play.games.values():
        if game is not play.game:
            for key, other in game.tables.items():
                if key in found:
                    title = f"{other.title} ({game.title})"
                    found[slug(title)] = other.but(key=slug(title), title=title)
                else:
                    found[key] = other
    return found


def every_table(play: Play) -> Mapping[str, Table]:
    """The campaign's tables, and after them the other games'."""
    own = tables(play)
    return {**own, **{key: found for key, found in printed_tables(play).items() if key not in own}}


def table(play: Play, key: str) -> Table:
    if found := tables(play).get(key) or printed_tables(play).get(key):
        return found
    raise Refusal(f"That needs a table called {key}, which this campaign doesn't have.")


def of_kind(play: Play, kind: str) -> list[Table]:
    return list({found.key: found for found in tables(play).values() if found.kind == kind}.values())


def table_named(play: Play, typed: str, kind: str | None = None) -> Table:
    """One of the campaign's tables, by its key or its title."""
    known = {key: found for key, found in tables(play).items() if kind in (None, found.kind)}
    return _one_of(play, known, typed, kind or "table")


def any_table_named(play: Play, typed: str) -> Table:
    """The same, but it may be another game's."""
    if homebrew := homebrew_named(play.campaign, typed):
        return homebrew.table
    return _one_of(play, every_table(play), typed, "table")


def _one_of(play: Play, known: Mapping[str, Table], typed: str, what: str) -> Table:
    """Also as the books head them: "Grenades table", "Main loot table"."""
    wanted = slug(typed)
    if wanted in known:
        return known[wanted]
    titled = by_title(play, known)
    by_slug = {slug(title): found for title, found in titled.items()}
    bare = wanted.removesuffix("-table").removeprefix("main-")
    return by_slug.get(wanted) or known.get(bare) or by_slug.get(bare) or choose(typed, titled, what)


def by_title(play: Play, known: Mapping[str, Table]) -> dict[str, Table]:
    """A built-in table's title still leads to whatever stands in for it."""
    titled: dict[str, Table] = {}
    for key, found in known.items():
        titled.setdefault(play.game.tables.get(key, found).title, found)
    return titled


def homebrew_named(campaign: Campaign, typed: str) -> Homebrew | None:
    """A homebrew table, by its title or by the key of the one that it stands in for."""
    wanted = slug(typed)
    return next(
        (held for held in campaign.all(Homebrew) if wanted in (slug(held.table.title), held.replaces)), None
    )


def roll_through(play: Play, start: Table) -> Find:
    """Roll on a table, on any that it leads to, and the dice in the result."""
    return play.follow(play.roll_on(start), partial(table, play))


def chances(play: Play, start: Table) -> dict[str, Fraction]:
    """The chance of each final row, by its name or by what it stands for just now."""
    return table_odds(start, partial(table, play), play.game.aliases(play.campaign))
