"""The game's facts and figures, as validated TOML that is loaded on first use."""
