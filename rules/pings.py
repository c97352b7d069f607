"""Who hears of an action: every other player whose models, company or game it has changed."""

from collections.abc import Iterable

from rules.campaign import Campaign
from rules.journal import Change
from rules.play import Play
from rules.records import Model, Record, Scenario


def ping_the_affected(play: Play, before: Campaign, changes: Iterable[Change]) -> None:
    """A count only redraws the tracker that the players are watching, unless it reaches another's sheet.

    It then has a card of its own, as it does if the fold draws consequences from it.
    """
    players: list[int | None] = []
    for change in changes:
        old, new = before.get(Record, change.id), play.campaign.get(Record, change.id)
        if play.report.is_count and not any(record and record.on_ledger for record in (old, new)):
            continue
        if isinstance(old or new, Scenario) and change.tag in play.game.kinds_by_tag:
            players += play.game.affected(play.campaign, old, new)
        players += [_find_owner(before, old), _find_owner(play.campaign, new)]
    play.summon(*players)
    if play.report.is_count and (play.has_consequences or set(players) - {None, play.actor.id}):
        play.report = play.report.but(is_count=False)


def _find_owner(campaign: Campaign, record: Record | None) -> int | None:
    """The player of a sheet, or of the model that an event or a choice is about."""
    sheet = record if record and record.on_ledger else campaign.get(Model, getattr(record, "model", None))
    return getattr(sheet, "player", None)
