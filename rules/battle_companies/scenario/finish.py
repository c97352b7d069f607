"""/scenario finish: the post-game for both sides, in the book's order."""

from rules.actions import action
from rules.battle_companies.book import Result
from rules.battle_companies.injury.casualty import off_the_books
from rules.battle_companies.progression.experience import credit_experience
from rules.battle_companies.progression.rolls import progress_all
from rules.battle_companies.roster.company import (
    Company,
    ask_which_company,
    company_named,
    living,
    members,
    reload,
)
from rules.battle_companies.roster.rating import rating
from rules.battle_companies.roster.succession import fill_command
from rules.battle_companies.scenario.cancel import close_outing, serve_rests
from rules.battle_companies.scenario.outing import SAME_SCENARIO
from rules.battle_companies.scenario.reporting import (
    Names,
    debrief_form,
    note_down,
    note_fled,
    note_wounds,
    roll_injuries,
)
from rules.battle_companies.scenario.rescue import awaiting_rescue, end_rescue, rescue_objective
from rules.battle_companies.scenario.state import (
    OUTSIDER,
    Scenario,
    Side,
    callers_playing_companies,
    companies_in,
    end_scenario,
    fighters_in,
    require_participant,
    scenario_of,
    scenario_of_card,
    start_if_planned,
)
from rules.controls import Offer, call
from rules.play import Play
from rules.records import Ref
from rules.refusal import FormNeeded, Refusal
from rules.report import Step, fact, heading, note, warning

INFLUENCE: dict[Result, int] = {"win": 4, "draw": 3, "loss": 2}
_OPPOSITE: dict[Result, Result] = {"win": "loss", "draw": "draw", "loss": "win"}


@action("scenario finish")
def finish(
    play: Play,
    *,
    result: Result | None = None,
    company: Ref | None = None,
    down: Names = (),
    wounds: str = "",
    fled: Names = (),
    scenario: int | None = None,
    new_game: bool = False,
    was_rescue: bool | None = None,
) -> None:
    """The last three come from buttons and the form: which game it is, or what one off the books was."""
    own = _reporting_company(play, company, scenario, result)
    tracked = scenario_of(play.campaign, own)
    current = tracked or _off_the_books(play, own, new_game=new_game)
    require_participant(play, companies_in(play.campaign, current), "finish its game")
    if result is None:
        answered = play.call.given(company=own.id, scenario=tracked.id if tracked else None)
        raise FormNeeded(debrief_form(play, current, own, answered))
    if tracked and tracked.status == "planned" and (last := _finished_lately(play, own)):
        _warn_of_a_second_report(play, last)
    current = start_if_planned(play, tracked or _as_rescue_off_the_books(play, current, result, was_rescue))
    results = {
        side.company: result if side.company == own.id else _OPPOSITE[result] for side in current.sides
    }

    note_wounds(play, current, wounds)
    note_fled(play, current, fled)
    roll_injuries(play, current, note_down(play, current, down))
    serve_rests(play, current)
    lost = rescue_objective(play.campaign, current)
    experience = _experience(play, current, results)  # while the lost Hero still counts as missing
    if lost:
        play.say(heading("The rescue"))
        end_rescue(play, reload(play, lost), results[lost.company])
    play.say(*experience)
    progress_all(play, living(play.campaign, *companies_in(play.campaign, current)))

    sides = [side.but(result=results[side.company]) for side in current.sides]
    current = current.but(status="finished", sides=sides, finished_at=play.now, finished_by=play.actor.id)
    end_scenario(play, current)
    summary = [line for side in current.sides for line in _reward(play, current, side)]
    play.lead(*summary)
    for each in companies_in(play.campaign, current):
        fill_command(play, each)
    play.result(current.headline)


def _reporting_company(
    play: Play, company: Ref | None, scenario: int | None, result: Result | None
) -> Company:
    """The company from whose side the result is told."""
    current = None if scenario is None else scenario_of_card(play, scenario)
    if company is not None:
        return company_named(play, company)
    sides = companies_in(play.campaign, current) if current else callers_playing_companies(play)
    sides = [side for side in sides if side.player == play.actor.id] or sides
    if not sides:
        return company_named(play, None)
    # The form names the sides, and a draw is the same for both.
    if len({side.scenario for side in sides}) > 1 or (len(sides) > 1 and result in ("win", "loss")):
        raise ask_which_company(play, f"Whose {result or 'game'} was it?", sides)
    return sides[0]


def _off_the_books(play: Play, company: Company, *, new_game: bool) -> Scenario:
    """A game that nobody planned, with whatever was rolled and noted for it."""
    if not new_game and (last := _finished_lately(play, company)):
        # Both players reporting one game is likelier than a second game that nobody planned.
        if last.finished_by != play.actor.id:
            raise _already_finished(play, last)
        play.say(warning("This counts as a second game. If you meant the one just finished, press Undo."))
    sides = (Side(name=company.name, company=company.id), Side(name=OUTSIDER))
    scenario = Scenario(id=play.new_id(), name="A game off the books", sides=sides, status="running")
    play.put(company.but(scenario=scenario.id))
    for fighter in members(play.campaign, company):
        if outing := off_the_books(play, fighter):
            play.put(fighter.but(outing=outing.but(scenario=scenario.id)))
    play.aside(note(f"No game was planned, so this closes one that {company.name} played off the books."))
    return play.put(scenario)


def _already_finished(play: Play, last: Scenario) -> Refusal:
    offers = [Offer(label="This is a new game: finish it", call=play.call.given(new_game=True))]
    if told := {key: said for key in ("down", "wounds", "fled") if (said := play.call.options.get(key))}:
        add = call("scenario addendum", scenario=last.id, dice=play.call.options.get("dice"), **told)
        offers.insert(0, Offer(label="Add this to that game", call=add, primary=True))
    return Refusal(
        f"That game is already finished. {last.headline}. /injury and /company wounds still count "
        "for it, and /undo takes it back.",
        *offers,
    )


def _warn_of_a_second_report(play: Play, last: Scenario) -> None:
    if last.finished_by != play.actor.id:
        play.aside(
            warning(f"Another player has already finished {last.name}. If you meant that game, press Undo.")
        )


def _finished_lately(play: Play, company: Company) -> Scenario | None:
    for scenario in reversed(play.campaign.all(Scenario)):
        if scenario.finished_at and any(side.company == company.id for side in scenario.sides):
            return scenario if play.now - scenario.finished_at <= SAME_SCENARIO else None
    return None


def _as_rescue_off_the_books(
    play: Play, scenario: Scenario, result: Result, was_rescue: bool | None
) -> Scenario:
    """By the book, the game after a Hero is lost is their rescue. Still, nobody dies on that assumption."""
    hero = awaiting_rescue(play.campaign, scenario)
    if hero and result == "loss" and was_rescue is None:
        raise Refusal(
            f"{hero.name} is lost. Was this game their rescue?",
            Offer(label=f"Yes: {hero.name} is captured", call=play.call.given(was_rescue=True), primary=True),
            Offer(label="No: they stay lost", call=play.call.given(was_rescue=False)),
        )
    return scenario.but(rescue=hero.id) if hero and was_rescue is not False else scenario


def _experience(play: Play, scenario: Scenario, results: dict[int | None, Result]) -> list[Step]:
    gains: dict[int, list[str]] = {}
    for fighter in fighters_in(play.campaign, scenario):
        if done := close_outing(play, fighter, scenario, won=results[fighter.company] == "win"):
            done = play.put(credit_experience(done), quietly=True)
            if done.xp != fighter.xp:
                gains.setdefault(fighter.company, []).append(f"{fighter.name} {fighter.xp} → {done.xp}")
    lines = [
        fact(side.name, " · ".join(gains[side.company])) for side in scenario.sides if side.company in gains
    ]
    return [heading("Experience"), *lines] if lines else []


def _reward(play: Play, scenario: Scenario, side: Side) -> list[Step]:
    company = play.campaign.get(Company, side.company)
    if company is None or side.result is None:
        return []
    bonus = scenario.bonus(side)
    company = company.but(
        influence=company.influence + INFLUENCE[side.result] + bonus,
        won=company.won + (side.result == "win"),
        drawn=company.drawn + (side.result == "draw"),
        lost=company.lost + (side.result == "loss"),
    ).with_open_rolls(roll.but(final=True) for roll in company.open_rolls)
    play.put(company, quietly=True)
    gain = f"+{INFLUENCE[side.result]} for the {side.result}" + (
        f", +{bonus} against the odds" if bonus else ""
    )
    now = rating(living(play.campaign, company))
    change = f"{side.rating} → {now}" if side.rating not in (None, now) else str(now)
    return [fact(company.name, f"rating {change} · Influence {company.influence} ({gain})")]
