"""Middle-earth Battle Companies, by Games Workshop: the published book, not the Community Edition."""
