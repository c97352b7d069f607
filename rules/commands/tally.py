"""/tally: the faces that the bot has rolled, beside what is expected."""

from rules.actions import action
from rules.names import counted, percent
from rules.play import Play
from rules.report import fact, heading, note


@action("tally", read_only=True)
def tally(play: Play) -> None:
    play.result("Dice tally")
    if not play.campaign.tally:
        play.say(note("The bot has rolled no dice in this campaign yet. Entered dice aren't counted."))
        return
    play.say(
        note("Every face that the bot has rolled here, undone rolls included. Entered dice aren't counted.")
    )
    for sides, faces in sorted(play.campaign.tally.items()):
        rolled = sum(faces.values())
        play.say(heading(f"D{sides}: {counted(rolled, 'die', 'dice')}"))
        play.say(fact("Expected", f"{rolled / sides:,.1f} of each face ({percent(1, sides)})"))
        for face in range(1, sides + 1):
            play.say(fact(str(face), f"{faces.get(face, 0):,} ({percent(faces.get(face, 0), rolled)})"))
