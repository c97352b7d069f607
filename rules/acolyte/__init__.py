"""Kill Team: ACOLYTE, the co-operative campaign game by fodzilla, as adapted to the third edition."""
