"""/roster portrait: a model's photo. The campaign holds only its key, and the store keeps the photo."""

from collections.abc import Sequence

from rules.actions import action
from rules.commands.item import own_model
from rules.controls import Offer, call
from rules.pictures import Memorial, Niche
from rules.play import Play
from rules.records import Model, Ref
from rules.refusal import Refusal
from rules.report import note

MAX_PORTRAITS = 200  # in use in one campaign
_MOST_NICHES = 9


@action("roster portrait")
def set_portrait(play: Play, *, name: Ref, portrait: str = "") -> None:
    """`portrait` is the key of a photo that is already stored. With none, the portrait is removed."""
    model = _require_room(play, name) if portrait else own_model(play, name)
    if not portrait and not model.portrait:
        raise Refusal(f"{model.name} has no portrait to remove. To give it one, attach a photo as file.")
    if portrait == model.portrait:
        raise Refusal(f"That is already the portrait of {model.name}.")
    play.portray(play.put(model.but(portrait=portrait)))
    play.offer(Offer(label="Datacard", call=call("roster show", name=model.id), repeatable=True))
    play.result(f"{model.name} has a new portrait" if portrait else f"{model.name} has no portrait now")


@action("portrait check", read_only=True, private=True)
def check_portrait(play: Play, *, name: Ref) -> None:
    """Refuse a portrait before its photo is fetched. Players see this card only from a refusal's button."""
    model = _require_room(play, name)
    play.say(note("A button can't carry the photo. Attach it to /roster portrait in the campaign's channel."))
    play.result(f"Send the photo again, with the name {model.name}")


def portray_the_fallen(play: Play, fallen: Sequence[tuple[Model, str]]) -> None:
    """Add a picture of the fallen to the card, if any has a portrait. Each comes with a few words on it.

    If there are too many to show, those that have a portrait come first, and then the order given.
    """
    if any(model.portrait for model, _ in fallen):
        shown = sorted(fallen, key=lambda pair: not pair[0].portrait)[:_MOST_NICHES]
        niches = [Niche(name=model.name, epitaph=words, portrait=model.portrait) for model, words in shown]
        play.illustrate(Memorial(name=play.campaign.settings.name, fallen=tuple(niches)))


def _require_room(play: Play, name: Ref) -> Model:
    model = own_model(play, name)
    if not model.portrait and sum(bool(each.portrait) for each in play.campaign.all(Model)) >= MAX_PORTRAITS:
        raise Refusal(
            f"A campaign holds at most {MAX_PORTRAITS} portraits. /roster portrait with no file removes one."
        )
    return model
