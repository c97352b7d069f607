"""/roster print: a company or a retinue as a PDF. Each game's action says which models are in it."""

from rules.names import counted
from rules.pictures import Lineup, Printout
from rules.play import Play
from rules.refusal import Refusal
from rules.report import note

MOST_PRINTED = 100


def print_lineup(play: Play, lineup: Lineup) -> None:
    count = len(lineup.members)
    if not count:
        raise Refusal(f"{lineup.name} has no model to print. /roster add adds one.")
    if count > MOST_PRINTED:
        raise Refusal(f"At most {MOST_PRINTED} models can be printed, and {lineup.name} has {count}.")
    play.say(note(f"{counted(count, 'datacard')}. The pages fit both A4 and Letter paper at full size."))
    play.illustrate(Printout(lineup=lineup))
    play.result(f"{lineup.name}, ready to print")
