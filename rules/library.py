"""The tables in play in one campaign: its game's own, and the group's homebrew."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import partial
from typing import Any

from rules.campaign import Campaign
from rules.enumeration import is_costly, table_odds
from rules.names import choose, slug
from rules.play import Game, Play
from rules.records import Homebrew
from rules.refusal import Refusal
from rules.roller import Find
from rules.tables import Table


def tables(play: Play) -> Mapping[str, Table]:
    """Every table by its key. A homebrew table that stands in for a built-in one has that key too."""
    return tables_of(play.game, play.campaign)


def tables_of(game: Game[Any], campaign: Campaign) -> Mapping[str, Table]:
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


def names_of(tables: Iterable[tuple[str, Table]]) -> dict[str, str]:
    """The slug of each table's key and title, to that key. Of two tables with one name, the first has it."""
    names: dict[str, str] = {}
    for key, found in tables:
        names.setdefault(key, key)
        names.setdefault(slug(found.title), key)
    return names


def match_name(typed: str, names: Mapping[str, str]) -> str | None:
    """The key that a typed name leads to. It may be written as a book heads it: "Main loot table"."""
    wanted = slug(typed)
    bare = re.sub("-(?:table|chart)$", "", wanted)
    spellings = (wanted, bare, bare.removeprefix("main-"), f"{bare}s", f"{bare}-table", f"{bare}-chart")
    return next((names[spelling] for spelling in spellings if spelling in names), None)


def find_table(typed: str, among: Iterable[Table]) -> Table | None:
    known = {found.key: found for found in among}
    return known.get(match_name(typed, names_of(known.items())) or "")


def table_named(play: Play, typed: str, kind: str | None = None) -> Table:
    """One of the campaign's tables, or a refusal that lists the likely ones."""
    known = {key: found for key, found in tables(play).items() if kind in (None, found.kind)}
    return _one_of(play, known, typed, kind or "table")


def any_table_named(play: Play, typed: str) -> Table:
    """One of the campaign's tables or of another game's, or a refusal that lists the likely ones."""
    return _one_of(play, every_table(play), typed, "table")


def _one_of(play: Play, known: Mapping[str, Table], typed: str, what: str) -> Table:
    printed = [(key, found) for key, found in play.game.tables.items() if key in known]
    key = match_name(typed, names_of([*printed, *known.items()]))
    return known[key] if key else choose(typed, by_title(play, known), what)


def by_title(play: Play, known: Mapping[str, Table]) -> dict[str, Table]:
    """A built-in table's title still leads to whatever stands in for it."""
    titled: dict[str, Table] = {}
    for key, found in known.items():
        titled.setdefault(play.game.tables.get(key, found).title, found)
    return titled


def homebrew_named(game: Game[Any], campaign: Campaign, typed: str) -> Homebrew | None:
    """The group's own table that a name leads to, if it doesn't lead to a built-in one."""
    known = tables_of(game, campaign)
    found = known.get(match_name(typed, names_of([*game.tables.items(), *known.items()])) or "")
    return next((held for held in campaign.all(Homebrew) if held.table is found), None)


def roll_through(play: Play, start: Table) -> Find:
    """Roll on a table, on any that it leads to, and the dice in the result."""
    return play.follow(play.roll_on(start), partial(table, play))


def chances(play: Play, start: Table) -> dict[str, Fraction]:
    """The chance of each final row, by its name or by what it stands for just now."""
    return table_odds(start, partial(table, play), play.game.aliases(play.campaign))


def has_costly_odds(play: Play, start: Table) -> bool:
    return is_costly(start, partial(table, play))


def chance_of(play: Play, start: Table, result: str) -> Fraction | None:
    """The chance of one result, for a card's footer. None where working it out would hold the roll up."""
    return None if has_costly_odds(play, start) else chances(play, start)[result]
