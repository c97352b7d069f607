"""The campaign as a whole: its seasons, and its story."""
