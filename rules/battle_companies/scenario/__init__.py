"""One scenario, from its briefing to its finish."""
