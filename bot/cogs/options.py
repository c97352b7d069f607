"""Options that several commands share."""

from discord.app_commands import Range

# No least length: an empty option that has one stops its command's autocomplete (discord-api-docs #5413).
Name = Range[str, None, 200]  # roomier than a name may be, so that the rules can say what the limit is
Text = Range[str, None, 2000]
Entered = Range[str, None, 500]
Shift = Range[int, -10, 10]

DICE = "Your own rolls, in order. Join one roll's dice with +, like 3+4 5. The bot rolls the rest"
SECRET = "Campaign Masters: only you see it, until you reveal it"
