"""A game as players read it: the scenario, both ratings, and who is missing and why."""

from rules.battle_companies.book import RESCUES
from rules.battle_companies.injury.casualty import finish_button, remind_of_roll
from rules.battle_companies.roster.company import company_of
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.scenario.rescue import awaiting_rescue, objective
from rules.battle_companies.scenario.state import (
    Scenario,
    Side,
    fighters_in,
    on_the_field,
    outing_in,
    rated,
    why_missing,
)
from rules.choices import open_choices, put_to_player
from rules.controls import Menu, Offer, Pick, call
from rules.names import counted, listed
from rules.play import Play
from rules.report import fact, heading, note, warning


def brief(play: Play, game: Scenario) -> None:
    planned = game.status == "planned"
    if planned:
        game = rated(play.campaign, game)
    if game.rules:
        play.say(note(game.rules))
    _rescue(play, game)
    everyone = fighters_in(play.campaign, game)
    for side in game.sides:
        _side(play, game, side, [fighter for fighter in everyone if fighter.company == side.company])
    if planned:
        play.offer(
            Offer(label="Start", call=call("scenario start", scenario=game.id), primary=True, repeatable=True)
        )
    else:
        play.offer(finish_button(game).but(primary=True))
    for fighter in everyone:
        remind_of_roll(play, fighter)
        for choice in open_choices(play, fighter):
            put_to_player(play, choice)
    if not planned:
        _tallies(play, game)
    play.result(game.fixture)


def _rescue(play: Play, game: Scenario) -> None:
    if hero := objective(play.campaign, game):
        company = company_of(play.campaign, hero).name
        stakes = "A win is a Full Recovery, a draw brings them home to miss a game, and a loss means death."
        play.say(fact("Rescue", f"{company} fight for {hero.name}. {stakes}"))
        if game.name == RESCUES[0]:
            play.say(note(f"{hero.name} is the objective, and can neither act nor be attacked."))
        if game.status == "planned":
            other = RESCUES[game.name == RESCUES[0]]
            play.offer(
                Offer(label=f"Play {other}", call=call("scenario edit", scenario=game.id, rescue=other))
            )
    elif game.status == "planned" and (hero := awaiting_rescue(play.campaign, game)):
        play.say(warning(f"{hero.name} has since been lost, so this game becomes a rescue when it starts."))


def _side(play: Play, game: Scenario, side: Side, fighters: list[Fighter]) -> None:
    play.say(heading(side.name if side.rating is None else f"{side.name} · rating {side.rating}"))
    if bonus := game.bonus(side):
        play.say(
            fact("Against the odds", f"{counted(bonus, 're-roll')} in the game, and {bonus} more Influence.")
        )
    if side.company is None:
        unrated = " Give opponent_rating to /scenario edit for the against-the-odds bonus." * (
            side.rating is None
        )
        play.say(note(f"Outside the bot.{unrated}"))
        return
    field = [fighter for fighter in fighters if not why_missing(fighter, game)]
    label = "Fit" if game.status == "planned" else "On the field"
    play.say(
        fact(f"{label} ({len(field)})", ", ".join(_doing(fighter, game) for fighter in field) or "nobody")
    )
    if missing := [f"{fighter.name} ({why})" for fighter in fighters if (why := why_missing(fighter, game))]:
        play.say(fact("Missing", ", ".join(missing)))
    doubtful = [fighter.name for fighter in field if "Old Battle Wound" in fighter.conditions]
    if doubtful and game.status == "planned":
        play.say(fact("Old Battle Wounds", f"the start rolls for {listed(doubtful)}."))
    if unpriced := [fighter.name for fighter in field if fighter.points is None]:
        play.say(warning(f"No points are entered for {listed(unpriced)}, so the rating is too low."))


def _doing(fighter: Fighter, game: Scenario) -> str:
    outing = outing_in(fighter, game)
    if outing is None:
        return fighter.name
    fate = outing.injury or ("down" if outing.unsettled else "fled" if outing.fled else "")
    caused = f"caused {counted(outing.wounds, 'Wound')}" if outing.wounds else ""
    return f"{fighter.name} ({'; '.join(filter(None, [caused, fate]))})" if caused or fate else fighter.name


def _tallies(play: Play, game: Scenario) -> None:
    picks = tuple(Pick(label=fighter.name, value=fighter.id) for fighter in on_the_field(play.campaign, game))
    for label, verb in (("Count a Wound caused by…", "company wounds"), ("Mark as fled…", "company mark")):
        if picks:
            play.offer(
                Menu(
                    label=label,
                    call=call(verb, scenario=game.id),
                    option="name",
                    picks=picks,
                    repeatable=True,
                )
            )
