"""Which scenarios are an adventure's chapters.

No scenario stores its number. It is counted from those that stand, so it stays right when one is replaced,
cancelled, finished late or undone.
"""

from collections.abc import Iterator

from rules.acolyte.campaign.adventure.state import Adventure, PreparedChapter
from rules.acolyte.scenario.state import Scenario
from rules.campaign import Campaign
from rules.controls import Blank, Form, Offer, call
from rules.names import counted
from rules.play import Play
from rules.refusal import Refusal
from rules.report import Step, fact, heading, note


def running_adventure(campaign: Campaign) -> Adventure | None:
    """Return the adventure that is not yet finished. Only the latest can be."""
    return next((each for each in campaign.all(Adventure)[-1:] if each.status == "running"), None)


def require_adventure(play: Play, card: int | None = None) -> Adventure:
    """Return the adventure whose id is on a pressed button, or else the latest, finished or not."""
    adventures = [each for each in play.campaign.all(Adventure) if card in (None, each.id)]
    if not adventures and card is not None:
        raise Refusal("That card's adventure was undone. /adventure show has the current one.")
    if not adventures:
        raise Refusal("No adventure has been started. /adventure start begins one.", start_button())
    play.about(adventures[-1])
    return adventures[-1]


def start_button() -> Offer:
    blanks = (
        Blank(option="name", label="What is it called?", required=True),
        Blank(option="chapters", label="How many chapters?", hint="Leave it empty if you don't know yet"),
    )
    form = Form(title="Start an adventure", call=call("adventure start"), blanks=blanks)
    return Offer(label="Start an adventure", call=form.as_call(), repeatable=True)


def scenarios_during(campaign: Campaign, adventure: Adventure) -> list[Scenario]:
    """List the scenarios that count towards an adventure, including any past its stated length."""
    return [
        scenario
        for scenario in campaign.all(Scenario)
        if scenario.adventure == adventure.id
        and scenario.status != "cancelled"
        and not (scenario.is_open and adventure.status == "finished")
    ]


def chapters_of(campaign: Campaign, adventure: Adventure) -> list[Scenario]:
    return scenarios_during(campaign, adventure)[: adventure.length]


def number_of(campaign: Campaign, adventure: Adventure, scenario: Scenario) -> int:
    """Return the place that a scenario has in an adventure, or would have if it counted."""
    return 1 + sum(other.id < scenario.id for other in scenarios_during(campaign, adventure))


def next_number(campaign: Campaign, adventure: Adventure) -> int:
    """Return the number of the first chapter that has not begun."""
    return 1 + sum(scenario.status != "planned" for scenario in scenarios_during(campaign, adventure))


def has_room_for(adventure: Adventure, number: int) -> bool:
    return adventure.length is None or number <= adventure.length


def is_played_out(campaign: Campaign, adventure: Adventure) -> bool:
    """Tell whether the adventure has a stated length, and every chapter of it is over."""
    return sum(not chapter.is_open for chapter in chapters_of(campaign, adventure)) == adventure.length


def is_over(campaign: Campaign, adventure: Adventure) -> bool:
    return adventure.status == "finished" or is_played_out(campaign, adventure)


def finale_of(campaign: Campaign, adventure: Adventure) -> Scenario | None:
    """Return the chapter whose Recovery tests get +1. The rule asks for more than one scenario."""
    chapters = chapters_of(campaign, adventure)
    is_whole = adventure.status == "finished" or len(chapters) == adventure.length
    return chapters[-1] if is_whole and len(chapters) > 1 else None


def unplayed_chapters(campaign: Campaign) -> list[PreparedChapter]:
    """List every adventure's prepared chapters that have not begun. One that is only briefed hasn't."""
    prepared = campaign.all(PreparedChapter)
    if not prepared:
        return []
    begun = {s.prepared for s in campaign.all(Scenario) if s.status not in ("planned", "cancelled")}
    return [chapter for chapter in prepared if chapter.id not in begun]


def schedule(campaign: Campaign, adventure: Adventure) -> dict[int, PreparedChapter]:
    """Return an adventure's unplayed chapters in order, by the numbers that they will be played as.

    A chapter whose place was taken by another game comes next, and pushes back those that it meets.
    """
    own = [chapter for chapter in unplayed_chapters(campaign) if chapter.adventure == adventure.id]
    scheduled, free = {}, next_number(campaign, adventure)
    for chapter in sorted(own, key=lambda chapter: chapter.number):
        number = max(chapter.number, free)
        scheduled[number], free = chapter.but(number=number), number + 1
    return scheduled


def chapter_due(campaign: Campaign) -> PreparedChapter | None:
    """Return the prepared chapter that the next briefing reveals."""
    adventure = adventure_with_room(campaign)
    return schedule(campaign, adventure).get(next_number(campaign, adventure)) if adventure else None


def adventure_with_room(campaign: Campaign) -> Adventure | None:
    """Return the adventure that the next scenario is a chapter of."""
    adventure = running_adventure(campaign)
    return adventure if adventure and has_room_for(adventure, next_number(campaign, adventure)) else None


def join_adventure(play: Play, scenario: Scenario) -> Scenario:
    """Return a scenario that has not begun as the running adventure's next chapter, unsaved.

    One that comes after the last chapter still names the adventure, in case that is made longer.
    """
    adventure = running_adventure(play.campaign)
    play.about(adventure)
    if adventure is None:
        return scenario.but(adventure=None)
    if scenario.adventure == adventure.id or not adventure_with_room(play.campaign):
        return scenario.but(adventure=adventure.id)
    terms = {"faction": adventure.faction, "god": adventure.god, "difficulty": adventure.difficulty}
    return scenario.but(adventure=adventure.id, **terms)


def label_chapter(adventure: Adventure, number: int) -> str:
    return f"Chapter {number} of {adventure.length}" if adventure.length else f"Chapter {number}"


def place_in_adventure(campaign: Campaign, scenario: Scenario) -> tuple[Adventure, int] | None:
    """Return the adventure that a scenario is a chapter of, and its number."""
    adventure = campaign.get(Adventure, scenario.adventure)
    if adventure is None:
        return None
    ids = [chapter.id for chapter in chapters_of(campaign, adventure)]
    return (adventure, ids.index(scenario.id) + 1) if scenario.id in ids else None


def chapter_lines(campaign: Campaign, scenario: Scenario) -> Iterator[Step]:
    """Yield the head of a briefing: which chapter it is, and the text to read out."""
    if place := place_in_adventure(campaign, scenario):
        yield fact(place[0].name, label_chapter(*place))
    if scenario.read_out:
        yield heading("Read aloud")
        yield from map(note, scenario.read_out)
        yield heading("Orders")


def describe_progress(campaign: Campaign) -> str | None:
    """Say in one line where the latest adventure stands. It gives away nothing that is prepared."""
    adventures = campaign.all(Adventure)
    if not adventures:
        return None
    adventure = adventures[-1]
    chapters = chapters_of(campaign, adventure)
    if is_over(campaign, adventure):
        return f"{adventure.name} is over, after {counted(len(chapters), 'chapter')}."
    if chapters and chapters[-1].is_open:
        label = label_chapter(adventure, len(chapters)).lower()
        return f"{adventure.name}: {label}, {chapters[-1].name}, is {chapters[-1].status}."
    return f"{adventure.name}: {label_chapter(adventure, len(chapters) + 1).lower()} is next."
