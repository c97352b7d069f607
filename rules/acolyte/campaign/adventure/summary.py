"""An adventure as players read it: its terms, its chapters, and what it did to the retinue."""

from collections.abc import Iterator, Sequence

from rules import library
from rules.acolyte.book import CONDITIONS
from rules.acolyte.campaign.adventure.chapters import chapters_of, describe_progress, is_played_out
from rules.acolyte.campaign.adventure.state import Adventure
from rules.acolyte.roster.model import Operative
from rules.acolyte.scenario.outing import Award, Outing
from rules.acolyte.scenario.state import Scenario
from rules.controls import Offer, call
from rules.names import counted, listed
from rules.play import Play
from rules.report import Step, fact, heading, note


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
    fortunes = [(o.name, _describe_fortunes(o, chapters)) for o in play.campaign.all(Operative)]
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


def _describe_fortunes(operative: Operative, chapters: Sequence[Scenario]) -> str:
    """Say what the chapters did to an operative. It is empty for one who took no part."""
    numbers = {chapter.id: number for number, chapter in enumerate(chapters, 1)}
    tests = [outing for outing in operative.outings if outing.scenario in numbers]
    awards = [a for chapter in chapters for a in chapter.awards if a.operative == operative.id]
    if not tests and not any(operative.id in (c.deployed or ()) for c in chapters if not c.is_open):
        return ""
    events: list[Outing | Award] = [*tests, *awards]
    changes = [(e.before, e.after) for e in sorted(events, key=lambda e: e.position) if e.before and e.after]
    learnt = sum(test.after.xp - test.before.xp for test in tests if test.before and test.after)
    parts = [f"+{learnt + sum(award.given for award in awards)} XP"]
    if changes:
        first, last = changes[0][0], changes[-1][1]
        if first.kind != last.kind:
            parts.append(f"became {'an Acolyte' if last.kind == 'acolyte' else 'a Follower'}")
        elif last.level > first.level:
            parts.append(f"level {first.level} → {last.level}")
    if suffered := list(dict.fromkeys(test.result for test in tests if test.result in CONDITIONS)):
        parts.append(f"suffered {listed(suffered)}")
    if healed := list(dict.fromkeys(scar for award in awards for scar in award.healed)):
        parts.append(f"recovered from {listed(healed)}")
    fatal = next((test.scenario for test in tests if test.after and test.after.status == "dead"), None)
    if fatal:
        parts.append(f"fell in chapter {numbers[fatal]}")
    return " · ".join(parts)


def say_adventure_in_hand(play: Play) -> None:
    """Write the lines of /campaign show on the adventure in hand."""
    adventures = play.campaign.all(Adventure)
    if adventures and not _is_over(play, adventures[-1]):
        play.say(fact("Adventure", describe_progress(play.campaign) or ""))
        play.offer(Offer(label="The adventure", call=call("adventure show"), repeatable=True))


def say_past_adventures(play: Play) -> None:
    past = [adventure for adventure in reversed(play.campaign.all(Adventure)) if _is_over(play, adventure)]
    if not past:
        return
    play.say(heading("Past adventures"))
    for adventure in past:
        chapters = chapters_of(play.campaign, adventure)
        play.say(fact(adventure.name, f"{counted(len(chapters), 'chapter')}, {_describe_score(chapters)}"))
    play.say(note("/adventure show with a name has its summary."))


def _is_over(play: Play, adventure: Adventure) -> bool:
    return adventure.status == "finished" or is_played_out(play.campaign, adventure)
