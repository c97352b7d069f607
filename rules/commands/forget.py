"""The rules' part in /campaign forget: what the player is asked, and what they are told afterwards."""

from datetime import datetime

from rules.actions import action
from rules.controls import Offer, call
from rules.journal import Entry
from rules.play import Play
from rules.refusal import Refusal
from rules.report import Report, note, warning


@action("campaign forget", read_only=True, private=True)
def forget(play: Play, *, confirmed: bool = False) -> None:
    """The store does the erasing, since it rewrites the journal. `confirmed` comes from the button."""
    if not play.campaign.entries:
        raise Refusal("There is no campaign here yet.")
    name = play.campaign.settings.name
    play.say(
        note(
            "Your models and results stay, as those of a former player. A Campaign Master can give the "
            "models to someone with /roster edit."
        ),
        note("Names and notes that were typed in stay, and so do the cards already posted in Discord."),
    )
    if confirmed:
        play.say(note("If you play here again, the bot stores your id and name for what you do from then."))
        play.result(f"Your id and name are erased from {name}")
        return
    play.say(warning("This can't be undone. To keep things as they are, dismiss this message."))
    play.offer(
        Offer(label="Erase my id and name", call=call("campaign forget", confirmed=True), repeatable=True)
    )
    play.result(f"Erase your id and name from {name}?", "grave")


def entry_for_erasure(number: int, former_player: int, name: str, *, at: datetime) -> Entry:
    return Entry(
        number=number,
        at=at,
        actor=former_player,
        actor_name=name,
        verb="campaign forget",
        report=Report(title="A player's id and name are erased"),
        kinds=("campaign",),
        undoable=False,
    )
