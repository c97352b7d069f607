"""Reads the tables in an upload or a paste. The content tells the format, not the file's name."""

import json
import re
from collections.abc import Sequence

from rules.formats.foundry import draft_from_foundry
from rules.formats.grid import Grid, strip_fences
from rules.formats.printed_table import draft_from_sheets, draft_from_text
from rules.formats.table_drafts import Draft, ImportedTable, build_table
from rules.formats.toml import drafts_from_toml
from rules.names import clean_name, quoted
from rules.refusal import Refusal

MAX_TABLES = 200

_JSON = re.compile(r'\s*(?://|/\*|\{|\[\s*[{"\]])')
_TOML = re.compile(r"^[ \t]*(?:rows[ \t]*=|\[\[[^\n]{0,99}rows\]\])", re.MULTILINE)


def read_tables(
    content: str | Sequence[Grid], *, name: str | None = None, die: str | None = None, untitled: str = ""
) -> list[ImportedTable]:
    """The tables in a text or a workbook. `name` and `die` are the first one's, whatever it says itself."""
    drafts = _read_drafts(content) if isinstance(content, str) else [draft_from_sheets(content)]
    if not 1 <= len(drafts) <= MAX_TABLES:
        raise Refusal(f"A file holds 1 to {MAX_TABLES} tables, and that one has {len(drafts):,}.")
    first = drafts[0]
    first.title = clean_name(name, "A table's name") if name else first.title or untitled
    first.die = die or first.die
    tables = []
    for draft in drafts:
        try:
            tables.append(build_table(draft))
        except Refusal as refusal:
            which = f"In {quoted(draft.title)}: " if len(drafts) > 1 else ""
            raise Refusal(f"{which}{refusal.message} Nothing was imported.") from None
    return tables


def _read_drafts(text: str) -> list[Draft]:
    text = strip_fences(re.sub(r"\r\n?", "\n", text).replace("\xa0", " "))
    if _TOML.search(text):
        return drafts_from_toml(text)
    if not _JSON.match(text):
        return [draft_from_text(text)]
    try:
        exported = json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        raise Refusal(f"That looks like JSON, but can't be read: {error}. Export it again.") from None
    return [draft_from_foundry(table) for table in (exported if isinstance(exported, list) else [exported])]
