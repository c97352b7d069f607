"""/item use in Battle Companies, where some Equipment has rules of its own."""

from rules.actions import action
from rules.battle_companies.data.armoury import Equipment
from rules.battle_companies.events import Lasting
from rules.battle_companies.roster.company import reload
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.roster.rating import worth
from rules.battle_companies.roster.upkeep import list_active_equipment
from rules.battle_companies.roster.wargear.gear import find_piece
from rules.battle_companies.scenario.claims import save_tally
from rules.battle_companies.scenario.outing import find_running_outing, likeliest_scenario, outing_in
from rules.battle_companies.scenario.state import scenario_of
from rules.commands import item as shared
from rules.controls import call
from rules.lookup import model_named
from rules.play import Play
from rules.records import Ref
from rules.refusal import Refusal
from rules.report import note
from rules.rights import require_player


@action("item use")
def use(play: Play, *, name: Ref, item: str, used_up: bool = False) -> None:
    """Equipment from the armoury does what it says, and is used up if the book says so."""
    fighter = model_named(play, Fighter, name)
    require_player(play, fighter)
    alive = fighter.as_if_alive()  # A remedy may be reported late, for a game before its model died.
    used = shared.item_among(alive.items, item, f"on {fighter.name}'s sheet")
    carried = find_piece(used.name, alive.own_gear) if alive.is_creature else None
    if isinstance(carried, Equipment) and (carried.injury_bonus or carried.full_recovery):
        raise Refusal(f"A Creature can't use the {used.name}. /item give hands that to a model that can.")
    piece = next((piece for gear, piece in list_active_equipment(alive) if gear.item == used), None)
    if piece and piece.injury_bonus:
        scenario = likeliest_scenario(play, fighter)
        play.run(call("injury herbs", name=fighter.id, scenario=scenario.id if scenario else None))
    elif piece and piece.full_recovery:
        play.run(call("injury", name=fighter.id, waybread=True))
        return
    else:
        shared.use(play, name=fighter.id, item=item, used_up=used_up or bool(piece and piece.used_up))
        points = worth(fighter) - worth(reload(play, fighter))
        if points and (outing := find_running_outing(play.campaign, fighter)):
            save_tally(play, outing, outing.tally.but(points_used=outing.tally.points_used + points))
        if piece and piece.used_up == "game-start":
            _keep_for_the_game(play, fighter, piece.name)
    if piece and piece.effect:
        play.lead(note(piece.effect))


def _keep_for_the_game(play: Play, fighter: Fighter, item: str) -> None:
    """Note an item that was used up as a game starts, so that the game's rolls have its effect."""
    scenario = scenario_of(play.campaign, fighter.company)
    if outing := scenario and outing_in(play.campaign, fighter, scenario):
        save_tally(play, outing, outing.tally.but(lasting=[*outing.tally.lasting, Lasting(name=item)]))
