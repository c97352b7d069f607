"""One request inside a transaction: pick its campaign, run the rule, and save what it changed."""

from bot.service.campaign_selection import check_room, check_share, select_campaign
from bot.service.requests import Request, Response
from bot.store.transaction import Transaction
from bot.store.writes import Cause
from rules.dice import Dice
from rules.perform import action_for, blank_campaign, games_for, perform, query_for
from rules.refusal import Refusal
from rules.report import note

_UNLOGGED = note("This is in no campaign's log. Roll in a campaign's channel to have it there.")


async def execute(transaction: Transaction, request: Request, dice: Dice) -> Response:
    """The request sees what earlier ones in the transaction did. If it is refused, it changes nothing."""
    campaign_id = None
    try:
        campaign_id = await select_campaign(transaction, request)
        await _check_button(transaction, request, campaign_id)
        return await _perform(transaction, request, campaign_id, dice)
    except Refusal as refusal:
        return Response.refusing(refusal, request.campaign_id if campaign_id is None else campaign_id)


async def _check_button(transaction: Transaction, request: Request, campaign_id: int | None) -> None:
    if request.origin is not None and await transaction.was_pressed(request.origin):
        raise Refusal("That is already settled.")
    if campaign_id and request.source and await transaction.is_undone(campaign_id, request.source):
        raise Refusal("That action was undone, so its buttons no longer work.")


async def _perform(
    transaction: Transaction, request: Request, campaign_id: int | None, dice: Dice
) -> Response:
    call, history = request.call, None
    campaigns = transaction.servers[request.guild_id]
    if campaign_id is None:
        before = blank_campaign(games_for(call)[0], request.channel_id)
    else:
        before = await transaction.campaign(campaign_id)
        if query := query_for(before, call, request.actor, request.at):
            history = await transaction.history(campaign_id, query)
    if request.precomputed and request.precomputed[0] == before:
        outcome = request.precomputed[1]
    else:
        outcome = perform(before, call, request.actor, dice, request.at, history)
    entry, settings = outcome.entry, outcome.campaign.settings
    if campaign_id is None and not (entry and (entry.changes or action_for(call).may_start_campaign)):
        if entry and campaigns:
            return Response(outcome.report.but(steps=(*outcome.report.steps, _UNLOGGED)))
        return Response(outcome.report)
    key = campaign_id or request.id
    if entry:
        moved = (settings.channel, settings.game) != (before.settings.channel, before.settings.game)
        if campaign_id is None:
            await check_share(transaction, request)
        if campaign_id is None or moved:
            check_room({other: held for other, held in campaigns.items() if other != key}, settings)
        cause = Cause(request.id, request.origin, request.reply_channel_id, request.token)
        transaction.save(request.guild_id, key, outcome.campaign, entry, cause)
    recalled = history.entries[0] if history and call.verb == "recall" else None
    return Response(outcome.report, key, settings, entry, recalled=recalled, campaign=outcome.campaign)
