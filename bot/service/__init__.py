"""Picks the campaign that a request is for, and runs the rules on it in a transaction."""
