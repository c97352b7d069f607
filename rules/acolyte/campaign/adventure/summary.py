"""An adventure as players read it: its terms, its chapters, and what it did to the retinue."""

from collections.abc import Iterator, Sequence

from rules import library
from rules.acolyte.book import CONDITIONS
from rules.acolyte.campaign.adventure.chapters import chapters_of, describe_progress, is_over
from rules.acolyte.campaign.adventure.state import Adventure
from rules.acolyte.events import Casualty, Ending, Succession, SwiftRecovery
from rules.acolyte.roster.model import Operative
from rules.acolyte.scenario.state import Scenario
from rules.controls import Offer, call
from rules.ledger import UNUSED, Event
from rules.names import counted, listed
from rules.play import Play
from rules.report import Step, fact, heading, note
from rules.story import describe_promotion


def describe_faction(play: Play, key: str | None) -> str:
    table = library.tables(play).get(key or "")
    return table.label if table else "your own choice, to each briefing's budget"


def term_lines(play: Play, adventure: Adventure) -> Iterator[Step]:
    enemy = describe_faction(play, adventure.faction)
    yield fact("Enemy", f"{enemy}, serving {adventure.god}" if adventure.god else enemy)
    yield fact("Difficulty", adventure.difficulty.title())


def story_lines(play: Play, adventure: Adventure) -> Iterator[Step]:
    chapters = chapters_of(play.campaign, adventure)
    if chapters:
        yield heading("Chapters")
    for number, chapter in enumerate(chapters, 1):
        yield fact(f"{number}. {chapter.name}", _describe_outcome(chapter, adventure))
    if sum(chapter.result is not None for chapter in chapters) > 1:
        yield fact("In all", _describe_score(chapters))
    events = _list_events(play, adventure, chapters)
    fortunes = [(o.name, _describe_fortunes(o, chapters, events)) for o in play.campaign.all(Operative)]
    if lines := [fact(name, text) for name, text in fortunes if text]:
        yield heading("The retinue")
        yield from lines


def _describe_outcome(chapter: Scenario, adventure: Adventure) -> str:
    if chapter.result is None:
        return chapter.status if chapter.is_open else "played, with no debrief yet"
    score = _describe_score([chapter])
    return score if chapter.difficulty == adventure.difficulty else f"{score}, on {chapter.difficulty}"


def _describe_score(chapters: Sequence[Scenario]) -> str:
    results = [chapter.result for chapter in chapters if chapter.result]
    return f"{sum(r.vp for r in results)} VP, {sum(r.slain_dv for r in results)} DV slain"


def _list_events(play: Play, adventure: Adventure, chapters: Sequence[Scenario]) -> list[Event]:
    """List what happened in the chapters and between them, from the first one's Investigation onwards."""
    if not chapters:
        return []
    first = min(adventure.id, chapters[0].id, chapters[0].began or UNUSED)
    last = (is_over(play.campaign, adventure) and chapters[-1].ended) or UNUSED
    played = {None, *(chapter.id for chapter in chapters)}
    return [e for e in play.campaign.ledger.since(first) if e.moment <= last and e.scenario in played]


def _describe_fortunes(operative: Operative, chapters: Sequence[Scenario], events: Sequence[Event]) -> str:
    """Say what the adventure did to an operative. It is empty for one who had no part in it."""
    key = operative.id
    tests = [e for e in events if isinstance(e, Casualty) and e.model == key and e.result]
    awards = [a for e in events if isinstance(e, Ending) for a in e.awards if a.operative == key]
    cures = [e.healed for e in events if isinstance(e, SwiftRecovery) and e.patient == key and e.healed]
    is_promoted = any(award.promoted for award in awards) or any(_promotes(event, key) for event in events)
    if not (tests or cures or is_promoted or any(award.played for award in awards)):
        return ""

    parts = [f"+{sum(test.learnt for test in tests) + sum(award.xp for award in awards)} XP"]
    levelled = [award for award in awards if award.level > award.level_before]
    if is_promoted:
        parts.append(describe_promotion("acolyte"))
    elif levelled:
        parts.append(f"level {levelled[0].level_before} → {levelled[-1].level}")
    if suffered := list(dict.fromkeys(test.result for test in tests if test.result in CONDITIONS)):
        parts.append(f"suffered {listed(suffered)}")
    if healed := list(dict.fromkeys([*(award.healed for award in awards if award.healed), *cures])):
        parts.append(f"recovered from {listed(healed)}")
    if fall := _describe_fall(operative, chapters, events):
        parts.append(fall)
    return " · ".join(parts)


def _promotes(event: Event, key: int) -> bool:
    if isinstance(event, Succession):
        return event.promoted and event.heir == key
    return isinstance(event, Casualty) and event.promoted == key


def _describe_fall(operative: Operative, chapters: Sequence[Scenario], events: Sequence[Event]) -> str:
    """A dead operative fell at the last event that changed its status, whether a test or an edit."""
    changes = [event for event in events if "status" in (event.was.get(operative.id) or {})]
    if operative.status != "dead" or not changes or isinstance(changes[-1], Ending):
        return ""
    fall = changes[-1]
    if operative.fall and operative.fall.reported != fall.id:  # It fell after the adventure.
        return ""
    number = 1 + sum((chapter.ended or UNUSED) < fall.moment for chapter in chapters)
    has_begun = number <= len(chapters) and (chapters[number - 1].began or UNUSED) <= fall.moment
    return f"fell {'in' if has_begun else 'before'} chapter {number}"


def say_adventure_in_hand(play: Play) -> None:
    """Write the lines of /campaign show on the adventure in hand."""
    adventures = play.campaign.all(Adventure)
    if adventures and not is_over(play.campaign, adventures[-1]):
        play.say(fact("Adventure", describe_progress(play.campaign) or ""))
        play.offer(Offer(label="The adventure", call=call("adventure show"), repeatable=True))


def say_past_adventures(play: Play) -> None:
    past = [each for each in reversed(play.campaign.all(Adventure)) if is_over(play.campaign, each)]
    if not past:
        return
    play.say(heading("Past adventures"))
    for adventure in past:
        chapters = chapters_of(play.campaign, adventure)
        play.say(fact(adventure.name, f"{counted(len(chapters), 'chapter')}, {_describe_score(chapters)}"))
    play.say(note("/adventure show with a name has its summary."))
