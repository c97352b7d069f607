"""Who may do what. Buttons and commands run the same actions, so both are checked here."""

from collections.abc import Iterable, Iterator

from rules.controls import Call, Offer
from rules.play import Actor, Play
from rules.records import Model, Settings
from rules.refusal import Refusal


def is_master_of(actor: Actor, settings: Settings) -> bool:
    return actor.manages_server or actor.id in settings.masters or settings.master_role in actor.roles


def is_master_of_any(actor: Actor, campaigns: Iterable[Settings]) -> bool:
    """For a check that comes before the campaign is known. Manage Server counts even where there is none."""
    return actor.manages_server or any(is_master_of(actor, settings) for settings in campaigns)


def has_named_master(settings: Settings) -> bool:
    return bool(settings.masters or settings.master_role)


def offering_mastery(
    refusal: Refusal, actor: Actor, campaigns: Iterable[Settings], then: Call | None = None
) -> Refusal:
    """A refusal with a way to become Campaign Master, if it asks for one and no campaign names one."""
    if (
        "Campaign Master" in refusal.message
        and not actor.manages_server
        and not any(map(has_named_master, campaigns))
    ):
        # It is repeatable, so that pressing it leaves the refusal's other buttons working.
        become = Call(verb="become master", then=then)
        refusal.controls += (Offer(label="Become Campaign Master", call=become, repeatable=True),)
    return refusal


def owns(play: Play, model: Model) -> bool:
    """Whether a model is the caller's own, or anyone's. Rights over another's model never make it so."""
    return model.player in (None, play.actor.id)


def is_master(play: Play) -> bool:
    return is_master_of(play.actor, play.campaign.settings)


def answers_for(play: Play, player: int | None, playing: Iterable[int | None]) -> bool:
    """Whether the caller's bare dice, form and defaults are for this player's models. None stands for anyone.

    They are for the caller's own. Only a Campaign Master who isn't among those `playing`, and so can mean
    nothing else, reports for them all.
    """
    return player in (None, play.actor.id) or is_referee(play, playing)


def is_referee(play: Play, playing: Iterable[int | None]) -> bool:
    return is_master(play) and play.actor.id not in playing


def list_players(play: Play) -> Iterator[int | None]:
    return (model.player for model in play.campaign.all(Model))


def is_among(play: Play, players: Iterable[int | None]) -> bool:
    """Whether the caller may act for one of these players. None stands for anyone."""
    return is_master(play) or any(player in (None, play.actor.id) for player in players)


def may_roll(play: Play, model: Model) -> bool:
    """Whether the caller may roll for a model that they name."""
    return play.campaign.settings.open_rolls or is_among(play, [model.player])


def require_master(play: Play, deed: str) -> None:
    if not is_master(play):
        raise Refusal(
            f"Only a Campaign Master can {deed}. /campaign show lists them; anyone with Manage Server is one."
        )


def require_player(play: Play, model: Model) -> None:
    if not is_among(play, [model.player]):
        raise Refusal(f"{model.name} is another player's. Ask them or a Campaign Master.")


def require_roller(play: Play, model: Model) -> None:
    if not may_roll(play, model):
        raise Refusal(
            f"{model.name} is another player's. Ask them or a Campaign Master, who can also let anyone roll "
            "with /campaign settings open_rolls."
        )


def require_among(play: Play, players: Iterable[int | None], deed: str) -> None:
    if not is_among(play, players):
        raise Refusal(f"Only its players or a Campaign Master can {deed}. /roster add gives you a model.")
