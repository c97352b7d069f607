"""The commands that every game shares. A game's own command of the same name takes its place."""
