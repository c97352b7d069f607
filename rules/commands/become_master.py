"""The Become Campaign Master button, with which a group that has no named master gets one."""

from rules import bylines
from rules.actions import action
from rules.controls import Offer, call
from rules.play import Action, Play
from rules.records import Model
from rules.refusal import Refusal
from rules.report import fact, note
from rules.rights import has_named_master, is_master

_LEAST_USER_ID = 2**22  # Discord has none lower, and a former player has a small number in its place.
_RIGHTS = "A Campaign Master can change the settings, import, export and delete, and act for any model."
_WITH_A_SECRET = "A secret is waiting, which they would see, so it takes someone with Manage Server to agree."


@action("become master", may_start_campaign=True)
def become_master(play: Play) -> None:
    _require_vacancy(play)
    has_secret, others = _holds_a_secret(play), _list_players(play, besides=play.actor.id)
    if has_secret or others:
        play.say(note(_RIGHTS), note(_WITH_A_SECRET if has_secret else "It takes one other player to agree."))
        play.summon(*(() if has_secret else others))
        play.offer(Offer(label="Agree", call=call("appoint master", player=play.actor.id), primary=True))
        play.result(bylines.asks_to(play.actor.name, "become Campaign Master"))
    else:
        _appoint(play, play.actor.id)


@action("appoint master")
def agree(play: Play, *, player: int) -> None:
    _require_vacancy(play)
    if player not in play.campaign.players:
        raise Refusal("The player who asked has had their id and name erased since, so they must ask again.")
    if not is_master(play):
        if _holds_a_secret(play):
            raise Refusal(_WITH_A_SECRET)
        if play.actor.id not in _list_players(play, besides=player):
            raise Refusal("Only another player with a model in this campaign can agree to that.")
    play.summon(player)
    _appoint(play, player)


def can_carry_on(play: Play, refused: Action) -> bool:
    """Whether the button can go on to make the call that was refused.

    It must need nobody's agreement. A chain is run as its first action is, so the call must be a plain one.
    """
    is_special = refused.read_only or refused.private or refused.slow or not refused.undoable
    is_alone = not _holds_a_secret(play) and not _list_players(play, besides=play.actor.id)
    return bool(play.campaign.entries) and is_alone and not (is_special or play.call.then)


def _require_vacancy(play: Play) -> None:
    if has_named_master(play.campaign.settings):
        raise Refusal("This campaign has a Campaign Master by now. /campaign show says who.")


def _holds_a_secret(play: Play) -> bool:
    return any(play.campaign.all(kind) for kind in play.game.record_kinds if kind.is_secret)


def _list_players(play: Play, *, besides: int) -> list[int]:
    """The players with a model, living or not, apart from any who have had their data erased."""
    players = {model.player for model in play.campaign.all(Model)}
    return sorted(player for player in players if player and player != besides and player >= _LEAST_USER_ID)


def _appoint(play: Play, player: int) -> None:
    play.put(play.campaign.settings.but(masters=(player,)))
    play.say(
        fact("Campaign Master", players=(player,)),
        note(_RIGHTS if play.call.then else f"{_RIGHTS} Whatever was refused can be tried again."),
    )
    play.result(f"{play.campaign.settings.name} has a Campaign Master", "good")
