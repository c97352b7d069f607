"""Reading the journal."""

from rules.game import Options, action
from rules.journal import Query
from rules.play import Play
from rules.refusal import Refusal


def _one_entry(play: Play, options: Options) -> Query:
    return Query(number=options["number"])


@action("recall", looks=True, reads=_one_entry)
def recall(play: Play, *, number: int) -> None:
    """A result as it was first shown: how a long one turns its pages."""
    if not play.history.entries:
        raise Refusal(f"The log has no entry {number}.")
    play.report = play.history.entries[0].report
    play.say(*play.report.steps)
    play.offer(*play.report.controls)
