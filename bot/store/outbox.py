"""Results that are saved but not known to have been shown, and whose turn it is to show them.

A result belongs to the process that rolled it until its due time, which that process keeps putting off
while it is still trying. After that, whoever claims it first has it on the same terms.
"""

import time
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

from sqlalchemy import select, update

from bot.store.database import Database
from bot.store.deferred_writes import DeferredWrites
from bot.store.schema import campaigns, journal, outbox
from rules.journal import Entry
from rules.records import Settings

LEASE = 5  # seconds
CLAIMED_AT_ONCE = 200
LONGEST_PAUSE = 300  # seconds
MOST_ATTEMPTS = 300  # about a day of them

_SHARD_STEP = 1 << 22  # Discord deals servers out to shards by the bits of their id above these
_SAME_ENTRY = (journal.c.campaign_id == outbox.c.campaign_id) & (journal.c.number == outbox.c.number)
_UNPOSTED = (
    select(outbox, campaigns.c.guild_id, campaigns.c.settings, journal.c.entry)
    .select_from(outbox.join(campaigns).join(journal, _SAME_ENTRY))
    .where(campaigns.c.guild_id > 0)  # not one that is being erased
    .order_by(outbox.c.campaign_id, outbox.c.number)
)


@dataclass(frozen=True)
class Unposted:
    interaction_id: int
    token: str
    guild_id: int
    channel_id: int
    attempts: int  # this one included
    campaign_id: int
    settings: Settings
    entry: Entry


class Outbox:
    def __init__(self, database: Database, deferred_writes: DeferredWrites) -> None:
        self._database, self._deferred_writes = database, deferred_writes
        self.clock: Callable[[], float] = time.time
        self.in_flight: set[int] = set()  # the interactions that this process is answering just now
        self._lingering: set[int] = set()

    def lease(self) -> float:
        """The due time of a result that this process takes on now."""
        return self.clock() + LEASE

    def renew(self) -> None:
        """Extend the lease of each result that has been in flight since the last call, a second ago."""
        self._deferred_writes.due |= dict.fromkeys(self._lingering & self.in_flight, self.lease())
        self._lingering = set(self.in_flight)

    def remove(self, interaction_id: int) -> None:
        self._deferred_writes.shown.add(interaction_id)

    def postpone(self, unposted: Unposted) -> bool:
        """Try again later, after a pause that doubles each time. False if it is time to give up."""
        self.in_flight.discard(unposted.interaction_id)
        if unposted.attempts >= MOST_ATTEMPTS:
            self.remove(unposted.interaction_id)
            return False
        self._deferred_writes.due[unposted.interaction_id] = self.clock() + min(
            2**unposted.attempts, LONGEST_PAUSE
        )
        return True

    async def claim(
        self, shard_ids: Collection[int], shard_count: int, but_for: Collection[int] = ()
    ) -> list[Unposted]:
        """Lease these shards' overdue results, oldest first, leaving out the campaigns in `but_for`."""
        # This is noted both before and after the read, since a result may be shown in between.
        busy = self.in_flight | self._deferred_writes.shown
        overdue = outbox.c.due <= self.clock()
        ours = (campaigns.c.guild_id // _SHARD_STEP % shard_count).in_(shard_ids)
        wanted = _UNPOSTED.where(overdue, ours, campaigns.c.id.not_in(but_for))
        async with self._database.reading() as connection:
            found = await connection.execute(wanted.limit(CLAIMED_AT_ONCE))
        busy |= self.in_flight | self._deferred_writes.shown | self._deferred_writes.due.keys()
        rows = {row.interaction_id: row for row in found if row.interaction_id not in busy}
        if not rows:
            return []
        key = outbox.c.interaction_id
        free = select(key).where(key.in_(rows), overdue).with_for_update(skip_locked=True)
        async with self._database.writing(()) as connection:
            taking = update(outbox).values(due=self.lease(), attempts=outbox.c.attempts + 1)
            won = set(await connection.scalars(taking.where(key.in_(free)).returning(key)))
        claimed = [_unposted(row) for interaction_id, row in rows.items() if interaction_id in won]
        self.in_flight |= won
        return claimed


def _unposted(row: Any) -> Unposted:
    return Unposted(
        row.interaction_id,
        row.token,
        row.guild_id,
        row.channel_id,
        row.attempts + 1,
        row.campaign_id,
        Settings.model_validate_json(row.settings),
        Entry.model_validate_json(row.entry),
    )
