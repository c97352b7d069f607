"""Experience, and the advances that it earns."""
