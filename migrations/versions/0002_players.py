"""Each campaign's players' display names, filled in from its journal."""

import json
from collections import defaultdict

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_LATEST_ENTRY_OF_EACH_PLAYER = sa.text(
    "SELECT journal.campaign_id, journal.actor, journal.entry FROM journal JOIN "
    "(SELECT campaign_id, max(number) AS number FROM journal GROUP BY campaign_id, actor) AS latest "
    "ON latest.campaign_id = journal.campaign_id AND latest.number = journal.number"
)


def upgrade() -> None:
    op.add_column("campaigns", sa.Column("players", sa.Text, nullable=False, server_default="{}"))
    connection = op.get_bind()
    players: dict[int, dict[int, str]] = defaultdict(dict)
    for campaign_id, actor, entry in connection.execute(_LATEST_ENTRY_OF_EACH_PLAYER):
        players[campaign_id][actor] = json.loads(entry)["actor_name"]
    for campaign_id, names in players.items():
        connection.execute(
            sa.text("UPDATE campaigns SET players = :players WHERE id = :id"),
            {"players": json.dumps(names), "id": campaign_id},
        )
