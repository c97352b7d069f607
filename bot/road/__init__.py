"""The one road that every command, button and form takes: to the store, then to a card, then to the group."""
