"""Campaigns, their records and their journals."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _campaign(*, key: bool = True) -> sa.Column[int]:
    return sa.Column(
        "campaign_id",
        sa.BigInteger,
        sa.ForeignKey("campaigns.id", ondelete="CASCADE"),
        primary_key=key,
        nullable=False,
    )


def upgrade() -> None:
    op.create_table(
        "campaigns",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("guild_id", sa.BigInteger, nullable=False, index=True),
        sa.Column("settings", sa.Text, nullable=False),
        sa.Column("next_id", sa.Integer, nullable=False),
        sa.Column("entries", sa.Integer, nullable=False),
        sa.Column("tally", sa.Text, nullable=False),
    )
    op.create_table(
        "records",
        _campaign(),
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("tag", sa.Text, nullable=False),
        sa.Column("data", sa.Text, nullable=False),
    )
    op.create_table(
        "journal",
        _campaign(),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("interaction_id", sa.BigInteger, unique=True),
        sa.Column("origin", sa.BigInteger, index=True),
        sa.Column("actor", sa.BigInteger, nullable=False),
        sa.Column("verb", sa.Text, nullable=False),
        sa.Column("undoable", sa.Boolean, nullable=False),
        sa.Column("undoes", sa.Integer),
        sa.Column("entry", sa.Text, nullable=False),
        sa.Index("ix_journal_undoes", "campaign_id", "undoes"),
    )
    op.create_table(
        "journal_subjects",
        _campaign(),
        sa.Column("record_id", sa.Integer, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "outbox",
        sa.Column("interaction_id", sa.BigInteger, primary_key=True, autoincrement=False),
        _campaign(key=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("token", sa.Text, nullable=False),
        sa.Column("due", sa.Double, nullable=False),
        sa.Column("attempts", sa.Integer, nullable=False),
    )
    op.create_table(
        "long_calls",
        sa.Column("guild_id", sa.BigInteger, primary_key=True),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("campaign_id", sa.BigInteger),
        sa.Column("call", sa.Text, nullable=False),
    )
    op.create_table(
        "departures",
        sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("left_at", sa.BigInteger, nullable=False),
    )
