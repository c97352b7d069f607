"""/campaign delete: who may, and the question that confirms it. The store does the erasing."""

from rules.actions import action
from rules.commands.campaign_export import check_and_describe
from rules.controls import Offer, call
from rules.play import Play
from rules.report import note, warning


@action("campaign delete", read_only=True, private=True)
def delete(play: Play, *, exported: int | None = None) -> None:
    """`exported` comes from the button that confirms."""
    check_and_describe(play, "delete the campaign")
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
