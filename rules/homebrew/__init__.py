"""Tables at the table: rolling on any of them, and a group's own, from the text that it brings."""
