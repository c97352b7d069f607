"""The models' names that autocomplete offers."""

from rules.actions import suggests
from rules.lookup import own_first
from rules.play import Options, Play
from rules.records import Model


@suggests("model")
def every_name(play: Play, options: Options) -> list[str]:
    """The caller's own models first, and the fallen last."""
    models = play.campaign.all(Model)
    return [m.name for m in sorted(models, key=lambda m: (m.status == "dead", m.player != play.actor.id))]


@suggests("living model")
def living_names(play: Play, options: Options) -> list[str]:
    models = (model for model in play.campaign.all(Model) if model.status != "dead")
    return [model.name for model in own_first(play, models)]


@suggests("fallen model")
def fallen_names(play: Play, options: Options) -> list[str]:
    models = (model for model in play.campaign.all(Model) if model.status == "dead")
    return [model.name for model in own_first(play, models)]
