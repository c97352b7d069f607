"""/item give in Battle Companies, where the other players are rivals."""

from rules.actions import action
from rules.battle_companies.roster.company import reload
from rules.battle_companies.roster.company.army import army_of_model
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.roster.wargear.defence import warn_of_idle_defence
from rules.battle_companies.roster.wargear.loadout import give_gear
from rules.commands import item as shared
from rules.item import Item
from rules.lookup import model_named
from rules.play import Play
from rules.records import Model, Ref
from rules.report import warning
from rules.rights import require_player


@action("item give")
def give(play: Play, *, name: Ref, item: str, to: Ref) -> None:
    """Gear counts towards a company's rating, so nobody can push it on a rival's model."""
    taker = model_named(play, Fighter, to, option="to")
    require_player(play, taker)
    giver = model_named(play, Fighter, name)

    def equip(_: Model, given: Item) -> Fighter:
        gear = next((one for one in giver.list_gear() if one.item == given and one.counts), None)
        if gear and not taker.printed:  # Its points and stats were typed without it, so it counts as bought.
            return give_gear(taker, army_of_model(play.campaign, taker), gear.piece, name=given.name)
        return taker.but(items=(*taker.items, given))

    shared.give(play, name=name, item=item, to=to, equip=equip)
    armed = reload(play, taker)
    warn_of_idle_defence(play, taker, armed)
    is_baggage = giver.is_creature or taker.is_creature
    if giver.book_profile and not is_baggage and len(armed.list_wargear()) > len(taker.list_wargear()):
        play.say(warning("By the book a model may discard its wargear, but can't pass it to another."))
