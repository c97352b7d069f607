"""Each server's campaigns, in SQLite or PostgreSQL."""
