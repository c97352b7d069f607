"""Options that several commands share."""

from discord.app_commands import Range

Name = Range[str, 1, 200]  # roomier than a name may be, so that the rules can say what the limit is
Text = Range[str, 1, 2000]
Entered = Range[str, 1, 500]
Shift = Range[int, -10, 10]

DICE = "Dice you rolled yourself, in order, like 1 1 5 or 3+4. The bot rolls the rest"
SECRET = "Campaign Masters: only you see it, until you reveal it"
