"""The SQL that keeps each server's campaigns, in SQLite or PostgreSQL. It never runs a rule."""
