"""Moving an injury that was counted for the wrong game: the one that has finished, or the next."""

from rules.actions import action
from rules.battle_companies.injury.casualty import outing_now, title_of
from rules.battle_companies.progression.experience import correct_experience
from rules.battle_companies.roster.company import afresh, company_of
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.roster.succession import succession
from rules.battle_companies.scenario.outing import Outing
from rules.battle_companies.scenario.state import Scenario, fighters_in, game_of, outing_in, under_way
from rules.lookup import model_named
from rules.play import Play
from rules.refusal import Refusal
from rules.report import note
from rules.rights import require_roller


def _moved(
    play: Play, fighter: Fighter, source: Outing | None, target: Outing | None, entry: int
) -> tuple[Outing, Outing]:
    """Two outings, after the injury has gone from the one to the other."""
    require_roller(play, fighter)
    if not (source and source.entry == entry and target and target.may_yet_roll and not target.unsettled):
        raise Refusal(
            "Too much has happened since that roll. Use /undo, or correct the sheet with /roster edit."
        )
    play.about(*(play.campaign.get(Scenario, outing.scenario) for outing in (source, target)))
    return (
        source.but(injury="", entry=None, unsettled=False),
        target.but(injury=source.injury, entry=entry, unsettled=source.unsettled),
    )


@action("injury last game")
def count_for_last_game(play: Play, *, name: int, entry: int) -> None:
    fighter = model_named(play, Fighter, name)
    outing, last = _moved(play, fighter, fighter.outing, fighter.last_outing, entry)
    kept = outing if outing.wounds else None
    correct_experience(play, play.put(fighter.but(outing=kept, last_outing=last)))
    game = play.campaign.get(Scenario, outing.scenario)
    if game and game.status == "running":
        if game.started_by == entry and not any(outing_in(f, game) for f in fighters_in(play.campaign, game)):
            play.put(game.but(status="planned", started_by=None))
            play.say(note(f"{game.name} is waiting for its start again."))
        else:
            play.say(note(f"{game.name} is still under way."))
    if afresh(play, fighter).status == "dead":
        succession(play, company_of(play.campaign, fighter))
    play.result(f"{fighter.name}'s injury counts for {title_of(play, last)}")


@action("injury new game")
def count_for_new_game(play: Play, *, name: int, entry: int) -> None:
    fighter = model_named(play, Fighter, name)
    game = game_of(play.campaign, company_of(play.campaign, fighter))
    last, outing = _moved(play, fighter, fighter.last_outing, outing_now(play, fighter, game), entry)
    if game:
        under_way(play, game)
    correct_experience(play, play.put(fighter.but(outing=outing, last_outing=last)))
    play.result(f"{fighter.name}'s injury counts for a new game")
