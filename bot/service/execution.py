"""One request inside a transaction: pick its campaign, run the rule, and save what it changed."""

from bot.service.campaign_selection import check_room, check_share, select_campaign
from bot.service.requests import Request, Response
from bot.store.campaigns import Serialised, serialise
from bot.store.transaction import Transaction
from bot.store.writes import Cause
from rules.campaign import Campaign
from rules.journal import History
from rules.ledger import UNUSED
from rules.perform import Outcome, action_for, blank_campaign, games_for, perform, query_for
from rules.refusal import Refusal
from rules.report import note

_UNLOGGED = note("This is in no campaign's log. Roll in a campaign's channel to have it there.")


async def execute(transaction: Transaction, request: Request) -> Response:
    """The request sees what earlier ones in the transaction did. If it is refused, it changes nothing."""
    campaign_id = None
    try:
        campaign_id = await select_campaign(transaction, request)
        await check_button(transaction, request, campaign_id)
        return await _perform(transaction, request, campaign_id)
    except Refusal as refusal:
        return Response.refusing(refusal, request.campaign_id if campaign_id is None else campaign_id)


async def check_button(transaction: Transaction, request: Request, campaign_id: int | None) -> None:
    for origin in request.origins:
        if await transaction.was_pressed(origin):
            raise Refusal("That is already settled.")
    if campaign_id and request.source and await transaction.is_undone(campaign_id, request.source):
        raise Refusal("That action was undone, so its buttons no longer work.")


async def load_campaign(
    transaction: Transaction, request: Request, campaign_id: int | None, since: int = UNUSED
) -> Campaign:
    if campaign_id is None:
        return blank_campaign(games_for(request.call)[0], request.channel_id)
    campaign = await transaction.campaign(campaign_id, since)
    if campaign.is_outdated and request.call.verb not in ("campaign export", "campaign delete"):
        raise Refusal(
            "This version of Aftermath could not upgrade that campaign. Nothing in it is lost, but it can't "
            "be played for now. Tell the bot's host, whose log has the cause. A Campaign Master can still "
            "take a copy with /campaign export, or free the channel with /campaign delete."
        )
    return campaign


async def load_history(
    transaction: Transaction, request: Request, campaign_id: int | None, campaign: Campaign
) -> History | None:
    if campaign_id is None:
        return None
    query = query_for(campaign, request.call, request.actor, request.at)
    return await transaction.history(campaign_id, query) if query else None


async def _perform(transaction: Transaction, request: Request, campaign_id: int | None) -> Response:
    call, history = request.call, None
    campaigns = transaction.servers[request.guild_id]
    before = await load_campaign(transaction, request, campaign_id)
    if request.precomputed and _is_same_version(request.precomputed.before, before):
        _, outcome, written = request.precomputed
    else:
        before = await load_campaign(transaction, request, campaign_id, request.since)
        history = await load_history(transaction, request, campaign_id, before)
        outcome, written = run_rule(request, before, history)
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
        origin = request.origins[0] if request.origins else None
        cause = Cause(request.id, origin, request.reply_channel_id, request.token)
        transaction.save(request.guild_id, key, outcome.campaign, entry, written, cause)
    recalled = history.entries[0] if history and call.verb == "recall" else None
    return Response(outcome.report, key, settings, entry, recalled=recalled, campaign=outcome.campaign)


def run_rule(request: Request, campaign: Campaign, history: History | None) -> tuple[Outcome, Serialised]:
    """The outcome, and the records to save."""
    assert request.dice, "the service gives every request its dice"
    dice = request.dice.from_the_start()
    outcome = perform(campaign, request.call, request.actor, dice, request.at, history)
    return outcome, serialise(outcome.campaign, outcome.written)


def _is_same_version(one: Campaign, other: Campaign) -> bool:
    return (one.entries, one.settings) == (other.entries, other.settings)
