"""/adventure start, show, edit and finish."""

from typing import Annotated, Any

from pydantic import Field

from rules import library
from rules.acolyte.campaign.adventure.chapters import (
    adventure_with_room,
    chapters_of,
    is_over,
    is_played_out,
    label_chapter,
    next_number,
    place_in_adventure,
    require_adventure,
    running_adventure,
    scenarios_during,
    start_button,
    unplayed_chapters,
)
from rules.acolyte.campaign.adventure.finale import ONE_CHAPTER, move_recovery_bonus, set_recovery_bonus
from rules.acolyte.campaign.adventure.state import MAX_CHAPTERS, Adventure
from rules.acolyte.campaign.adventure.summary import describe_faction, story_lines, term_lines
from rules.acolyte.scenario.current import button, current, latest, reload, require_retinue, require_scenario
from rules.acolyte.scenario.enemy.force import GODS, choose_faction, draw_force
from rules.acolyte.scenario.state import Difficulty, Scenario
from rules.actions import action, suggests
from rules.controls import Offer, call
from rules.names import choose, clean_name, counted, fold
from rules.play import Options, Play
from rules.refusal import Refusal
from rules.report import fact, note
from rules.rights import is_master
from rules.scenarios import LATELY

Length = Annotated[int, Field(ge=0, le=MAX_CHAPTERS)]  # 0 stands for not known


@action("adventure start", may_start_campaign=True)
def start(
    play: Play,
    *,
    name: str,
    faction: str | None = None,
    god: str | None = None,
    difficulty: Difficulty | None = None,
    chapters: Length | None = None,
) -> None:
    require_retinue(play, "start an adventure")
    title = _unused_name(play, name)
    _close_the_last_adventure(play)
    play.fix_game()
    last = latest(play.campaign)
    opening = last if last and _is_about_to_be_played(play, last) else None
    # What isn't chosen is taken from a briefing that is already posted, so that it still holds.
    if faction is None and opening and opening.briefings:
        enemy = opening.faction
    else:
        enemy = choose_faction(play, faction)
    adventure = Adventure(
        id=play.new_id(),
        name=title,
        faction=enemy,
        god=_choose_god(play, enemy, god, opening.god if opening else ""),
        difficulty=difficulty or (last.difficulty if last else "normal"),
        length=chapters or None,
    )
    play.put(adventure)
    play.steps.clear()  # The terms say what was drawn.
    length = str(chapters) if chapters else "open, until /adventure finish"
    play.say(*term_lines(play, adventure), fact("Chapters", length))
    if opening:
        play.say(note(f"{opening.name}, which is {opening.status}, is chapter 1."))
        _apply_terms(play, adventure, play.put(opening.but(adventure=adventure.id)))
    _offer_next_steps(play, adventure)
    if opening:
        play.offer(_count_button(f"Leave {opening.name} out", adventure, opening, counts=False))
    elif last and last.adventure is None and last.status != "cancelled":
        play.offer(_count_button(f"{last.name} was chapter 1", adventure, last, counts=True))
    play.result(f"{title} begins", "good")


def _unused_name(play: Play, typed: str, renamed: Adventure | None = None) -> str:
    name = clean_name(typed)
    others = [other for other in play.campaign.all(Adventure) if other != renamed]
    if any(fold(other.name) == fold(name) for other in others):
        raise Refusal(f"There is already an adventure called {name}. /adventure show has it.")
    return name


def _close_the_last_adventure(play: Play) -> None:
    last = running_adventure(play.campaign)
    if last is None:
        return
    if not is_played_out(play.campaign, last):
        raise Refusal(
            f"{last.name} is still under way. Finish it first, or change it with /adventure edit.",
            Offer(label=f"Finish {last.name}", call=call("adventure finish", adventure=last.id)),
        )
    play.put(last.but(status="finished"), quietly=True)


def _is_about_to_be_played(play: Play, scenario: Scenario) -> bool:
    """Tell whether a scenario is planned or began tonight. An older one was likely left unfinished."""
    return scenario.is_open and play.now - (scenario.started_at or play.now) <= LATELY


def _choose_god(play: Play, faction: str | None, typed: str | None, standing: str) -> str:
    """Return the god that was named, or else the `standing` one or a random one, if the faction has a god."""
    if typed:
        return choose(typed, {name: name for name in GODS}, "god")
    table = library.tables(play).get(faction or "")
    if table is None or not any(god.lower() in row.facts for row in table.rows for god in GODS):
        return ""
    return standing or play.pick_quietly(GODS)


def _apply_terms(play: Play, adventure: Adventure, plan: Scenario) -> None:
    """Give a chapter that has not begun the adventure's terms, and draw its enemy again if they differ."""
    if plan.status != "planned":
        return
    changed = plan.but(difficulty=adventure.difficulty, god=adventure.god or plan.god)
    if plan.prepared is None:
        changed = changed.but(faction=adventure.faction)
    was_drawn = plan.briefings or (plan.faction and plan.enemies)
    if was_drawn and (changed.difficulty, changed.faction) != (plan.difficulty, plan.faction):
        changed = draw_force(play, changed.but(specialist=""))
    if changed.enemies != plan.enemies:
        play.say(note(f"The enemy in {plan.name} are drawn again."))
    play.put(changed, quietly=True)


def _count_button(label: str, adventure: Adventure, scenario: Scenario, *, counts: bool) -> Offer:
    named = call("adventure count", adventure=adventure.id, scenario=scenario.id, counts=counts)
    return Offer(label=label, call=named)


def _offer_next_steps(play: Play, adventure: Adventure) -> None:
    scenario, last = current(play.campaign), latest(play.campaign)
    if adventure.status == "finished":
        if running_adventure(play.campaign) is None:
            play.offer(start_button())
        return
    if is_played_out(play.campaign, adventure):
        finishing = call("adventure finish", adventure=adventure.id)
        play.offer(Offer(label="The adventure's summary", call=finishing, primary=True))
    elif scenario and (scenario.briefings or scenario.status == "running"):
        play.offer(button(f"Show {scenario.name}", "scenario show", scenario, primary=True))
    else:
        briefing = call("scenario generate", after=last.id if last else 0)
        label = f"Brief chapter {next_number(play.campaign, adventure)}"
        play.offer(Offer(label=label, call=briefing, primary=True))
    if adventure_with_room(play.campaign) and is_master(play):
        play.offer(Offer(label="Prepare chapters", call=call("adventure prepared"), repeatable=True))


@action("adventure show", read_only=True)
def show(play: Play, *, name: str | None = None) -> None:
    """The card is public, so it has nothing of a prepared chapter even when a Campaign Master asks."""
    adventure = require_adventure(play)
    if name is not None:
        adventure = choose(name, {each.name: each for each in play.campaign.all(Adventure)}, "adventure")
    chapters = chapters_of(play.campaign, adventure)
    if is_over(play.campaign, adventure):
        play.say(note(f"Over, after {counted(len(chapters), 'chapter')}."))
    elif chapters and chapters[-1].is_open:
        play.say(fact("Now", label_chapter(adventure, len(chapters))))
    else:
        play.say(fact("Next", label_chapter(adventure, len(chapters) + 1)))
    play.say(*term_lines(play, adventure), *story_lines(play, adventure))
    _offer_next_steps(play, adventure)
    play.result(adventure.name)


@suggests("adventure")
def adventure_names(play: Play, options: Options) -> list[str]:
    return [adventure.name for adventure in reversed(play.campaign.all(Adventure))]


@action("adventure edit")
def edit(
    play: Play,
    *,
    name: str | None = None,
    faction: str | None = None,
    god: str | None = None,
    difficulty: Difficulty | None = None,
    chapters: Length | None = None,
    adventure: int | None = None,
) -> None:
    require_retinue(play, "edit the adventure")
    before = require_adventure(play, adventure)
    changes: dict[str, Any] = {"difficulty": difficulty or before.difficulty}
    if name is not None:
        changes["name"] = _unused_name(play, name, before)
    if faction is not None:
        changes["faction"] = choose_faction(play, faction)
    if faction is not None or god is not None:
        changes["god"] = _choose_god(play, changes.get("faction", before.faction), god, before.god)
    if chapters is not None:
        changes["length"] = chapters or None
    after = before.but(**changes)
    if after == before:
        raise Refusal("Nothing changed. Give an option that differs from what /adventure show has.")
    play.put(after)
    if after.faction != before.faction:
        play.say(fact("Enemy", describe_faction(play, after.faction)))
    plan = current(play.campaign)
    is_chapter = plan is not None and plan in chapters_of(play.campaign, after)
    if plan and is_chapter and after != before.but(name=after.name, length=after.length):
        _apply_terms(play, after, plan)
    if beyond := len(scenarios_during(play.campaign, after)) - len(chapters_of(play.campaign, after)):
        play.say(note(f"That leaves {counted(beyond, 'scenario')} after the adventure's end."))
    move_recovery_bonus(play, after.id)
    _offer_next_steps(play, after)
    play.result(f"{after.name} edited")


@action("adventure count")
def count(play: Play, *, adventure: int, scenario: int, counts: bool) -> None:
    """Make a scenario a chapter, or leave it out, where the adventure's start guessed wrong."""
    require_retinue(play, "edit the adventure")
    arc, played = require_adventure(play, adventure), require_scenario(play, scenario)
    if played.adventure != (None if counts else arc.id) or (counts and played.status == "cancelled"):
        raise Refusal("That has changed since. /adventure show lists the chapters.")
    played = play.put(played.but(adventure=arc.id if counts else None))
    if not counts:
        set_recovery_bonus(play, played, final=False)
    move_recovery_bonus(play, arc.id)
    place = place_in_adventure(play.campaign, reload(play, played))
    _offer_next_steps(play, arc)
    if place:
        play.result(f"{played.name} is chapter {place[1]} of {arc.name}")
    else:
        play.result(f"{played.name} is no chapter of {arc.name}")


@action("adventure finish")
def finish(play: Play, *, adventure: int | None = None, without: int | None = None) -> None:
    """End the adventure and post its summary.

    A button may give `without`, the id of an open scenario that is to be no part of the adventure.
    """
    require_retinue(play, "finish the adventure")
    ending = require_adventure(play, adventure)
    if ending.status == "finished":
        summary = Offer(label="Its summary", call=call("adventure show", name=ending.name), repeatable=True)
        raise Refusal(f"{ending.name} is already finished.", summary)
    chapters, plan = chapters_of(play.campaign, ending), current(play.campaign)
    if plan and plan in chapters and plan.id != without:
        raise _refuse_while_open(play, ending, plan, len(chapters))
    if plan and plan.adventure == ending.id:
        play.put(plan.but(adventure=None))
        play.aside(note(f"{plan.name} is still {plan.status}, outside the adventure."))
    ended = play.put(ending.but(status="finished"), quietly=True)
    move_recovery_bonus(play, ended.id)
    play.lead(*term_lines(play, ended), *story_lines(play, ended))
    chapters = chapters_of(play.campaign, ended)
    if len(chapters) == 1:
        play.say(ONE_CHAPTER)
    if any(chapter.adventure == ended.id for chapter in unplayed_chapters(play.campaign)):
        play.say(note("What was prepared and never played stays secret, in /adventure prepared."))
    for chapter in chapters:
        if chapter.result is None:
            play.offer(button(f"Finish {chapter.name}", "scenario finish", chapter))
    _offer_next_steps(play, ended)
    play.result(f"{ended.name} is over", "good")


def _refuse_while_open(play: Play, adventure: Adventure, plan: Scenario, number: int) -> Refusal:
    offers = [button("Finish that game", "scenario finish", plan, primary=True)]
    if adventure.length != number and number <= MAX_CHAPTERS:
        last = call("adventure edit", adventure=adventure.id, chapters=number)
        offers.append(Offer(label="Make it the last chapter", call=last))
    offers.append(Offer(label="End the adventure without it", call=play.call.given(without=plan.id)))
    return Refusal(f"Chapter {number}, {plan.name}, is still {plan.status}.", *offers)
