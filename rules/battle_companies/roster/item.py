"""/item in Battle Companies, where the other players are rivals."""

from rules.actions import action
from rules.commands import item as shared
from rules.lookup import model_named
from rules.play import Play
from rules.records import Model, Ref
from rules.rights import require_player


@action("item give")
def give(play: Play, *, name: Ref, item: str, to: Ref) -> None:
    """Gear counts towards a company's rating, so nobody can push it on a rival's model."""
    require_player(play, model_named(play, Model, to, option="to"))
    shared.give(play, name=name, item=item, to=to)
