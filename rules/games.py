"""The registration: the one module that names the games."""

from dataclasses import replace
from typing import Any

from rules.acolyte.game import ACOLYTE
from rules.actions import actions_in, suggesters_in
from rules.battle_companies.game import BATTLE_COMPANIES
from rules.play import Game


def _with_shared_commands(game: Game[Any]) -> Game[Any]:
    """Where the game has an action or a topic of the same name, its own wins."""
    return replace(
        game,
        actions={**actions_in("rules.commands"), **game.actions},
        suggesters={**suggesters_in("rules.commands"), **game.suggesters},
    )


# The first is the game of a campaign that starts with nothing to tell which.
GAMES = {game.key: _with_shared_commands(game) for game in (ACOLYTE, BATTLE_COMPANIES)}

RECORDS = {kind.tag: kind for game in GAMES.values() for kind in game.record_kinds}
