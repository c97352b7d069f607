"""What the players report at a game's end: the form, and who went down, fled and caused Wounds."""

import re
from collections.abc import Sequence

from rules.battle_companies.injury.casualty import outing_now, remind_of_roll, require_answered
from rules.battle_companies.injury.consequences import roll_injury
from rules.battle_companies.roster.company import Company, reload
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.scenario.outing import Outing
from rules.battle_companies.scenario.state import Scenario, fighters_in, on_the_field, why_missing
from rules.battle_companies.scenario.wounds import MAX_WOUNDS
from rules.choices import open_choices, put_to_player
from rules.controls import MAX_PICKS, Blank, Call, Form, Pick
from rules.lookup import entries, models_named
from rules.names import near, quoted, tidy
from rules.play import Play
from rules.records import Ref
from rules.refusal import Refusal
from rules.report import heading, warning
from rules.rights import may_roll

Names = str | Sequence[Ref]
_COUNT = r"(?P<count>[0-9]{1,6})(?: wounds?)?"
_TALLIES = (
    rf"(?P<name>.+?)(?: ?[:=] ?| - | [x×]? ?){_COUNT}",
    rf"(?P<name>.+?) ?\({_COUNT}\)",
    rf"{_COUNT}(?: ?[x×])? (?P<name>.+)",
)


def debrief_form(play: Play, scenario: Scenario, company: Company, call: Call) -> Form:
    """Asks for the result, and whatever else the command left out."""
    other = next(side.name for side in scenario.sides if side.company != company.id)
    results = (
        Pick(label=f"Win for {company.name}", value="win"),
        Pick(label="Draw", value="draw"),
        Pick(label=f"Loss: {other} won", value="loss"),
    )
    outings = [
        (fighter, outing_now(play, fighter, scenario)) for fighter in on_the_field(play.campaign, scenario)
    ]
    standing = [
        Pick(label=f.name, value=f.id)
        for f, outing in outings
        if outing.may_yet_roll and not outing.unsettled
    ]
    picks = tuple(standing) if len(standing) <= MAX_PICKS else ()
    hint = "" if picks else "Names, separated by commas"
    tally = ", ".join(f"{fighter.name} {outing.wounds}" for fighter, outing in outings if outing.wounds)
    blanks = (
        Blank(option="result", label="Result", required=True, picks=results),
        Blank(
            option="down",
            label="Who went down, and is still to roll",
            hint=hint,
            picks=picks,
            many=bool(picks),
        ),
        Blank(
            option="wounds",
            label="Wounds caused",
            hint="Like Beren 2, Hal 1",
            default=tally[:4000],
            long=True,
        ),
        Blank(option="fled", label="Who fled", hint=hint, picks=picks, many=bool(picks)),
        Blank(
            option="dice", label="Dice you rolled yourself", hint="Injuries in roster order, then progression"
        ),
    )
    return Form(
        title=f"Finish {scenario.name}",
        call=call,
        blanks=tuple(b for b in blanks if b.option not in call.options),
    )


def note_wounds(play: Play, scenario: Scenario, typed: str) -> None:
    """Each figure is the model's total for the game, in place of any tally kept during it."""
    for fighter, count in _read_wounds(play, typed):
        _note(play, fighter, scenario, _taking_part(play, fighter, scenario).but(wounds=count))


def note_fled(play: Play, scenario: Scenario, names: Names) -> None:
    for fighter in models_named(play, Fighter, names):
        outing = _taking_part(play, fighter, scenario)
        if outing.injury:
            raise Refusal(
                f"{fighter.name} has rolled an injury, so can't have fled. Use /undo, or leave them out."
            )
        _note(play, fighter, scenario, outing.but(fled=True, unsettled=False))


def note_down(play: Play, scenario: Scenario, names: Names) -> list[Fighter]:
    """Everyone who is still to roll: those named, in that order, and then those marked during the game."""
    named = models_named(play, Fighter, names)
    for fighter in named:
        outing = _taking_part(play, fighter, scenario)
        if outing.fled:
            raise Refusal(
                f"{fighter.name} fled, so makes no roll. Leave them out, or correct it with /company mark."
            )
        if not outing.injury:
            _note(play, fighter, scenario, outing.but(unsettled=True))
        elif play.dice.waiting:  # their dice would go to the next model
            raise Refusal(
                f"{fighter.name} has already rolled: {outing.injury}, log {outing.entry}. Leave them out."
            )
    everyone = {f.id: reload(play, f) for f in [*named, *fighters_in(play.campaign, scenario)]}.values()
    return [f for f in everyone if (noted := _noted(f, scenario)) and noted.unsettled and not noted.injury]


def roll_injuries(play: Play, scenario: Scenario, down: list[Fighter]) -> None:
    scratched = [
        c for fighter in fighters_in(play.campaign, scenario) for c in open_choices(play, fighter, "scratch")
    ]
    if down:
        play.say(heading("Injuries"))
    for fighter in down:
        if may_roll(play, fighter):
            require_answered(play, fighter)
            roll_injury(play, fighter, named=True)
        else:
            remind_of_roll(play, fighter)
            if play.dice.waiting:
                play.say(warning(f"Your dice skip {fighter.name}. If one was for that roll, press Undo."))
    for choice in scratched:
        hero = play.campaign.get(Fighter, choice.model)
        if hero and hero.unsettled and hero.unsettled.scenario == scenario.id:
            put_to_player(play, choice)


def _noted(fighter: Fighter, scenario: Scenario) -> Outing | None:
    outing = fighter.last_outing if scenario.status == "finished" else fighter.outing
    return outing if outing and outing.scenario == scenario.id else None


def _note(play: Play, fighter: Fighter, scenario: Scenario, outing: Outing) -> None:
    play.put(fighter.but(last_outing=outing) if scenario.status == "finished" else fighter.but(outing=outing))


def _taking_part(play: Play, fighter: Fighter, scenario: Scenario) -> Outing:
    if all(side.company != fighter.company for side in scenario.sides):
        raise Refusal(
            f"{fighter.name}'s company isn't in this game. Leave them out, or use /injury for them."
        )
    if scenario.status == "finished":
        last = _noted(fighter, scenario)
        if last is None or last.absent or (fighter.status != "ready" and not last.injury):
            raise Refusal(f"{fighter.name} missed this game, or has moved on since. Leave them out.")
        return last
    if why := why_missing(fighter, scenario):
        raise Refusal(
            f"{fighter.name} missed this game ({why}). Leave them out, or correct that first with "
            "/company mark or /roster edit."
        )
    return outing_now(play, fighter, scenario)


def _read_wounds(play: Play, typed: str) -> list[tuple[Fighter, int]]:
    """From "Beren 2, Hal 1". A name may hold commas and digits, and on its own counts as 1."""
    found: dict[int, tuple[Fighter, int]] = {}
    for text, read in entries(typed, lambda text: _entry(play, text)):
        if read is None:
            likely = near(text, [fighter.name for fighter in play.campaign.all(Fighter)], 1)
            guess = f" Did you mean {likely[0]}?" if likely else ""
            raise Refusal(
                f"{quoted(text)} isn't one model's name and a number.{guess} "
                "Put a comma between models, like Beren 2, Hal 1."
            )
        fighter, count = read
        total = count + (found[fighter.id][1] if fighter.id in found else 0)
        if total > MAX_WOUNDS:
            raise Refusal(
                f"A model is credited with at most {MAX_WOUNDS} Wounds, and {fighter.name} has {total}."
            )
        found[fighter.id] = fighter, total
    return list(found.values())


def _entry(play: Play, text: str) -> tuple[Fighter, int] | None:
    for shape in _TALLIES:
        counted = re.fullmatch(shape, tidy(text), re.IGNORECASE)
        if counted and (fighter := play.campaign.find(Fighter, counted["name"])):
            return fighter, int(counted["count"])
    fighter = play.campaign.find(Fighter, text)
    return (fighter, 1) if fighter else None
