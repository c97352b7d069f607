"""Which of a server's campaigns a command is for."""

from collections.abc import Mapping

from rules.controls import NEW_CAMPAIGN, Call, Offer
from rules.games import GAMES
from rules.perform import action_for, games_for
from rules.records import Settings
from rules.refusal import Refusal
from rules.report import fact

MAX_CAMPAIGNS = 25


def candidates(campaigns: Mapping[int, Settings], channel_id: int, call: Call) -> list[int]:
    """The campaigns with the best claim to a call. A channel can be home to one of each game."""
    traits, games = action_for(call), {game.key for game in games_for(call)}
    here = [key for key, settings in campaigns.items() if settings.channel == channel_id]
    fitting = [key for key, settings in campaigns.items() if settings.game in games]
    switchable = [
        key for key, settings in campaigns.items() if traits.may_start_campaign and not settings.game_fixed
    ]
    claims = [[key for key in here if key in fitting], [key for key in here if key in switchable]]
    if not traits.new_campaign:
        claims += [fitting, switchable if len(campaigns) == 1 else []]
    return next((claim for claim in claims if claim), [])


def ambiguous(campaigns: Mapping[int, Settings], among: list[int], call: Call) -> Refusal:
    """The question to ask when no one campaign has the best claim."""
    if among:
        names = [campaigns[key].name for key in among]
        if len(set(names)) < len(names):
            names = [f"{number}. {name}" for number, name in enumerate(names, 1)]
        labelled = dict(zip(among, names, strict=True))
        offers = (Offer(label=name, call=call, campaign=key, primary=True) for key, name in labelled.items())
        lines = [fact(name, channel=campaigns[key].channel) for key, name in labelled.items()]
        return Refusal("Which campaign is that for?", *offers, lines=lines)
    game = games_for(call)[0].title
    played = [GAMES[settings.game].actions.get(call.verb) for settings in campaigns.values()]
    stray = [option for action in played if action for option in action.unknown(call.options)]
    subject = f"The option {stray[0]}" if stray else "That"
    message = f"{subject} is for {game}, and no campaign in this server plays it."
    if not action_for(call).may_start_campaign:
        return Refusal(f"{message} {'Leave it out.' if stray else '/campaign start begins one.'}")
    return Refusal(
        message, Offer(label=f"Start {game} in this channel", call=call, campaign=NEW_CAMPAIGN, primary=True)
    )


def check_room(others: Mapping[int, Settings], settings: Settings) -> None:
    """Refuse a campaign that is new, or moved, unless there is room for it among the server's others."""
    if len(others) >= MAX_CAMPAIGNS:
        raise Refusal(f"A server holds at most {MAX_CAMPAIGNS} campaigns. /campaign delete makes room.")
    for other in others.values():
        if (other.channel, other.game) == (settings.channel, settings.game):
            raise Refusal(f"{other.name} already plays that game in that channel. Use another channel.")
