"""A whole campaign as one JSON file, which docs/formats.md describes. Later versions must still read it."""

import io
import json
from collections.abc import Iterable, Iterator
from typing import IO, Annotated, Any, TypeVar

from pydantic import BaseModel, Field, PositiveInt, ValidationError

from bot.files.json_stream import LONGEST_VALUE, members
from rules.campaign import Campaign
from rules.frozen import Frozen
from rules.games import GAMES, RECORDS
from rules.invariants import violations
from rules.journal import Entry
from rules.names import MAX_NAME, quoted, tidy
from rules.records import Model, Record, Settings
from rules.refusal import Refusal

FORMAT, VERSION = "aftermath-campaign", 1
_MOST_IN_RECORDS = 2 * LONGEST_VALUE  # characters. Unlike the journal, they are all in memory at once
_NOT_OURS = "That isn't a file from /campaign export. For others, use /roster import or /table import."

M = TypeVar("M", bound=BaseModel)
_Count = Annotated[int, Field(gt=0, lt=2**30)]


class _Counters(Frozen):
    next_id: _Count
    entries: _Count
    tally: dict[
        Annotated[int, Field(gt=0, le=1000)], Annotated[dict[PositiveInt, PositiveInt], Field(min_length=1)]
    ] = {}


class _Tagged(Frozen):
    tag: str
    data: dict[str, Any]


def opening(campaign: Campaign) -> Iterator[str]:
    """The file as far as its journal: a record to a line."""
    tally = {sides: dict(sorted(faces.items())) for sides, faces in sorted(campaign.tally.items())}
    counters = json.dumps({"next_id": campaign.next_id, "entries": campaign.entries, "tally": tally})
    yield f'{{\n"format": "{FORMAT}",\n"version": {VERSION},\n"campaign": {counters},\n"records": ['
    for index, record in enumerate(sorted(campaign, key=lambda record: record.id)):
        if index:
            yield ","
        yield f'\n{{"tag":"{record.tag}","data":{record.model_dump_json()}}}'
    yield '\n],\n"journal": ['


def journal_lines(entries: Iterable[tuple[int, str]]) -> Iterator[str]:
    """Entries by number, as they are stored."""
    for number, stored in entries:
        yield f",\n{stored}" if number > 1 else f"\n{stored}"


CLOSING = "\n]\n}\n"


def read_campaign(file: IO[bytes]) -> Campaign:
    """All but the journal."""
    head: dict[str, str] = {}
    records: list[str] = []
    size = 0
    for key, value in _members(file):
        if key == "records":
            records.append(value)
            if (size := size + len(value) + 100) > _MOST_IN_RECORDS:
                raise _damaged(f"its records are over {_MOST_IN_RECORDS // 2**20} MB")
        elif key in ("format", "version", "campaign"):
            head[key] = value
    if head.get("format") != f'"{FORMAT}"':
        raise Refusal(_NOT_OURS)
    _check_version(head.get("version", ""))
    counters = _checked(_Counters, head.get("campaign", "{}"), "campaign")
    held = [_record(text, f"record {number}") for number, text in enumerate(records, 1)]
    settings = [record for record in held if isinstance(record, Settings)]
    if [record.id for record in settings] != [0] or len({record.id for record in held}) < len(held):
        raise _damaged("it needs one settings record, with the id 0, and no id twice")
    if settings[0].game not in GAMES:
        raise Refusal(f"That campaign plays {quoted(settings[0].game)}, which this bot doesn't know.")
    campaign = Campaign.of(held, counters.next_id, counters.entries, counters.tally)
    if found := violations(GAMES[settings[0].game], campaign):
        raise _damaged(found[0])
    return campaign


def read_journal(file: IO[bytes], campaign: Campaign, batch: int = 2**18) -> Iterator[list[Entry]]:
    """The journal in order, about `batch` characters at a time."""
    entries: list[Entry] = []
    count = size = 0
    for key, value in _members(file):
        if key == "journal":
            count, size = count + 1, size + len(value)
            entries.append(_entry(value, count, campaign))
            if size > batch:
                yield entries
                entries, size = [], 0
    if count != campaign.entries:
        raise _damaged(f"its journal has {count:,} entries, and should have {campaign.entries:,}")
    if entries:
        yield entries


def _members(file: IO[bytes]) -> Iterator[tuple[str, str]]:
    file.seek(0)
    encoding = json.detect_encoding(file.read(4))
    file.seek(0)
    text, started = io.TextIOWrapper(file, encoding), False
    try:
        for member in members(text):
            started = True
            yield member
    except ValueError as error:
        reason = "it isn't UTF-8 text" if isinstance(error, UnicodeError) else str(error)
        raise (_damaged(reason) if started else Refusal(_NOT_OURS)) from None
    finally:
        if not file.closed:
            text.detach()  # or it would close the file, which is read twice


def _check_version(written: str) -> None:
    if not (written.isdecimal() and len(written) < 10 and int(written)):
        raise _damaged("its version isn't a whole number")
    if int(written) > VERSION:
        raise Refusal(
            f"That file is version {written} of the campaign format, and this bot reads up to "
            f"version {VERSION}. Ask its host to update Aftermath."
        )


def _record(text: str, where: str) -> Record:
    tagged = _checked(_Tagged, text, where)
    if tagged.tag not in RECORDS:
        raise _damaged(f"{where} is of an unknown kind, {quoted(tagged.tag)}")
    record = _checked(RECORDS[tagged.tag], json.dumps(tagged.data), where)
    if isinstance(record, Settings | Model) and not 0 < len(tidy(record.name)) <= MAX_NAME:
        raise _damaged(f"the name in {where} needs 1 to {MAX_NAME} characters")
    return record


def _entry(text: str, number: int, campaign: Campaign) -> Entry:
    where = f"journal entry {number}"
    entry = _checked(Entry, text, where)
    ids = [*entry.subjects, *(change.id for change in entry.changes)]
    if not (
        entry.number == number
        and 0 <= entry.actor < 2**63
        and entry.at.tzinfo
        and entry.verb == tidy(entry.verb)
        and (entry.undoes is None or 0 < entry.undoes < number)
        and all(0 <= key < campaign.next_id for key in ids)
        and all(len(set(listed)) == len(listed) for listed in (entry.subjects, entry.kinds))
    ):
        raise _damaged(f"{where} is out of order, or names something that can't be")
    for change in entry.changes:  # undo will trust these
        kind, now = RECORDS.get(change.tag), campaign.get(Record, change.id)
        fields = {*(change.before or ()), *(change.after or ())}
        if not kind or fields - kind.model_fields.keys() or (now and now.tag != change.tag):
            raise _damaged(f"{where} changes something that its record doesn't have")
        if (change.before or {}).get("id", change.id) != change.id or (
            kind is Settings and not (change.before and change.after)
        ):
            raise _damaged(f"{where} changes a record in a way that can't be undone")
        if change.after is None:
            _checked(kind, json.dumps(change.before), where)
    return entry


def _checked(kind: type[M], text: str, where: str) -> M:
    try:
        return kind.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        path = quoted(".".join(map(str, first["loc"]))) if first["loc"] else "all of it"
        raise _damaged(f"in {where}, {path} won't do ({first['msg'][:200]})") from None


def _damaged(reason: str) -> Refusal:
    return Refusal(f"That campaign file can't be imported: {reason}. Export it again, or mend it.")
