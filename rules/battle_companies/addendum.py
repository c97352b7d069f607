"""The other player's half of a report, which arrives after the game is finished."""

from rules.battle_companies.consequences import roll_injury
from rules.battle_companies.deeds import count_wounds, mark
from rules.battle_companies.fighter import Fighter, Outing
from rules.battle_companies.injury import just_finished, require_answered
from rules.battle_companies.reporting import Names, read_wounds
from rules.battle_companies.scenario import Scenario
from rules.game import action
from rules.lookup import models_named
from rules.play import Play
from rules.refusal import Refusal
from rules.rights import require_roller


@action("scenario addendum")
def addendum(play: Play, *, scenario: int, down: Names = (), wounds: str = "", fled: Names = ()) -> None:
    """What the first report already said isn't counted again."""
    game = play.campaign.get(Scenario, scenario)
    if game is None or game.status != "finished":
        raise Refusal("That game's finish was undone. /scenario finish records it.")
    play.about(game)
    for fighter in models_named(play, Fighter, fled):
        if not _part(play, fighter, game).fled:
            mark(play, name=fighter.id, status="fled")
    for fighter in models_named(play, Fighter, down):
        _roll(play, fighter, _part(play, fighter, game))
    for fighter, count in read_wounds(play, wounds):
        if more := count - _part(play, fighter, game).wounds:
            count_wounds(play, name=fighter.id, count=more)
    if not play.changes():
        raise Refusal(f"{game.fixture} already has all of that.")
    play.result(f"Added to {game.name}")


def _part(play: Play, fighter: Fighter, game: Scenario) -> Outing:
    outing = just_finished(play, fighter)
    if outing is None or outing.scenario != game.id or outing.absent:
        raise Refusal(
            f"{fighter.name} missed {game.name}, or has played since. /roster edit changes a model."
        )
    return outing


def _roll(play: Play, fighter: Fighter, outing: Outing) -> None:
    if outing.fled:
        raise Refusal(f"{fighter.name} fled, so makes no roll. /company mark corrects that.")
    if not outing.injury:
        require_roller(play, fighter)
        require_answered(play, fighter)
        roll_injury(play, fighter.but(last_outing=outing.but(unsettled=True)), named=True)
    elif play.dice.waiting:  # their dice would go to the next model
        raise Refusal(
            f"{fighter.name} has already rolled: {outing.injury}, log {outing.entry}. Leave them out."
        )
