"""A league season: its draw, rounds, table and champion."""
