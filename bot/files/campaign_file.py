"""A whole campaign as one JSON file, which docs/formats.md describes. Later versions must still read it."""

import base64
import codecs
import json
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import MAXYEAR, MINYEAR, UTC
from functools import partial
from tempfile import TemporaryFile
from typing import IO, Annotated, Any, TypeVar

import ijson
from pydantic import BaseModel, Field, PositiveInt, ValidationError

from bot.upgrade.refold import refold
from bot.upgrade.replay import Upgrade
from bot.upgrade.step import Old
from rules.campaign import Campaign
from rules.frozen import Frozen
from rules.games import GAMES, RECORDS
from rules.invariants import violations
from rules.journal import Change, Entry
from rules.ledger import Event
from rules.names import MAX_NAME, quoted, tidy
from rules.records import Model, Record, Settings
from rules.refusal import Refusal

FORMAT, VERSION = "aftermath-campaign", 3
_OUTDATED = 2  # the version whose shapes a campaign still has if its upgrade has failed
# These two are in characters. The worker's caps bound what it costs to read a file, and these bound what the
# bot itself must then hold at once: its records apart from the ledger, or one entry.
_MOST_IN_RECORDS = 16 * 2**20
_MOST_IN_ENTRY = 2 * _MOST_IN_RECORDS
_OTHER_FILES = "For other files, use /roster import or /table import."

M = TypeVar("M", bound=BaseModel)
_Count = Annotated[int, Field(gt=0, lt=2**30)]


class _Counters(Frozen):
    next_id: _Count
    entries: _Count
    tally: dict[
        Annotated[int, Field(gt=0, le=1000)], Annotated[dict[PositiveInt, PositiveInt], Field(min_length=1)]
    ] = {}
    players: dict[Annotated[int, Field(ge=0, lt=2**63)], Annotated[str, Field(max_length=200)]] = {}


class _Tagged(Frozen):
    tag: str
    data: dict[str, Any]


def opening(campaign: Campaign, records: Iterable[tuple[str, str]]) -> Iterator[str]:
    """The file as far as its journal: a record to a line. `records` are the others' tags and JSON."""
    tally = {sides: dict(sorted(faces.items())) for sides, faces in sorted(campaign.tally.items())}
    players = dict(sorted(campaign.players.items()))
    counters = json.dumps(
        {"next_id": campaign.next_id, "entries": campaign.entries, "tally": tally, "players": players}
    )
    version = _OUTDATED if campaign.is_outdated else VERSION
    yield f'{{\n"format": "{FORMAT}",\n"version": {version},\n"campaign": {counters},\n"records": ['
    yield f'\n{{"tag":"{Settings.tag}","data":{campaign.settings.model_dump_json()}}}'
    for tag, data in records:
        yield f',\n{{"tag":"{tag}","data":{data}}}'
    yield '\n],\n"journal": ['


def journal_lines(entries: Iterable[tuple[int, str]]) -> Iterator[str]:
    """Entries by number, as they are stored."""
    for number, stored in entries:
        yield f",\n{stored}" if number > 1 else f"\n{stored}"


def portrait_line(number: int, photo: bytes) -> str:
    """The portraits follow the journal, and are numbered from 1. A campaign with none has no such key."""
    before = ",\n" if number > 1 else '\n],\n"portraits": [\n'
    return f'{before}"{base64.b64encode(photo).decode()}"'


CLOSING = "\n]\n}\n"


def read_campaign(file: IO[bytes]) -> Campaign:
    """Read and check all but the journal. A file may cost anything to read, so this runs in the worker."""
    counters = _checked(_Counters, next(_values(file, "campaign"), "{}"), "campaign")
    held, size = [], 0
    for number, text in enumerate(_values(file, "records.item"), 1):
        held.append(_record(text, f"record {number}"))
        size += 0 if isinstance(held[-1], Event) else len(text)
        if size > _MOST_IN_RECORDS:
            raise _damaged(f"its records are over {_MOST_IN_RECORDS // 2**20} MB")
    settings = [record for record in held if isinstance(record, Settings)]
    if [record.id for record in settings] != [0] or len({record.id for record in held}) < len(held):
        raise _damaged("it needs one settings record, with the id 0, and no id twice")
    if settings[0].game not in GAMES:
        raise Refusal(f"That campaign plays {quoted(settings[0].game)}, which this bot doesn't know.")
    campaign = Campaign.of(held, counters.next_id, counters.entries, counters.tally, counters.players)
    if found := violations(GAMES[settings[0].game], campaign):
        raise _damaged(found[0])
    with _or_damaged("its ledger can't be worked out"):
        return refold(campaign)


def bring_up_to_date(file: IO[bytes], spare: IO[bytes]) -> IO[bytes]:
    """A file in today's version: the one given or, if that is older, its upgrade, written to `spare`."""
    if (version := _read_version(file)) == VERSION:
        return file
    counters = _checked(_Counters, next(_values(file, "campaign"), "{}"), "campaign")

    def read_entries() -> Iterator[Entry]:
        for number, text in enumerate(_values(file, "journal.item"), 1):
            yield _entry(text, number, counters.next_id)

    with (
        _or_damaged(f"its records and its journal aren't those of a version {version} export"),
        TemporaryFile() as journal,
    ):
        tagged = (_Tagged.model_validate_json(text) for text in _values(file, "records.item"))
        upgrade = Upgrade([Old(each.tag, each.data) for each in tagged], read_entries, counters.next_id)
        texts = ((entry.number, entry.model_dump_json(exclude_defaults=True)) for entry in upgrade.entries())
        journal.writelines(map(str.encode, journal_lines(texts)))
        campaign = replace(
            upgrade.finish(), entries=counters.entries, tally=counters.tally, players=counters.players
        )
        records = ((record.tag, record.model_dump_json()) for record in campaign if record.id)
        spare.writelines(map(str.encode, opening(campaign, records)))
        journal.seek(0)
        shutil.copyfileobj(journal, spare)
    spare.write(CLOSING.encode())
    return spare


@contextmanager
def _or_damaged(reason: str) -> Iterator[None]:
    """The rules trust their records, so in a file that was edited by hand they may fail in any way."""
    try:
        yield
    except (
        ArithmeticError,
        AssertionError,
        AttributeError,
        LookupError,
        StopIteration,
        TypeError,
        ValueError,
    ):
        raise _damaged(reason) from None


def read_journal(file: IO[bytes], campaign: Campaign, batch: int = 2**18) -> Iterator[list[Entry]]:
    """Read and check the journal in order, about `batch` characters at a time."""
    entries: list[Entry] = []
    replay = _Replay(campaign)
    count = size = 0
    for count, text in enumerate(_values(file, "journal.item"), 1):
        entry = _entry(text, count, campaign.next_id)
        for change in entry.changes:
            replay.check(change, f"journal entry {count}")
        entries.append(entry)
        size += len(text)
        if size > batch:
            yield entries
            entries, size = [], 0
    if count != campaign.entries:
        raise _damaged(f"its journal has {count:,} entries, and should have {campaign.entries:,}")
    if entries:
        yield entries


def read_portraits(file: IO[bytes], is_portrait: Callable[[bytes], bool], most: int) -> Iterator[bytes]:
    """The photos, the oldest first. One that is in the file twice is given once."""
    seen = set()
    for number, text in enumerate(_values(file, "portraits.item"), 1):
        if number > most:
            raise _damaged(f"it has more than {most:,} portraits")
        try:
            photo = base64.b64decode(json.loads(text), validate=True)
        except (TypeError, ValueError):
            raise _damaged(f"portrait {number} isn't base64 text") from None
        if not is_portrait(photo):
            raise _damaged(f"portrait {number} isn't a small JPEG, such as /roster portrait makes")
        if photo not in seen:
            seen.add(photo)
            yield photo


def _values(file: IO[bytes], path: str) -> Iterator[str]:
    """The JSON of each value at a path, read as a stream, since a journal may be larger than memory."""
    file.seek(0)
    encoding = json.detect_encoding(file.read(4))
    file.seek(0)
    chunks = codecs.iterdecode(iter(partial(file.read, 2**16), b""), encoding)
    try:
        for value in ijson.items(ijson.from_iter(map(str.encode, chunks)), path):
            yield json.dumps(value, default=float, ensure_ascii=False, separators=(",", ":"))
    except SystemError:  # which is how ijson's C code fails when it is denied memory
        raise MemoryError from None
    except (ijson.JSONError, ArithmeticError, RecursionError, ValueError):
        raise Refusal(
            "That isn't a file from /campaign export, or its JSON is cut short or damaged. Export it again, "
            f"or mend it. {_OTHER_FILES}"
        ) from None


def _read_version(file: IO[bytes]) -> int:
    name, version = (json.loads(next(_values(file, key), "null")) for key in ("format", "version"))
    if name != FORMAT:
        raise Refusal(f"That isn't a file from /campaign export. {_OTHER_FILES}")
    if type(version) is not int or version < 1:
        raise _damaged("its version isn't a whole number")
    if version > VERSION:
        raise Refusal(
            f"That file is version {min(version, 10**9)} of the campaign format, and this bot reads up to "
            f"version {VERSION}. Ask its host to update Aftermath."
        )
    return version


def _record(text: str, where: str) -> Record:
    tagged = _checked(_Tagged, text, where)
    if tagged.tag not in RECORDS:
        raise _damaged(f"{where} is of an unknown kind, {quoted(tagged.tag)}")
    return _checked_record(RECORDS[tagged.tag], tagged.data, where)


def _checked_record(kind: type[Record], fields: dict[str, Any], where: str) -> Record:
    record = _checked(kind, json.dumps(fields), where)
    if isinstance(record, Settings | Model) and not 0 < len(tidy(record.name)) <= MAX_NAME:
        raise _damaged(f"the name in {where} needs 1 to {MAX_NAME} characters")
    return record


def _entry(text: str, number: int, next_id: int) -> Entry:
    where = f"journal entry {number}"
    if len(text) > _MOST_IN_ENTRY:
        raise _damaged(f"{where} is over {_MOST_IN_ENTRY // 2**20} MB")
    entry = _checked(Entry, text, where)
    ids = [*entry.subjects, *(change.id for change in entry.changes)]
    if not (
        entry.number == number
        and MINYEAR < entry.at.year < MAXYEAR
        and 0 <= entry.actor < 2**63
        and entry.verb == tidy(entry.verb)
        and (entry.undoes is None or 0 < entry.undoes < number)
        and all(0 <= key < next_id for key in ids)
        and all(len(set(listed)) == len(listed) for listed in (entry.subjects, entry.kinds))
    ):
        raise _damaged(f"{where} is out of order, or names something that can't be")
    return entry.but(at=entry.at.astimezone(UTC)) if entry.at.utcoffset() else entry  # the log says UTC


class _Replay:
    """Follows each record through the journal, to check every state to which undo or redo could bring it."""

    def __init__(self, campaign: Campaign) -> None:
        # A record starts out as it ends up, until the journal shows it being made. The settings never are.
        self._tags = {record.id: record.tag for record in campaign}
        self._fields = {record.id: record.model_dump(mode="json") for record in campaign}

    def check(self, change: Change, where: str) -> None:
        kind, before, after = RECORDS.get(change.tag), change.before, change.after
        named = {*(before or ()), *(after or ())}
        if (
            not kind
            or named - kind.model_fields.keys()
            or self._tags.setdefault(change.id, kind.tag) != kind.tag
        ):
            raise _damaged(f"{where} changes something that its record doesn't have")
        moves_id = any((side or {}).get("id", change.id) != change.id for side in (before, after))
        if moves_id or (kind is Settings and not (before and after)):
            raise _damaged(f"{where} changes a record in a way that can't be undone")
        known = self._fields.pop(change.id, {})
        # An edit holds only the fields that it changed. A making or a removal holds the whole record.
        base = known if before is not None and after is not None else {}
        for side in (before, after):
            if side is not None and (not known or base | side != known):
                _checked_record(kind, base | side, where)
        if after is not None:
            self._fields[change.id] = base | after


def _checked(kind: type[M], text: str, where: str) -> M:
    try:
        return kind.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        path = quoted(".".join(map(str, first["loc"]))) if first["loc"] else "all of it"
        raise _damaged(f"in {where}, {path} won't do ({first['msg'][:200]})") from None


def _damaged(reason: str) -> Refusal:
    return Refusal(f"That campaign file can't be imported: {reason}. Export it again, or mend it.")
