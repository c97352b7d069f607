"""Which of a server's campaigns a command is for."""

from collections.abc import Mapping

from bot.service.requests import Request
from bot.store.campaigns import CampaignGone
from bot.store.transaction import Transaction
from rules.controls import NEW_CAMPAIGN, Call, Offer
from rules.games import GAMES
from rules.journal import Query
from rules.library import find_table, homebrew_named
from rules.perform import action_for, games_for
from rules.records import Model, Settings
from rules.refusal import Refusal
from rules.report import fact

MAX_CAMPAIGNS = 25
MAX_FOR_A_MEMBER = 10  # without Manage Server


async def select_campaign(transaction: Transaction, request: Request) -> int | None:
    """The id of the campaign that a request is for, or None if it goes ahead without a stored one."""
    campaigns, traits = transaction.servers[request.guild_id], action_for(request.call)
    if request.campaign_id == NEW_CAMPAIGN or (request.campaign_id is None and not campaigns):
        return None
    if request.campaign_id is not None:
        if request.campaign_id not in campaigns:
            raise CampaignGone
        return request.campaign_id
    among = candidates(campaigns, request.channel_id, request.call)
    name = request.call.options.get("name")
    if len(among) > 1 and campaigns[among[0]].channel == request.channel_id and isinstance(name, str):
        # Two games share this channel, and the model's name tells which is meant.
        among = [key for key in among if (await transaction.campaign(key)).find(Model, name)] or among
    if len(among) > 1 and isinstance(table := request.call.options.get("table"), str):
        # A homebrew table tells which is meant, and can't be rolled without its campaign.
        holders = [
            key
            for key in among
            if homebrew_named(GAMES[campaigns[key].game], await transaction.campaign(key), table)
        ]
        if len(holders) > 1:
            raise _ask_which(campaigns, holders, request.call)
        among = holders or among
    if len(among) == 1:
        return among[0]
    if traits.campaign_optional and among and campaigns[among[0]].channel == request.channel_id:
        return _campaign_for_free_roll(campaigns, among, request.call.options.get("table"))
    if traits.campaign_optional or traits.new_campaign:
        return None
    raise _ask_which(campaigns, among, request.call)


def _campaign_for_free_roll(campaigns: Mapping[int, Settings], among: list[int], table: str | None) -> int:
    """Which of a channel's two campaigns logs a free roll: that of the table's game, else the newer."""
    if table:
        for key in among:
            if find_table(table, GAMES[campaigns[key].game].tables.values()):
                return key
    return among[-1]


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


def _ask_which(campaigns: Mapping[int, Settings], among: list[int], call: Call) -> Refusal:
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


async def check_share(transaction: Transaction, request: Request) -> None:
    """Refuse one more campaign to a member who has started or leads their share of the server's."""
    campaigns, actor = transaction.servers[request.guild_id], request.actor
    if actor.manages_server or len(campaigns) < MAX_FOR_A_MEMBER:
        return
    theirs = 0
    for key, settings in campaigns.items():
        first = await transaction.history(key, Query(number=1, most_steps=0, changes_to=()))
        theirs += actor.id in (*settings.masters, *(entry.actor for entry in first.entries))
    if theirs >= MAX_FOR_A_MEMBER:
        raise Refusal(
            f"You have started or lead {theirs} of this server's campaigns, and {MAX_FOR_A_MEMBER} is the "
            "most for one member. /campaign delete makes room, and anyone with Manage Server can start more."
        )
