"""The registration: the one module that names the games."""

from dataclasses import replace

from rules import campaigns, choices, freehand, log, lookup, roster, sheets
from rules.acolyte.game import ACOLYTE
from rules.battle_companies.game import BATTLE_COMPANIES
from rules.records import Choice, Homebrew, Record, Settings

_SHARED = (campaigns, choices, freehand, log, lookup, roster, sheets)

# The first is the game of a campaign that starts with nothing to tell which.
GAMES = {game.key: replace(game, modules=_SHARED + game.modules) for game in (ACOLYTE, BATTLE_COMPANIES)}

_RECORDS: list[type[Record]] = [Settings, Choice, Homebrew]
_RECORDS += [kind for game in GAMES.values() for kind in (game.model, *game.records)]
RECORDS = {kind.tag: kind for kind in _RECORDS}
