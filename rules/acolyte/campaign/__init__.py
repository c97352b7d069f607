"""The campaign as a whole: its adventures, and its story."""
