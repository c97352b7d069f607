"""/campaign import: who may, and how the campaign is fitted to its new channel."""

from collections.abc import Callable, Collection
from typing import Any

from rules.campaign import Campaign
from rules.journal import Entry
from rules.play import Actor
from rules.records import Scenario, Settings
from rules.refusal import Refusal
from rules.rights import has_named_master, is_master_of, is_master_of_any, offering_mastery


def require_importer(actor: Actor, here: Collection[Settings], imported: Settings) -> None:
    """The file's own masters may import it too, so that one who deleted it can bring it back."""
    if not is_master_of_any(actor, [*here, imported]):
        refusal = Refusal("Only a Campaign Master can import a campaign. Anyone with Manage Server is one.")
        raise offering_mastery(refusal, actor, here)


def may_replace(actor: Actor, campaign: Campaign) -> bool:
    """Whether a campaign has nothing in it, like one that a stray command began, and isn't someone else's."""
    settings = campaign.settings
    is_empty = not campaign.is_outdated and all(
        record is settings or (isinstance(record, Scenario) and record.is_open) for record in campaign
    )
    return is_empty and (not has_named_master(settings) or is_master_of(actor, settings))


class Move:
    """Fits an imported campaign to its new channel, which may be in another server than its old one."""

    def __init__(self, actor: Actor, channel: int, has_role: Callable[[int], bool]) -> None:
        self._actor, self._channel, self._has_role = actor, channel, has_role

    def campaign(self, campaign: Campaign) -> Campaign:
        settings = campaign.settings.but(**self._moved(campaign.settings.model_dump()))
        if not is_master_of(self._actor, settings):
            settings = settings.but(masters=(*settings.masters, self._actor.id))
        return campaign.with_record(settings)

    def entry(self, entry: Entry) -> Entry:
        """Rewrite the channel and role in an entry, so that undoing it can't bring the old server's back."""
        if all(change.tag != Settings.tag for change in entry.changes):
            return entry
        changes = [
            change.but(before=self._moved(change.before), after=self._moved(change.after))
            if change.tag == Settings.tag and change.before and change.after
            else change
            for change in entry.changes
        ]
        return entry.but(changes=changes)

    def _moved(self, settings: dict[str, Any]) -> dict[str, Any]:
        role = settings.get("master_role")
        here = {
            "channel": self._channel,
            "master_role": role if isinstance(role, int) and self._has_role(role) else None,
        }
        return {key: here.get(key, value) for key, value in settings.items()}
