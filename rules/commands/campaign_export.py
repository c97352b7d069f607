"""/campaign export: who may, and what is said. The file itself is written from the store."""

from rules.actions import action
from rules.campaign import Campaign
from rules.names import counted, listed
from rules.play import Play
from rules.records import Homebrew, Model
from rules.refusal import Refusal
from rules.report import fact, note, warning
from rules.rights import require_master


@action("campaign export", read_only=True, private=True)
def export(play: Play) -> None:
    """Only for Campaign Masters, since the file holds the secret rolls."""
    check_and_describe(play, "export the campaign")
    if not play.campaign.is_outdated:
        play.say(note("/campaign import reads it back, in any server and on any host."))
    play.result(f"{play.campaign.settings.name} as a file")


def check_and_describe(play: Play, deed: str) -> None:
    if not play.campaign.entries:
        raise Refusal("There is no campaign here yet.")
    require_master(play, deed)
    play.say(fact("It holds", contents(play.campaign)))
    if play.campaign.is_outdated:
        play.say(
            warning(
                "This version could not upgrade it, so the file is as the last version stored it. "
                "/campaign import may refuse it until the bot or the file is mended."
            )
        )


def contents(campaign: Campaign) -> str:
    entries = counted(campaign.entries, "log entry", "log entries")
    if campaign.is_outdated:
        return f"all its sheets and tables, and {entries}"
    return listed(
        [
            counted(len(campaign.all(Model)), "model"),
            counted(len(campaign.all(Homebrew)), "homebrew table"),
            entries,
        ]
    )
