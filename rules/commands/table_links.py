"""Linking an imported row to the table that it rolls on.

Many books call a sub-table "Special chart", so two tables may each lead to a different one of that name.
"""

import re
from collections.abc import Mapping, Sequence
from itertools import count

from rules import library
from rules.controls import Offer
from rules.formats.table_drafts import ImportedTable
from rules.names import MAX_NAME, listed, near, quoted, slug
from rules.play import Play
from rules.records import Homebrew
from rules.refusal import Refusal
from rules.report import warning
from rules.tables import HOMEBREW_KEY, Row, Table

_MOST_BUTTONS = 20


def key_for(title: str) -> str:
    return HOMEBREW_KEY + slug(title)


def _number_title(title: str, number: int) -> str:
    return f"{title[: MAX_NAME - 6].strip()} ({number})"


def _is_namesake(table: Table, title: str) -> bool:
    """Whether a table has this title, or was given it with a number in order to keep both."""
    numbered = re.search(r" \(([0-9]+)\)$", table.title)
    return table.key == key_for(_number_title(title, int(numbered[1])) if numbered else title)


class Linker:
    """Gives the tables of one import their titles and keys, and their rows the keys that they lead to."""

    def __init__(self, play: Play, imported: Sequence[ImportedTable], answers: Mapping[str, str]) -> None:
        """`answers` holds the key that the caller picked for each link that was in doubt, by its slug."""
        self._play, self._imported, self._answers = play, imported, answers
        self._held = {own.table.key: own.table for own in play.campaign.all(Homebrew)}
        # What the earlier versions of these tables led to. Importing them again keeps to the same ones.
        earlier = [self._held[key] for each in imported if (key := key_for(each.table.title)) in self._held]
        self._linked_before = {row.then for table in earlier for row in table.rows}
        self.tables = [self._place(each.table) for each in imported]

    def _place(self, table: Table) -> Table:
        key = key_for(table.title)
        for held in self._held.values():
            if held.key in self._linked_before and _is_namesake(held, table.title):
                return table.but(key=held.key, title=table.title if held.key == key else held.title)
        return table.but(key=key)

    def keep_apart(self) -> None:
        """Number each table that would overwrite one which a table outside this import leads to."""
        for index, table in reversed(list(enumerate(self.tables))):
            if self._find_dependants(table.key):
                taken = {*self._held, *(each.key for each in self.tables)}
                titles = (_number_title(table.title, number) for number in count(2))
                title = next(title for title in titles if key_for(title) not in taken)
                self.tables[index] = table.but(key=key_for(title), title=title)

    def _find_dependants(self, key: str) -> list[str]:
        """The titles of the tables outside this import that lead to a table."""
        own = {table.key for table in self.tables}
        others = (table for table in self._held.values() if table.key not in own)
        return [table.title for table in others if any(row.then == key for row in table.rows)]

    def link(self) -> list[Table]:
        came_with = {}
        built_in = library.names_of(self._play.game.tables.items())
        for each, table in zip(self._imported, self.tables, strict=True):
            if slug(each.table.title) not in built_in:
                came_with[slug(each.table.title)] = came_with[table.key] = table.key
        for each, table in zip(self._imported, self.tables, strict=True):
            if each.alias:
                came_with[slug(each.alias)] = table.key
        known = library.names_of([*self._held.items(), *library.printed_tables(self._play).items()])
        known |= built_in
        linked = []
        for table in self.tables:
            near_by = came_with | {"this": table.key, "same": table.key}
            keys = {
                name: library.match_name(name, near_by) or self._find_existing(row, table, known)
                for name, row in {row.then: row for row in reversed(table.rows) if row.then}.items()
            }
            linked.append(table.but(rows=[row.but(then=keys.get(row.then or "")) for row in table.rows]))
        return linked

    def _find_existing(self, row: Row, table: Table, known: Mapping[str, str]) -> str:
        name, where = row.then or "", f"Row {row.span} of {table.title}"
        key = library.match_name(name, known)
        if key is None:
            likely = near(name, [n.replace("-", " ") for n in known if not n.startswith(HOMEBREW_KEY)], 1)
            advice = f"Did you mean {likely[0]}? If not, import" if likely else "Import"
            raise Refusal(
                f"{where} rolls on {quoted(name)}, and there is no such table. "
                f"{advice} that one first, put it under this one, or reword the row."
            )
        if key not in self._held or name == key:
            return key
        namesakes = {
            k: t for k, t in self._held.items() if k == key or _is_namesake(t, self._held[key].title)
        }
        settled = [k for k in namesakes if k == self._answers.get(slug(name)) or k in self._linked_before]
        if settled:
            return settled[0]
        if len(namesakes) > 1:
            offers = (
                Offer(
                    label=" of ".join([held.title, *self._find_dependants(held.key)[:1]]),
                    call=self._play.call.given(links={**self._answers, slug(name): held.key}),
                )
                for held in list(namesakes.values())[-_MOST_BUTTONS:]
            )
            raise Refusal(f"{where} rolls on {quoted(name)}. Which of these is that?", *offers)
        if others := self._find_dependants(key):
            self._play.aside(
                warning(
                    f"{where} leads to the same {self._held[key].title} as {listed(others[:5])}. "
                    "If it has one of its own, import the two again in one text."
                )
            )
        return key

    def ask_before_overwriting(self, saved: Sequence[Table]) -> None:
        for table in saved:
            earlier = self._held.get(table.key)
            if earlier and earlier.rows != table.rows and (others := self._find_dependants(table.key)):
                raise Refusal(
                    f"{earlier.title} is here already, and {listed(others[:5])} can lead to it. "
                    "Is this a different table of the same name, or a new version of that one?",
                    Offer(label="Keep both", call=self._play.call.given(namesakes="keep"), primary=True),
                    Offer(label=f"Update {earlier.title}", call=self._play.call.given(namesakes="update")),
                )
