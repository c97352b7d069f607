"""The games' rules, as pure functions from a campaign and a dice source to an outcome.

Every module here is internal: the supported interface is the bot's commands and its files.
"""
