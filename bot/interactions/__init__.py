"""From a Discord interaction to its answer. Every command, button and form comes through here."""
