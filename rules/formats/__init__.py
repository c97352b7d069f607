"""Text and spreadsheets, read into tables and rosters. Nothing here knows of a campaign or an action."""
