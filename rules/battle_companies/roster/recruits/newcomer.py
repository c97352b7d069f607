"""Putting a model from the book on the roster, with a name to suit its people."""

from itertools import count

from rules.battle_companies.data.armies import Army
from rules.battle_companies.data.names import load_names
from rules.battle_companies.data.recruits import Loadout
from rules.battle_companies.roster.company import Company
from rules.battle_companies.roster.joining import sit_out_running_game
from rules.battle_companies.roster.model import Fighter, index_profiles
from rules.battle_companies.roster.wargear.gear import find_piece
from rules.battle_companies.roster.wargear.loadout import refit, take_profile
from rules.controls import Blank, Form, Offer, call
from rules.fields import NAME
from rules.item import Item
from rules.names import fold, listed
from rules.play import Origin, Play
from rules.records import MAX_MODELS, Model
from rules.refusal import Refusal
from rules.report import warning

_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")


def draw_name(play: Play, people: str) -> str:
    """A name that no model has. Once a people's names run out, they come round again as "Name II".

    The numerals are Roman because a list of Wounds would read "Name 2" as two Wounds.
    """
    taken = {fold(model.name) for model in play.campaign.all(Model)}
    for generation in count(1):
        numeral = "X" * (generation // 10) + _UNITS[generation % 10]
        names = [name if generation == 1 else f"{name} {numeral}" for name in load_names()[people]]
        if free := [name for name in names if fold(name) not in taken]:
            break
    return play.pick_quietly(free)


def add_from_army(
    play: Play, company: Company, army: Army, loadout: Loadout, origin: Origin, name: str | None = None
) -> Fighter:
    people = army.all_profiles[loadout.profile].people or army.people
    return play.put(refit(_create(play, company, people, origin, name), army, loadout))


def add_from_armoury(
    play: Play, company: Company, army: Army | None, key: str, origin: Origin, name: str | None = None
) -> Fighter:
    """Add a Wanderer or a Creature, by its key in `index_profiles`."""
    profile = index_profiles()[key]
    # Most Wanderers are Men, whatever their employers are.
    people = profile.people or ("dunland" if army and army.side == "evil" else "dale")
    items = [Item(name=piece.name) for piece in map(find_piece, profile.wargear) if piece]
    return play.put(take_profile(_create(play, company, people, origin, name), key, profile).but(items=items))


def _create(play: Play, company: Company, people: str, origin: Origin, name: str | None) -> Fighter:
    if len(play.campaign.all(Model)) >= MAX_MODELS:
        raise Refusal(f"There is no room: a campaign holds {MAX_MODELS:,} models, the fallen included.")
    name = name or draw_name(play, people)
    fighter = Fighter(id=play.new_id(), name=name, kind="warrior", company=company.id, player=company.player)
    named: Fighter = NAME.write(play, fighter, name, origin)
    return sit_out_running_game(play, named, company) if origin is Origin.RECRUITMENT else named


def describe_model(fighter: Fighter) -> str:
    """The model as a chart would name it, such as "Warrior of Rohan with Bow"."""
    options = name_options(fighter)
    return f"{fighter.profile} with {listed(options)}" if options else fighter.profile


def name_options(fighter: Fighter) -> list[str]:
    options = fighter.list_options()
    return [piece.name for piece in fighter.list_wargear() if piece.key in options]


def ask_for_points(play: Play, fighter: Fighter) -> None:
    """Ask the player for a model's points, where no source gives them or those of one of its options."""
    if fighter.base_points is None:
        problem = f"No source gives a {fighter.profile}'s points, so {fighter.name} counts as 0."
        label = "Points"
    elif fighter.points is None and (unpriced := listed(_name_unpriced_options(fighter))):
        problem = f"No source gives the points for a {fighter.profile}'s {unpriced}, so that adds nothing."
        label = f"Points, with the {unpriced}"
    else:
        return
    play.say(warning(problem))
    form = Form(
        title=f"{fighter.name}'s points",
        call=call("roster edit", name=fighter.id, field="points"),
        blanks=(Blank(option="value", label=label, required=True),),
    )
    play.offer(Offer(label=f"Give {fighter.name}'s points", call=form.as_call(), repeatable=True))


def _name_unpriced_options(fighter: Fighter) -> list[str]:
    options = fighter.printed.options if fighter.printed else ()
    unpriced = {option.wargear for option in options if option.points is None}
    return [piece.name for piece in fighter.list_wargear() if piece.key in unpriced]
