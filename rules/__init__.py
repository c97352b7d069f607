"""The games' rules, as pure functions from a campaign and a dice source to an outcome.

docs/architecture.md has a map of these modules, and names the few that are a supported interface.
"""
