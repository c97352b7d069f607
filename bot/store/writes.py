"""What a transaction has still to write, gathered so that many actions cost a few statements."""

from typing import Any, NamedTuple

from sqlalchemy import Table
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import plain_sql
from bot.store.campaigns import Serialised, campaign_row
from bot.store.journal import entry_row, subject_rows
from bot.store.schema import journal, journal_subjects, outbox, records
from rules.campaign import Campaign
from rules.journal import Entry

_SAVE_CAMPAIGN = (
    "INSERT INTO campaigns (id, guild_id, settings, next_id, entries, tally, players) "
    "VALUES (:id, :guild_id, :settings, :next_id, :entries, :tally, :players) "
    "ON CONFLICT (id) DO UPDATE SET "
    "settings = excluded.settings, next_id = excluded.next_id, "
    "entries = excluded.entries, tally = excluded.tally, players = excluded.players"
)
_DROP_RECORD = "DELETE FROM records WHERE campaign_id = :campaign_id AND id = :id"


def _insert_into(table: Table) -> str:
    names = table.columns.keys()
    return f"INSERT INTO {table.name} ({', '.join(names)}) VALUES (:{', :'.join(names)})"


_SAVE_RECORD = (
    f"{_insert_into(records)} "
    "ON CONFLICT (campaign_id, id) DO UPDATE SET data = excluded.data, moment = excluded.moment"
)
_ADD_ENTRY, _ADD_SUBJECT, _ADD_UNPOSTED = map(_insert_into, (journal, journal_subjects, outbox))

Rows = list[dict[str, Any]]


class Cause(NamedTuple):
    """The interaction behind a journal entry: enough to spot a repeat of it, and to post its result later."""

    interaction_id: int
    origin: int | None  # identifies the pressed button, if it acts only once
    channel_id: int
    token: str


class Writes:
    def __init__(self) -> None:
        self._campaigns: dict[int, tuple[int, Campaign]] = {}
        self._records: dict[tuple[int, int], dict[str, Any] | None] = {}
        self._entries: Rows = []
        self._subjects: Rows = []
        self._unposted: Rows = []

    def add(
        self,
        guild_id: int,
        campaign_id: int,
        campaign: Campaign,
        entry: Entry,
        written: Serialised,
        cause: Cause,
    ) -> None:
        # The entry is serialised first. If that raises, nothing of this action has been added.
        row = entry_row(campaign_id, entry, cause.interaction_id, cause.origin)
        self._entries.append(row)
        self._campaigns[campaign_id] = guild_id, campaign
        self._records |= {(campaign_id, key): record for key, record in written.items()}
        self._subjects += subject_rows(campaign_id, entry)
        self._unposted.append(
            {
                "interaction_id": cause.interaction_id,
                "campaign_id": campaign_id,
                "number": entry.number,
                "channel_id": cause.channel_id,
                "token": cause.token,
            }
        )

    async def send(self, connection: AsyncConnection, due: float) -> None:
        changed = self._records.items()
        statements: list[tuple[str, Rows]] = [
            (_SAVE_CAMPAIGN, [campaign_row(key, *held) for key, held in self._campaigns.items()]),
            (_SAVE_RECORD, [record | {"campaign_id": owner} for (owner, _), record in changed if record]),
            (
                _DROP_RECORD,
                [{"campaign_id": owner, "id": key} for (owner, key), record in changed if not record],
            ),
            (_ADD_ENTRY, self._entries),
            (_ADD_SUBJECT, self._subjects),
            (_ADD_UNPOSTED, [row | {"due": due, "attempts": 0} for row in self._unposted]),
        ]
        for statement, rows in statements:
            if rows:
                await plain_sql.write(connection, statement, rows)
