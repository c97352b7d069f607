"""The two questions that an injury leaves for a Hero's player: Just a Scratch, and which wound heals."""

from rules.battle_companies.roster.model import Fighter
from rules.choices import ask, open_choices
from rules.controls import call
from rules.play import Play


def keep_questions_in_step(play: Play, hero: Fighter, *, named: bool) -> None:
    """Ask each question that the Hero's outings leave open, and drop those that no longer apply."""
    who = f"{hero.name}: " if named else ""
    scratch = next((outing for outing in hero.outings if outing.unsettled and outing.injury), None)
    asked = open_choices(play, hero, "scratch")
    if scratch and not asked:
        answers = {
            f"{who}Miss next game": call("scratch rest", name=hero.id),
            f"{who}Roll again": call("scratch roll", name=hero.id, modifier=scratch.modifier),
        }
        ask(play, hero, "scratch", f"Does {hero.name} miss the next game, or roll again?", answers)
    elif asked and not scratch:
        play.remove(asked[0])

    unasked = {outing.entry: outing.may_heal for outing in hero.outings if outing.may_heal}
    for choice in open_choices(play, hero, "heal"):
        entry = choice.answers[0].call.options.get("entry")
        if entry is None:  # It follows a rescue, and belongs to no injury roll.
            continue
        if unasked.get(entry) == tuple(answer.call.options.get("wound") for answer in choice.answers):
            del unasked[entry]
        else:
            play.remove(choice)
    for entry, wounds in unasked.items():
        ask_which_heals(play, hero, wounds, entry=entry, named=named)


def ask_which_heals(
    play: Play, hero: Fighter, wounds: tuple[str, ...], *, entry: int | None = None, named: bool
) -> None:
    who = f"{hero.name}: " if named else ""
    answers = {who + wound: call("heal", name=hero.id, wound=wound, entry=entry) for wound in wounds}
    ask(play, hero, "heal", f"Which of {hero.name}'s wounds heals?", answers)
