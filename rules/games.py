"""The registration: the one module that names the games."""

from dataclasses import replace

from rules import (
    campaigns,
    chances,
    choices,
    freehand,
    items,
    log,
    lookup,
    moving,
    roster,
    secrets,
    sheets,
    undo,
)
from rules.acolyte.game import ACOLYTE
from rules.battle_companies.game import BATTLE_COMPANIES
from rules.homebrew import browsing, keeping, roster_import
from rules.records import SHARED_RECORDS, Record

_SHARED = (
    *(campaigns, moving, choices, lookup, roster, sheets, items),
    *(freehand, undo, log, chances, secrets),
    *(browsing, keeping, roster_import),
)

# The first is the game of a campaign that starts with nothing to tell which.
GAMES = {game.key: replace(game, modules=_SHARED + game.modules) for game in (ACOLYTE, BATTLE_COMPANIES)}

_RECORDS: list[type[Record]] = list(SHARED_RECORDS)
_RECORDS += [kind for game in GAMES.values() for kind in (game.model, *game.records)]
RECORDS = {kind.tag: kind for kind in _RECORDS}
