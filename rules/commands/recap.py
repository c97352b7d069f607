"""/campaign recap: the last game and what is still open, in about ten lines."""

from collections.abc import Sequence

from rules.actions import action
from rules.commands.chronicle import casts, tell_fates, tell_finds
from rules.commands.remarks import last_finished, remark_lines
from rules.commands.story import standing_entries
from rules.controls import Offer, call
from rules.journal import Query
from rules.play import Options, Play
from rules.records import Choice, Model, Scenario
from rules.report import Fact, fact, heading, note

_MOST_FATES, _MOST_FINDS, _MOST_REMARKS, _MOST_OPEN = 3, 3, 2, 4
_SEARCHES = 50  # the newest that are read


def _the_last_games_searches(play: Play, options: Options) -> Query | None:
    last = last_finished(play)
    return (
        Query(subjects=(last.id,), kind="loot", limit=_SEARCHES, most_steps=0, changes_to=())
        if last
        else None
    )


@action("campaign recap", read_only=True, history_query=_the_last_games_searches)
def recap(play: Play) -> None:
    play.say(*map(note, play.game.narrator.progress(play.campaign)))
    if last := last_finished(play):
        _say_last_game(play, last)
    else:
        play.say(note("No game has been finished yet. /scenario generate plans the first."))
    questions = [choice.question for choice in play.campaign.all(Choice)]
    if loose_ends := [*play.game.narrator.loose_ends(play.campaign), *questions]:
        play.say(heading("Still open"), *_first(loose_ends, _MOST_OPEN, "/roster show"))
    if any(model.status == "dead" for model in play.campaign.all(Model)):
        play.offer(Offer(label="The fallen", call=call("campaign fallen"), repeatable=True))
    play.result("The story so far")


def _say_last_game(play: Play, last: Scenario) -> None:
    play.say(fact(last.name, play.game.narrator.summarise(play.campaign, last).text))
    play.say(*_first(tell_fates(play, casts(play).get(last.id, ())), _MOST_FATES, "the chronicle"))
    if finds := tell_finds(standing_entries(play)):
        play.say(note(" ".join(finds[-_MOST_FINDS:])))
    play.say(*remark_lines(play.campaign, last)[-_MOST_REMARKS:])
    play.offer(
        Offer(label="Add your line", call=call("campaign note", scenario=last.id), repeatable=True),
        Offer(label="Chronicle", call=call("log", download=True), repeatable=True),
    )


def _first(sentences: Sequence[str], most: int, where: str) -> list[Fact]:
    if len(sentences) <= most + 1:
        return [note(sentence) for sentence in sentences]
    return [*map(note, sentences[:most]), note(f"And {len(sentences) - most} more, in {where}.")]
