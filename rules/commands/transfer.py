"""The rules' part in exporting, importing and deleting a whole campaign: who may, and what is said."""

from collections.abc import Callable, Collection
from typing import Any

from rules.actions import action
from rules.campaign import Campaign
from rules.controls import Offer, call
from rules.journal import Entry
from rules.names import counted, listed
from rules.play import Actor, Play
from rules.records import Homebrew, Model, Settings
from rules.refusal import Refusal
from rules.report import fact, note, warning
from rules.rights import is_master_of, require_master


@action("campaign export", read_only=True, private=True)
def export(play: Play) -> None:
    """Only for Campaign Masters, since the file holds the secret rolls."""
    _require_campaign(play, "export the campaign")
    play.say(note("/campaign import reads it back, in any server and on any host."))
    play.result(f"{play.campaign.settings.name} as a file")


@action("campaign delete", read_only=True, private=True)
def delete(play: Play, *, exported: int | None = None) -> None:
    """`exported` comes from the button that confirms."""
    _require_campaign(play, "delete the campaign")
    name = play.campaign.settings.name
    play.say(warning("Save the export now. The bot keeps no copy, and this message doesn't last."))
    if exported:
        play.result(f"The last export of {name}")
    else:
        play.say(note("Deleting erases all of it, and can't be undone. To keep it, dismiss this message."))
        play.offer(
            Offer(
                label=f"Delete {name} for good",
                call=call("campaign delete", exported=play.campaign.entries),
                repeatable=True,
            )
        )
        play.result(f"Delete {name}?", "grave")


def _require_campaign(play: Play, deed: str) -> None:
    if not play.campaign.entries:
        raise Refusal("There is no campaign here yet.")
    require_master(play, deed)
    play.say(fact("It holds", contents(play.campaign)))


def contents(campaign: Campaign) -> str:
    return listed(
        [
            counted(len(campaign.all(Model)), "model"),
            counted(len(campaign.all(Homebrew)), "homebrew table"),
            counted(campaign.entries, "log entry", "log entries"),
        ]
    )


def require_importer(actor: Actor, campaigns: Collection[Settings]) -> None:
    if not actor.manages_server and not any(is_master_of(actor, settings) for settings in campaigns):
        raise Refusal("Only a Campaign Master can import a campaign. Anyone with Manage Server is one.")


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
