"""A company or a retinue as a whole: its picture, and /roster print. Each game lists its members."""

from collections.abc import Callable, Sequence

from rules.names import counted
from rules.pictures import MOST_IN_LINEUP, Lineup, Printout
from rules.play import Play
from rules.refusal import Refusal
from rules.report import Fact, note

MOST_PRINTED = 100


def show_lineup(play: Play, lines: Sequence[Fact], build: Callable[[], Lineup]) -> None:
    """Say each member's line. If they are few enough for a picture, add that and their stat lines."""
    if not 0 < len(lines) <= MOST_IN_LINEUP:
        play.say(*lines)
        return
    lineup = build()
    for line, card in zip(lines, lineup.members, strict=True):
        play.say(line)
        if card.stat_line:
            play.say(note(card.stat_line))
    play.illustrate(lineup)


def print_lineup(play: Play, count: int, build: Callable[[], Lineup]) -> None:
    if not count:
        raise Refusal("There is no living model to print. /roster add adds one.")
    if count > MOST_PRINTED:
        raise Refusal(f"At most {MOST_PRINTED} models can be printed, and that would be {count}.")
    lineup = build()
    play.say(note(f"{counted(count, 'datacard')}. The pages fit both A4 and Letter paper at full size."))
    play.illustrate(Printout(lineup=lineup))
    play.result(f"{lineup.name}, ready to print")
