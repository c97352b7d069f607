"""Drawing a live card afresh, after a press on it or a change to its campaign."""

from rules.actions import action
from rules.play import Play
from rules.records import Record
from rules.report import note


@action("live card", read_only=True)
def draw(play: Play, *, record: int) -> None:
    shown = play.campaign.get(Record, record)
    if shown is None or type(shown) not in play.game.live_cards:
        play.say(note("What this card showed has been undone or removed."))
        play.result("No longer in the campaign")
    else:
        play.game.live_cards[type(shown)](play, shown)
