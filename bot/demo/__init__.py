"""The real bot in a simulated Discord, with a guide that plays it on a sample campaign."""

from bot.demo.club import Club, empty_club
from bot.demo.page import serve

__all__ = ["Club", "empty_club", "serve"]
