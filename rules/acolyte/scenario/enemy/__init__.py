"""The enemy force: drawing it, choosing it by hand and describing it."""
