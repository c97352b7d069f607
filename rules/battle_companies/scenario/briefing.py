"""A scenario as players read it: the scenario, both ratings, and who is missing and why."""

from rules.battle_companies.book import RESCUES
from rules.battle_companies.injury.casualty import finish_button, remind_of_roll
from rules.battle_companies.roster.company import company_of
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.scenario.board_plan import attach_plan
from rules.battle_companies.scenario.rescue import awaiting_rescue, rescue_objective
from rules.battle_companies.scenario.state import (
    Scenario,
    Side,
    fighters_in,
    on_the_field,
    outing_in,
    rate_sides,
    why_missing,
)
from rules.choices import open_choices, put_to_player
from rules.controls import Menu, Offer, Pick, call
from rules.names import counted, listed
from rules.play import Play
from rules.report import fact, heading, note, warning


def brief(play: Play, scenario: Scenario) -> None:
    planned = scenario.status == "planned"
    if planned:
        scenario = rate_sides(play.campaign, scenario)
    if scenario.rules:
        play.say(note(scenario.rules))
    _say_rescue(play, scenario)
    everyone = fighters_in(play.campaign, scenario)
    for side in scenario.sides:
        _say_side(play, scenario, side, [fighter for fighter in everyone if fighter.company == side.company])
    if planned:
        play.offer(
            Offer(
                label="Start",
                call=call("scenario start", scenario=scenario.id),
                primary=True,
                repeatable=True,
            )
        )
    play.offer(finish_button(scenario).but(primary=not planned))
    for fighter in everyone:
        remind_of_roll(play, fighter)
        for choice in open_choices(play, fighter):
            put_to_player(play, choice)
    if not planned:
        _offer_tallies(play, scenario)
    attach_plan(play, scenario.name)
    play.result(scenario.fixture)


def _say_rescue(play: Play, scenario: Scenario) -> None:
    if hero := rescue_objective(play.campaign, scenario):
        company = company_of(play.campaign, hero).name
        stakes = "A win is a Full Recovery, a draw brings them home to miss a game, and a loss means death."
        play.say(fact("Rescue", f"{company} fight for {hero.name}. {stakes}"))
        if scenario.name == RESCUES[0]:
            play.say(note(f"{hero.name} is the objective, and can neither act nor be attacked."))
        if scenario.status == "planned":
            other = RESCUES[scenario.name == RESCUES[0]]
            play.offer(
                Offer(label=f"Play {other}", call=call("scenario edit", scenario=scenario.id, rescue=other))
            )
    elif scenario.status == "planned" and (hero := awaiting_rescue(play.campaign, scenario)):
        play.say(warning(f"{hero.name} has since been lost, so this game becomes a rescue when it starts."))


def _say_side(play: Play, scenario: Scenario, side: Side, fighters: list[Fighter]) -> None:
    play.say(heading(side.name if side.rating is None else f"{side.name} · rating {side.rating}"))
    if bonus := scenario.bonus(side):
        play.say(
            fact("Against the odds", f"{counted(bonus, 're-roll')} in the game, and {bonus} more Influence.")
        )
    if side.company is None:
        text = "Outside the bot."
        if side.rating is None:
            text += " Give opponent_rating to /scenario edit for the against-the-odds bonus."
        play.say(note(text))
        return
    field = [fighter for fighter in fighters if not why_missing(fighter, scenario)]
    label = "Fit" if scenario.status == "planned" else "On the field"
    play.say(
        fact(
            f"{label} ({len(field)})",
            ", ".join(_describe_fighter(fighter, scenario) for fighter in field) or "nobody",
        )
    )
    if missing := [
        f"{fighter.name} ({why})" for fighter in fighters if (why := why_missing(fighter, scenario))
    ]:
        play.say(fact("Missing", ", ".join(missing)))
    doubtful = [fighter.name for fighter in field if "Old Battle Wound" in fighter.conditions]
    if doubtful and scenario.status == "planned":
        play.say(fact("Old Battle Wounds", f"the start rolls for {listed(doubtful)}."))
    if unpriced := [fighter.name for fighter in field if fighter.points is None]:
        play.say(warning(f"No points are entered for {listed(unpriced)}, so the rating is too low."))


def _describe_fighter(fighter: Fighter, scenario: Scenario) -> str:
    outing = outing_in(fighter, scenario)
    if outing is None:
        return fighter.name
    fate = outing.injury or ("down" if outing.unsettled else "fled" if outing.fled else "")
    caused = f"caused {counted(outing.wounds, 'Wound')}" if outing.wounds else ""
    return f"{fighter.name} ({'; '.join(filter(None, [caused, fate]))})" if caused or fate else fighter.name


def _offer_tallies(play: Play, scenario: Scenario) -> None:
    picks = tuple(
        Pick(label=fighter.name, value=fighter.id) for fighter in on_the_field(play.campaign, scenario)
    )
    for label, verb in (("Count a Wound caused by…", "company wounds"), ("Mark as fled…", "company mark")):
        if picks:
            play.offer(
                Menu(
                    label=label,
                    call=call(verb, scenario=scenario.id),
                    option="name",
                    picks=picks,
                    repeatable=True,
                )
            )
