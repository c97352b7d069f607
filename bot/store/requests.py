"""The old name of `Response`, which one test still imports."""

from bot.service.requests import Response

Answer = Response
